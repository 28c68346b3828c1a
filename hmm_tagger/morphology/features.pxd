cimport cython
from libc.stdint cimport int64_t, uint8_t

from hmm_tagger.tagging.decoder cimport TagDecoder

cdef int COST_BITS, COUNT_BITS, LONGEST_LATTICE, MAX_COST

@cython.final
cdef class FeatureDecoder:
    cdef TagDecoder coarse, fine
    cdef tuple names
    cdef Py_ssize_t fine_count
    cdef const uint8_t[::1] refines
    cdef uint8_t[::1] allowed

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, is_last=bint)
    cdef int decode(self) except -1 nogil
    @cython.locals(word=Py_ssize_t, tag=Py_ssize_t)
    cdef int _decode_sentence(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    @cython.locals(place=Py_ssize_t, shortlist=int64_t, size=Py_ssize_t)
    cdef bint _add_known(self, Py_ssize_t word, Py_ssize_t row) noexcept nogil
