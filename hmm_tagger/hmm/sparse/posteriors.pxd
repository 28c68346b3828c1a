cimport cython
from libc.math cimport exp, log

from hmm_tagger.hmm.sparse.lattice cimport Lattice

cdef int COST_SCALE, FORBIDDEN

@cython.final
cdef class Posteriors:
    cdef Lattice lattice
    cdef double sharpness
    cdef readonly double[::1] forward, backward, marginals, scales, gains

    @cython.locals(node=Py_ssize_t, step=Py_ssize_t)
    cpdef double compute(self, double temperature) except? -1 nogil
    @cython.locals(node=Py_ssize_t, source=Py_ssize_t)
    cdef void _forward_step(self, Py_ssize_t step) noexcept nogil
    @cython.locals(node=Py_ssize_t, source=Py_ssize_t)
    cdef void _backward_step(self, Py_ssize_t step) noexcept nogil
    cdef double _onward(self, Py_ssize_t step, Py_ssize_t source, Py_ssize_t node) noexcept nogil
    cdef double _weight(self, Py_ssize_t source, Py_ssize_t node) noexcept nogil
    cpdef double triple(self, Py_ssize_t step, Py_ssize_t source, Py_ssize_t node) noexcept nogil
    @cython.locals(step=Py_ssize_t, best=Py_ssize_t, candidate=Py_ssize_t)
    cpdef void choose_likeliest(self) noexcept nogil
    @cython.locals(step=Py_ssize_t, candidate=Py_ssize_t, before=double)
    cdef void choose_likeliest_path(self) noexcept nogil
    @cython.locals(first=Py_ssize_t, node=Py_ssize_t, best=Py_ssize_t, previous=Py_ssize_t, most=double)
    cdef Py_ssize_t _best_before(self, Py_ssize_t candidate) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
