cimport cython
from libc.math cimport exp, log

from hmm_tagger.segmentation.decoder cimport CutDecoder

@cython.final
cdef class CutPosteriors:
    cdef CutDecoder decoder
    cdef Py_ssize_t length
    cdef double[::1] cases, weights, forward, backward, scales
    cdef readonly object case_buffer
    cdef readonly double log_likelihood

    @cython.locals(unit=Py_ssize_t, case=int, state=int)
    cdef void _forward(self) noexcept nogil
    @cython.locals(unit=Py_ssize_t, case=int)
    cdef void _backward(self) noexcept nogil
