cimport cython
from libc.math cimport exp, log1p
from libc.stdint cimport int64_t

ctypedef Py_ssize_t Number

cdef const int NEGLIGIBLE
cdef const int64_t UNREACHED
cdef double LOG_ZERO

cdef extern from *:  # macros from setup.py
    const int FORBIDDEN

@cython.final
cdef class Chain:
    cdef const int[::1] moves
    cdef readonly int[::1] states, costs, firsts, path
    cdef readonly int[::1] sources
    cdef readonly int64_t[::1] best
    cdef readonly double[::1] forward, backward
    cdef double sharpness
    cdef readonly Number state_count, length, count

    cpdef int open(self, Number most_steps) except -1 nogil
    cpdef void add(self, int state, int cost) noexcept nogil
    cpdef void advance(self) noexcept nogil
    @cython.locals(step=Number, candidate=Number, source=Number, best_source=Number, best=int64_t, cost=int64_t)
    cpdef void viterbi(self) noexcept nogil
    @cython.locals(step=Number, candidate=Number, source=Number, through=double)
    cpdef void forward_backward(self) noexcept nogil
    @cython.locals(step=Number, joint=double)
    cpdef double probability(self, Number first, Number last) noexcept nogil
    cdef int _move(self, Number source, Number candidate) noexcept nogil
    @cython.locals(move=int)
    cdef double _log_weight(self, Number source, Number candidate) noexcept nogil
    cdef int _grow(self, Number steps) except -1 with gil

@cython.locals(larger=double, smaller=double)
cdef double _log_sum(double a, double b) noexcept nogil
