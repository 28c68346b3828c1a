cimport cython
from libc.stdint cimport uint16_t, uint32_t

from hmm_tagger.engine.stage cimport Plan, Stage

ctypedef Py_ssize_t Offset

cdef const uint32_t LAST_ASCII

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, DIGIT, EMOJI, HAN, LETTER, LOWER, PUNCTUATION, SPACED, SYMBOL, UPPER
    const uint32_t BREAK_SHIFT, CONTROL, SIMPLIFIED_ZHE, TRADITIONAL_ZHE

cdef class Atoms(Stage):
    cdef uint16_t[::1] kinds
    cdef int[::1] ends, irregulars, plains
    cdef uint32_t[::1] spelled
    cdef object codes

    cdef int reserve(self) except -1
    @cython.locals(position=Offset, length=Offset, plain=int, irregulars=int, traits=uint32_t,
                   is_odd=bint)
    cdef int run(self, Plan plan) except -1 nogil
    @cython.locals(position=Offset, end=Offset, kind=uint32_t, traits=uint32_t, code=uint32_t,
                   is_cased=bint, is_irregular=bint)
    cdef Offset _add_atom(self, Offset start) noexcept nogil
    @cython.locals(end=Offset, following=Offset, is_decimal=bint, is_double=bint)
    cdef Offset compound_end(self, Offset start, Offset limit) noexcept
    cdef bint _is_one(self, Offset start, Offset end) noexcept
    cdef str spelling(self, Offset start, Offset end)
    cdef int _grow(self, Offset count) except -1

@cython.locals(is_blank=bint)
cdef uint32_t _kind_of(uint32_t traits, uint32_t code) noexcept nogil
cdef uint32_t _spelling_of(uint32_t code) noexcept nogil
