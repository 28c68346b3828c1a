cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

cdef const int ANY_THIRD, NOTHING, SPARE_BITS
cdef uint64_t GOLDEN_RATIO, MASK_64

@cython.final
cdef class Openings:
    cdef uint8_t[::1] slots
    cdef int shift
    cdef bint has_single

    @cython.locals(count=Offset, position=Offset, shift=int, has_single=bint, first=uint32_t,
                   slot=uint32_t)
    cdef Offset find(self, Text text, int[::1] starts) noexcept nogil

cdef uint64_t _hashed(uint64_t first, uint64_t second) noexcept nogil
