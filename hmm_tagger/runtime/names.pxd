cimport cython
from libc.stdint cimport int64_t, uint32_t

from hmm_tagger.index cimport Index
from hmm_tagger.tagging.decoder cimport TagDecoder
from hmm_tagger.text.keys cimport read_keys
from hmm_tagger.text.words cimport Words

cdef int CONTEXT, LONGEST_PART
cdef uint32_t HAN

@cython.final
cdef class Names:
    cdef TagDecoder tagger
    cdef Words words
    cdef int tag
    cdef Py_ssize_t count
    cdef Index known_surnames
    cdef int64_t[::1] is_surname
    cdef int[::1] surnames

    @cython.locals(word=Py_ssize_t)
    cdef int find(self, bint in_context) except -1 nogil
    @cython.locals(name=Py_ssize_t, kept=Py_ssize_t, word=Py_ssize_t, is_name=int)
    cdef void join(self) noexcept nogil
    cdef bint _may_be_name(self, Py_ssize_t word) noexcept nogil
    @cython.locals(is_unknown=bint)
    cdef int _starts_name(self, Py_ssize_t word, bint in_context) except -1 nogil
    cdef void _look_up(self, Py_ssize_t word) noexcept nogil
    @cython.locals(near=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t)
    cdef int _is_name(self, Py_ssize_t word) except -1 nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
