cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t

from hmm_tagger.hmm.dense.trellis cimport Trellis

ctypedef Py_ssize_t Size

cdef Size GROUP, MIN_MATRIX_PRODUCT, MOST_LANES, ROWS_IN_CACHE, STEPS_PER_TICK
cdef double RESCALE_BELOW, SMALLEST_SUM, LARGEST_BETA

@cython.final
cdef class Rows:
    cdef object array
    cdef double[:, ::1] cells
    cdef Size width

    cdef void fill(self, Size row, double value) noexcept nogil

# A final method can be inlined.
cdef class Forward(Trellis):
    cdef readonly object log_likelihoods, given_up
    cdef const int64_t[::1] order, lengths
    cdef double[::1] log_sums, scales
    cdef uint8_t[::1] is_given_up
    cdef Rows transitions, alpha
    cdef Size row_count, first, lanes, longest, work_per_step

    @cython.final
    cdef bint fill_lanes(self) noexcept nogil
    @cython.final
    @cython.locals(now=Size, before=Size)
    cdef int forward(self) except -1 nogil
    @cython.final
    cdef void emit(self, Size row, Size sequence, Size t) noexcept nogil
    @cython.final
    cdef void rescale(self, Size row, Size sequence, double total) noexcept nogil
    @cython.final
    cdef bint is_running(self, Size sequence, Size t) noexcept nogil
    @cython.final
    cdef Size symbol_at(self, Size sequence, Size t) noexcept nogil
    @cython.final
    @cython.locals(total=double, a=double, b=double, c=double, d=double)
    cdef double weigh(
        self, Rows source, Size row, Size symbol, double scale, Rows target
    ) noexcept nogil
    @cython.final
    cdef int multiply(
        self, Rows source, Size row, Rows matrix, Rows target, Size to_row
    ) except -1 nogil
    @cython.final
    cdef int tick_at(self, Size t) except -1 nogil

@cython.final
cdef class ForwardBackward(Forward):
    cdef Rows reverse_transitions, beta, ahead

    cpdef posteriors(self, double[:, ::1] gamma)
    cdef int both_passes(self) except -1 nogil
    cdef int backward(self) except -1 nogil
    cdef void look_ahead(self, Size row, Size sequence, Size t) noexcept nogil
    cdef void count(self, Rows starts, Rows emissions) noexcept nogil
    cdef void add_gamma(self, Size row, Rows counts, Size to_row) noexcept nogil
    cdef double gamma(self, Size row, Size i) noexcept nogil

cdef int _multiply_by_numpy(
    Rows source, Size row, Rows matrix, Rows target, Size to_row, Size count
) except -1 with gil
@cython.locals(a=double, b=double, c=double, d=double, part=double)
cdef void _multiply_row(Rows source, Size row, Rows matrix, Rows target, Size to_row) noexcept nogil
