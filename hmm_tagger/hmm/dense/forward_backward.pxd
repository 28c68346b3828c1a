cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t

from hmm_tagger.hmm.dense.trellis cimport Trellis

ctypedef Py_ssize_t Size

cdef Size GROUP, MIN_MATRIX_PRODUCT, MOST_LANES, ROWS_IN_CACHE, STEPS_PER_TICK
cdef double BOOST_BELOW, SMALLEST_SCALE, LARGEST_BETA, UNSURE

@cython.final
cdef class ForwardBackward(Trellis):
    cdef const int64_t[::1] order
    cdef int64_t[::1] lengths
    cdef double[::1] log_likelihoods, boosts
    cdef double[:, ::1] rows, matrices, start_counts, emission_counts
    cdef object row_array, matrix_array
    cdef readonly object scores
    cdef Size step_mask, beta, ahead, first, lanes, work_per_step

    @cython.locals(posterior=double)
    cpdef posteriors(self, double[:, ::1] gamma)
    cdef int run_next(self) except -1 nogil
    cdef int forward(self) except -1 nogil
    @cython.locals(total=double)
    cdef void emit(self, Size row, Size sequence, Size t) noexcept nogil
    cdef void boost(self, Size row, Size sequence, double total) noexcept nogil
    cdef int tick_at(self, Size t) except -1 nogil
    cdef int backward(self) except -1 nogil
    cdef void look_ahead(self, Size row, Size sequence, Size t) noexcept nogil
    cdef void count(self, Size t, Size lane) noexcept nogil
    cdef int multiply(self, Size target, Size source, Size matrix) except -1 nogil
    cdef int multiply_by_numpy(self, Size target, Size source, Size matrix) except -1 with gil
    @cython.locals(a=double, b=double, c=double, d=double, part=double)
    cdef void add_group(self, Size target, Size source, Size matrix, Size i) noexcept nogil
    @cython.locals(total=double, a=double, b=double, c=double, d=double)
    cdef double weigh(self, Size target, Size source, Size symbol, double factor) noexcept nogil
    cdef void fill(self, Size row, double value) noexcept nogil
    cdef void give_up(self, Size sequence) noexcept nogil
