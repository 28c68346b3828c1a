cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.text.keys cimport read_keys
from hmm_tagger.text.words cimport Words

cdef const Py_ssize_t BLOCK
cdef Py_ssize_t LONGEST_INNER_WORD
cdef uint32_t DIGIT, HAN, SPACED

cdef class Listing(Stage):
    cdef Index known, terms
    cdef Words asked
    cdef uint64_t[::1] keys
    cdef int64_t[::1] found
    cdef uint16_t[::1] lengths

    @cython.locals(position=Py_ssize_t, word=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
                   are_han=bint)
    cdef int run(self, Plan plan) except -1 nogil
    cdef bint has(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef bint _is_glued(self, Py_ssize_t position) noexcept nogil
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cdef void _ask_within(self, Py_ssize_t first, Py_ssize_t limit) noexcept nogil
    cdef void _ask(self, Py_ssize_t start, Py_ssize_t end, bint is_wanted) noexcept nogil
    cdef void _answer(self) noexcept nogil
    @cython.locals(item=Py_ssize_t, kept=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, is_listed=int)
    cdef void _strike_off(self, Index table) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
