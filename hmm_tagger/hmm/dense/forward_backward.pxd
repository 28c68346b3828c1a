cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t

from hmm_tagger.base.index cimport prefetch
from hmm_tagger.hmm.dense.trellis cimport Trellis

ctypedef Py_ssize_t Size

cdef const Size MIN_MATRIX_PRODUCT, MOST_LANES, ROWS_IN_CACHE
cdef Size GROUP, STEPS_PER_TICK
cdef const double RESCALE_BELOW, SMALLEST_SUM, LARGEST_BETA

@cython.final
cdef class Rows:
    cdef object array
    cdef double[:, ::1] cells
    cdef Size width

    cdef void fill(self, Size row, double value) noexcept nogil

@cython.final
cdef class ForwardBackward(Trellis):
    cdef readonly object scores
    cdef double[::1] log_likelihoods
    cdef uint8_t[::1] given_up
    cdef const int64_t[::1] order, lengths
    cdef double[::1] scales
    cdef Rows transitions, reverse_transitions, alpha, beta, ahead
    cdef Size group_count, row_count, first, lanes, longest, work_per_step

    cpdef score(self, bint check_beta)
    cpdef posteriors(self, double[:, ::1] gamma)
    cdef bint fill_lanes(self) noexcept nogil
    @cython.locals(now=Size, before=Size)
    cdef int forward(self) except -1 nogil
    cdef void emit(self, Size row, Size sequence, Size t) noexcept nogil
    cdef void rescale(self, Size row, Size sequence, double total) noexcept nogil
    cdef int backward(self) except -1 nogil
    cdef void look_ahead(self, Size row, Size sequence, Size t) noexcept nogil
    cdef void count(self, Rows starts, Rows emissions) noexcept nogil
    cdef void add_gamma(self, Size row, Rows counts, Size to_row) noexcept nogil
    cdef double gamma(self, Size row, Size i) noexcept nogil
    cdef bint is_running(self, Size sequence, Size t) noexcept nogil
    cdef Size symbol_at(self, Size sequence, Size t) noexcept nogil
    cdef Size symbol_after(self, Size sequence, Size t) noexcept nogil
    @cython.locals(total=double, a=double, b=double, c=double, d=double)
    cdef double weigh(
        self, Rows source, Size row, Size symbol, double scale, Rows target
    ) noexcept nogil
    cdef int multiply(
        self, Rows source, Size row, Rows matrix, Rows target, Size to_row
    ) except -1 nogil
    @cython.locals(a=double, b=double, c=double, d=double, part=double)
    cdef void add_group(
        self, Rows source, Size row, Size i, Rows matrix, Rows target, Size to_row
    ) noexcept nogil
    cdef int multiply_by_numpy(
        self, Rows source, Size row, Rows matrix, Rows target, Size to_row
    ) except -1 with gil
    cdef int tick_at(self, Size t) except -1 nogil
