cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t

from hmm_tagger.index cimport Index

cdef int COST_BITS, LINK_BITS, MAX_COST

@cython.final
cdef class Transitions:
    cdef const uint16_t[::1] state_tags, rows, backoffs
    cdef const uint32_t[::1] fallbacks
    cdef Index pairs
    cdef readonly Py_ssize_t state_count, tag_count

    @cython.locals(seen=int64_t, unseen=int64_t, backoff=int64_t)
    cdef int64_t link(self, Py_ssize_t previous, Py_ssize_t state) noexcept nogil
    @cython.locals(row=Py_ssize_t, tag_cost=int)
    cpdef int cost(self, Py_ssize_t earlier, Py_ssize_t previous, Py_ssize_t state)
