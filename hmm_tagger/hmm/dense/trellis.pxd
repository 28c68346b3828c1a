from libc.stdint cimport int32_t, int64_t

cdef Py_ssize_t WORK_BETWEEN_CHECKS

cdef class Trellis:
    cdef const double[:, ::1] start, outgoing, incoming, emitted
    cdef const int32_t[::1] symbols
    cdef const int64_t[::1] offsets
    cdef Py_ssize_t state_count, width, sequence_count, begin, length, work

    cdef void select(self, Py_ssize_t sequence) noexcept nogil
    cdef int tick(self, Py_ssize_t work) except -1 nogil
    cdef int let_signals_in(self) except -1 with gil
