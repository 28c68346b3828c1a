cimport cython
from libc.stdint cimport uint8_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice

cdef int FORBIDDEN, OPEN

@cython.final
cdef class SpanGuard:
    cdef bint applies
    cdef const uint8_t[::1] follows, follows_after_one, is_same_type
    cdef uint8_t[::1] allowed
    cdef Lattice lattice
    cdef int tag_count

    @cython.locals(likeliest=int, row=int, kin=int, tag=int)
    cdef bint prune(self, int next_tag, int tag_after) noexcept nogil
    @cython.locals(step=Py_ssize_t, count=int, tag=int, fits=int, previous=Py_ssize_t)
    cdef int _allow(self, int next_tag, int tag_after) noexcept nogil
    @cython.locals(step=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, node=Py_ssize_t, legal=int)
    cdef void forbid(self) noexcept nogil
    @cython.locals(previous=int, tag=int)
    cdef bint _is_legal(self, Py_ssize_t node) noexcept nogil
