cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.tagging.decoder cimport TagDecoder
from hmm_tagger.text.keys cimport read_keys
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef const int CONTEXT, LONGEST_PART
cdef uint32_t HAN

@cython.final
cdef class NameFinder:
    cdef TagDecoder tagger
    cdef Text text
    cdef Words words
    cdef int tag
    cdef Index known_surnames
    cdef uint8_t[::1] ends_name
    cdef int[::1] candidates
    cdef uint64_t[::1] candidate_keys
    cdef int64_t[::1] as_surnames, candidate_shortlists

    @cython.locals(word=Py_ssize_t, candidate=Py_ssize_t)
    cdef int find(self, bint in_context) except -1 nogil
    @cython.locals(kept=Py_ssize_t, word=Py_ssize_t, last=Py_ssize_t)
    cdef void join(self) noexcept nogil
    @cython.locals(count=Py_ssize_t, word=Py_ssize_t, is_long=bint, may_follow=bint)
    cdef Py_ssize_t _find_candidates(self, bint in_context) noexcept nogil
    @cython.locals(is_known=bint, is_han=bint)
    cdef bint _may_be_name(self, Py_ssize_t word) noexcept nogil
    cdef bint _is_shaped_to_follow(self, Py_ssize_t word) noexcept nogil
    cdef bint _may_go_on(self, Py_ssize_t word) noexcept nogil
    @cython.locals(is_unknown=bint)
    cdef bint _is_likely(self, Py_ssize_t given_name) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cdef int _is_name(self, Py_ssize_t given_name) except -1 nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
