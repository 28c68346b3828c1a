cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from hmm_tagger.hmm.sparse.transitions cimport Transitions
from hmm_tagger.index cimport prefetch

cdef int BOUNDARY_STATE, CHOICE_BITS, COST_BITS, MAX_CANDIDATES, MAX_COST, ROW_STEP
cdef uint64_t STATE_BITS
cdef int64_t UNREACHED

@cython.final
cdef class Lattice:
    cdef readonly Transitions transitions
    cdef readonly Py_ssize_t length, size
    cdef readonly int[::1] first_candidates, path, states, tags, emission_costs
    cdef readonly int[::1] node_rows, node_costs
    cdef readonly int64_t[::1] first_nodes, best
    cdef uint64_t[::1] pairs
    cdef int64_t[::1] links

    cpdef int open(self, Py_ssize_t length) except -1 nogil
    cpdef void add(self, int state, int emission_cost) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, candidate=Py_ssize_t)
    cdef Py_ssize_t keep_only(self, const uint8_t[::1] is_allowed) noexcept nogil
    cpdef void advance(self) noexcept nogil
    @cython.locals(row=Py_ssize_t, node_count=Py_ssize_t, node=Py_ssize_t, step=Py_ssize_t, first=Py_ssize_t,
                   candidate=Py_ssize_t, previous=Py_ssize_t)
    cpdef int close(self) except -1 nogil
    cdef void _name_pair(self, Py_ssize_t node, Py_ssize_t previous, Py_ssize_t candidate) noexcept nogil
    cpdef Py_ssize_t width(self, Py_ssize_t step) noexcept nogil
    cpdef Py_ssize_t fan_in(self, Py_ssize_t step) noexcept nogil
    cpdef Py_ssize_t candidate_of(self, Py_ssize_t step, Py_ssize_t node) noexcept nogil
    cdef Py_ssize_t previous_of(self, Py_ssize_t step, Py_ssize_t node) noexcept nogil
    cpdef Py_ssize_t first_source(self, Py_ssize_t step, Py_ssize_t node) noexcept nogil
    cpdef int tag_cost(self, Py_ssize_t source, Py_ssize_t candidate) noexcept nogil
    @cython.locals(node=Py_ssize_t, step=Py_ssize_t, candidate=Py_ssize_t, source=Py_ssize_t,
                   choice=Py_ssize_t, best=int64_t, cost=int64_t)
    cpdef int64_t viterbi(self) noexcept nogil
    @cython.locals(node=Py_ssize_t, step=Py_ssize_t, choice=Py_ssize_t, following=Py_ssize_t,
                   best=int64_t)
    cdef int64_t _backtrack(self) noexcept nogil
    cdef int _grow_steps(self, Py_ssize_t count) except -1 with gil
    cdef int _grow_nodes(self, Py_ssize_t count) except -1 with gil
