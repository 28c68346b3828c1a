cimport cython
from libc.stdint cimport uint8_t

from hmm_tagger.tagging.decoder cimport TagDecoder

cdef Py_ssize_t LONGEST_LATTICE

@cython.final
cdef class FeatureDecoder:
    cdef TagDecoder coarse, fine
    cdef tuple names
    cdef Py_ssize_t fine_count
    cdef const uint8_t[::1] refines
    cdef uint8_t[::1] allowed

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, word=Py_ssize_t)
    cdef int decode(self) except -1 nogil
    @cython.locals(row=Py_ssize_t, tag=Py_ssize_t, is_known=bint)
    cdef void _add_step(self, Py_ssize_t word) noexcept nogil
