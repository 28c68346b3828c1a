cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, prefetch

cdef extern from *:  # macros from setup.py
    const uint64_t COST_BITS, LINK_BITS, MAX_COST, ROW_STEP
    const uint64_t STATE_BITS

@cython.final
cdef class Transitions:
    cdef const uint16_t[::1] state_tags, backoffs
    cdef const uint8_t[::1] rows
    cdef const uint32_t[::1] fallbacks
    cdef Index pairs
    cdef readonly Py_ssize_t state_count, tag_count

    @cython.locals(item=Py_ssize_t, state=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
    cdef void tag_all(self, const int[::1] states, int[::1] tags, Py_ssize_t count) noexcept nogil
    @cython.locals(item=Py_ssize_t, row=Py_ssize_t)
    cdef void link_all(
        self, const uint64_t[::1] pairs, int64_t[::1] links, int[::1] rows, int[::1] costs, Py_ssize_t count
    ) noexcept nogil
    @cython.locals(previous=Py_ssize_t, state=Py_ssize_t, unseen=int64_t)
    cdef int64_t _link(self, uint64_t pair, int64_t seen) noexcept nogil
    @cython.locals(history=uint64_t, pair=uint64_t, row=Py_ssize_t, tag_cost=int)
    cpdef int cost(self, Py_ssize_t earlier, Py_ssize_t previous, Py_ssize_t state) noexcept nogil
