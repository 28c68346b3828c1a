cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.tokens.evidence cimport Evidence, case_of, kind_of, shape_of
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef uint32_t ADDRESS_SYMBOL, ATTACHED, DIGIT, LETTER, LOWER, NEWLINE, SPACE
cdef int ENCLITIC, PROCLITIC, HAS_ENCLITICS, HAS_PROCLITICS, HAS_SPACED_NUMBERS, HAS_SPACED_WORDS
cdef const int LONGEST_ATOM, TRUST
cdef int AMONG_LETTERS, AT_SIGN, AT_SPACE, LONGEST_CLITIC

@cython.final
cdef class Reviser:
    cdef readonly Evidence evidence
    cdef readonly Words draft
    cdef Index clitics
    cdef int shown
    cdef Offset unit
    cdef Text text
    cdef Units units

    @cython.locals(
        joins=bint, previous_end=Offset, sign=Offset, word=Offset, start=Offset, end=Offset,
        is_plain=bint,
    )
    cpdef void revise(self, Words words) noexcept nogil
    cdef bint _in_address(self, Offset position) noexcept nogil
    cdef Offset _next_sign(self, Offset position) noexcept nogil
    @cython.locals(in_number=bint)
    cdef bint _joins(self, Offset left, Offset right) noexcept nogil
    @cython.locals(before=uint32_t, after=uint32_t, position=Offset, is_cut=bint)
    cdef void _cut_inside(self, Words words, Offset start, Offset end) noexcept nogil
    cdef bint _borders_clitic(self, Offset position) noexcept nogil
    cdef int _clitic(self, Offset start, Offset end) noexcept nogil
    @cython.locals(kind=uint32_t, start=Offset, position=Offset)
    cdef Offset _atom_start(self, Offset end, Offset most) noexcept nogil
    @cython.locals(kind=uint32_t, end=Offset, limit=Offset)
    cdef Offset _atom_end(self, Offset start, Offset most) noexcept nogil
    @cython.locals(kinds=uint64_t, case_after=uint64_t)
    cdef bint _is_cut(self, Offset left, Offset right, int situation, bint is_drafted) noexcept nogil
