cimport cython
from libc.math cimport log

from hmm_tagger.hmm.trellis cimport Trellis

cdef Py_ssize_t LANES, STEPS_IN_CACHE
cdef double SMALLEST_SCALE, LARGEST_BETA, UNSURE

@cython.locals(a=double, b=double, c=double, d=double, e=double, f=double, weight=double)
cdef void _add_product(
    double[:, ::1] target, Py_ssize_t into, const double[:, :] left, Py_ssize_t row,
    const double[:, ::1] right, Py_ssize_t begin, Py_ssize_t end,
) noexcept nogil

@cython.final
cdef class ForwardBackward(Trellis):
    cdef double[:, ::1] alpha, beta, row
    cdef const double[:, :] alpha_by_state
    cdef double[::1] scales
    cdef Py_ssize_t stride

    @cython.locals(log_likelihood=double, product=double, scale=double, inverse=double)
    cdef double forward(self) except? 1 nogil
    cdef int backward(self) except -1 nogil
    cdef double run(self, Py_ssize_t sequence) except? 1 nogil
    cpdef score(self, double[::1] log_likelihoods)
    cpdef posteriors(self, double[::1] log_likelihoods, double[:, ::1] gamma)
    cpdef expect(
        self, double[::1] log_likelihoods,
        double[:, ::1] start, double[:, ::1] pairs, double[:, ::1] emitted,
    )
    cdef void count_emissions(self, double[:, ::1] counts) noexcept nogil
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cdef int count_pairs(self, double[:, ::1] pairs) except -1 nogil
