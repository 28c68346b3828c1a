cimport cython
from libc.math cimport exp, log

from hmm_tagger.hmm.dense.trellis cimport Trellis

cdef double LOG_ZERO

@cython.locals(largest=double, total=double)
cdef double _log_dot(
    const double[:, ::1] left, Py_ssize_t i, const double[:, ::1] right, Py_ssize_t j,
    Py_ssize_t size,
) noexcept nogil

@cython.final
cdef class LogSpace(Trellis):
    @cython.locals(arriving=double)
    cpdef forward(self, double[:, ::1] log_alpha)
    cpdef backward(self, double[:, ::1] log_beta, double[:, ::1] ahead)
