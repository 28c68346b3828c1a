cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef const int LONGEST_MINOR_WORD
cdef int HEADLINE_SURPRISE, MOST_SURPRISE, NEVER_CAPITALISED
cdef int OPENING_MARK, SURPRISE_BITS
cdef uint32_t LOWER, UPPER

@cython.final
cdef class Casing:
    cdef Text text
    cdef Words words
    cdef Index known, caseless
    cdef bint tells_case
    cdef Py_ssize_t opener_count
    cdef uint8_t[::1] is_caseless
    cdef int[::1] openers
    cdef uint64_t[::1] opening_keys, lower_keys
    cdef int64_t[::1] opening_shortlists, lower_shortlists, uncased

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, word=Py_ssize_t, opener=Py_ssize_t)
    cdef void look_up_again(self, int64_t[::1] shortlists) noexcept nogil
    @cython.locals(word=Py_ssize_t, capitals=Py_ssize_t, small=Py_ssize_t, long_small=Py_ssize_t,
                   is_long=bint, has_case=bint)
    cdef bint _is_caseless(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t)
    cdef void _look_up_uncased(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    @cython.locals(word=Py_ssize_t, surprise=int64_t)
    cdef int64_t _surprise(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef uint32_t _traits(self, Py_ssize_t word) noexcept nogil
    cdef uint64_t _lower_key(self, Py_ssize_t word) noexcept nogil
    cdef int grow(self, Py_ssize_t count) except -1
