cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.hmm.sparse.transitions cimport Transitions

cdef extern from *:  # macros from setup.py
    const int BOUNDARY_STATE, COST_BITS, MAX_CANDIDATES, MAX_COST, NODE_BITS, ROW_STEP, STATE_BITS
    const int64_t NODE_MASK

cdef const int64_t UNREACHED

@cython.final
cdef class Lattice:
    cdef readonly Transitions transitions
    cdef const uint32_t[::1] stored
    cdef readonly Py_ssize_t length, candidate_count, node_count
    cdef readonly int[::1] first_candidates, path, states, tags, emission_costs, first_nodes
    cdef readonly int[::1] earlier, later, node_rows, node_costs
    cdef readonly int64_t[::1] best
    cdef int[::1] first_previous
    cdef uint64_t[::1] pairs
    cdef int64_t[::1] links

    cpdef int open(self, Py_ssize_t most_steps) except -1 nogil
    cpdef void add(self, int state, int emission_cost) noexcept nogil
    @cython.locals(rank=Py_ssize_t)
    cpdef void add_stored(self, Py_ssize_t first, Py_ssize_t count) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, candidate=Py_ssize_t)
    cdef Py_ssize_t keep_only(self, const uint8_t[::1] is_allowed) noexcept nogil
    cdef int tag_of(self, Py_ssize_t candidate) noexcept nogil
    cpdef void advance(self) noexcept nogil
    cpdef void add_boundary(self) noexcept nogil
    cpdef int close(self) except -1 nogil
    @cython.locals(count=int, step=Py_ssize_t, first_previous=int, first=Py_ssize_t,
                   previous_width=int, rank=int)
    cdef void _number_nodes(self) noexcept nogil
    @cython.locals(candidate=Py_ssize_t, node=Py_ssize_t, previous=Py_ssize_t, rank=Py_ssize_t,
                   state=uint32_t)
    cdef void _pair_candidates(self) noexcept nogil
    cpdef Py_ssize_t first_node_at(self, Py_ssize_t step) noexcept nogil
    cpdef Py_ssize_t first_source(self, Py_ssize_t node) noexcept nogil
    cpdef Py_ssize_t sources_end(self, Py_ssize_t node) noexcept nogil
    cpdef int move_cost(self, Py_ssize_t source, Py_ssize_t node) noexcept nogil
    cdef int64_t _tag_cost(self, Py_ssize_t source, Py_ssize_t node) noexcept nogil
    cdef int64_t _own_cost(self, Py_ssize_t node) noexcept nogil
    @cython.locals(node=Py_ssize_t, source=Py_ssize_t, best=int64_t)
    cpdef int64_t viterbi(self) noexcept nogil
    @cython.locals(node=Py_ssize_t, step=Py_ssize_t, best=int64_t)
    cdef int64_t _backtrack(self) noexcept nogil
    cpdef int best_tag(self, Py_ssize_t step) noexcept nogil
    cdef int _grow_steps(self, Py_ssize_t count) except -1 with gil
    cdef int _grow_nodes(self, Py_ssize_t count) except -1 with gil

cdef int64_t _packed(int64_t cost, int64_t node) noexcept nogil
