cimport cython
from libc.stdint cimport int64_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice
from hmm_tagger.hmm.sparse.posteriors cimport Posteriors
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef const double PHASE_STEP
cdef const int SHARES
cdef int TAG_BITS

@cython.final
cdef class Expectation:
    cdef TagDecoder decoder
    cdef Lattice lattice
    cdef Posteriors posteriors
    cdef readonly double log_likelihood
    cdef double carried
    cdef Py_ssize_t count, position
    cdef list columns
    cdef int64_t[::1] positions, triples
    cdef double[::1] weights

    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, step=Py_ssize_t)
    cdef int _collect(self) except -1 nogil
    @cython.locals(node=Py_ssize_t, source=Py_ssize_t)
    cdef void _add_step(self, Py_ssize_t step) noexcept nogil
    @cython.locals(first=int64_t, shares=double)
    cdef void _add(self, Py_ssize_t source, Py_ssize_t node) noexcept nogil
