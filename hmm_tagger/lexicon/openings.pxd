cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.base.sieve cimport Sieve
from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

cdef const Offset BLOCK, OPENING_LENGTH
cdef uint64_t GOLDEN_RATIO, MASK_64

@cython.final
cdef class OpeningFinder:
    cdef Sieve sieve
    cdef Text text
    cdef uint64_t[::1] keys
    cdef int[::1] passed

    @cython.locals(count=Offset, first=Offset, size=Offset, place=Offset, ahead=Offset, may_open=int)
    cdef Offset find(self, int[::1] starts) noexcept nogil
    @cython.locals(place=Offset, ahead=Offset, key=uint64_t)
    cdef void _test(self, Offset first, Offset size) noexcept nogil

@cython.locals(word=str, key=uint64_t)
cpdef Sieve openings_of(list folded_words)

cdef uint64_t _extend(uint64_t key, uint64_t code) noexcept nogil
