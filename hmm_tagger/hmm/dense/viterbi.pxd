cimport cython
from libc.stdint cimport int32_t

from hmm_tagger.hmm.dense.trellis cimport Trellis

cdef Py_ssize_t GROUP, STEPS_PER_TICK
cdef double LOG_ZERO

@cython.final
cdef class Viterbi(Trellis):
    cdef double[:, ::1] delta

    cpdef decode(self, double[::1] log_probs, int32_t[::1] paths)
    cdef int fill(self) except -1 nogil
    @cython.locals(a=double, b=double, c=double, d=double, of_ab=double, of_cd=double, best=double)
    cdef void extend(self, Py_ssize_t t, Py_ssize_t i) noexcept nogil
    @cython.locals(best=Py_ssize_t, best_score=double, score=double)
    cdef Py_ssize_t psi(self, Py_ssize_t t, Py_ssize_t j) noexcept nogil
    @cython.locals(state=Py_ssize_t, log_prob=double)
    cdef double backtrack(self, int32_t[::1] paths) noexcept nogil
    cpdef write_psi(self, int32_t[:, ::1] table)
