cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport Offset, latin_end, number_end
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words
from hmm_tagger.tokens.identifiers cimport identifier_end

cdef Index RULES
cdef uint32_t ADDRESS_SYMBOL, ATTACHED, DIGIT, LETTER, LOWER, NEWLINE, PUNCTUATION, SPACE, SPACED, UPPER
cdef const int LONGEST_RULE
cdef int LATIN, LETTERS, NUMBER, OTHER, WHITESPACE, SPLITS_CLITICS, SPLITS_FUSED, SPLITS_HYPHENS
cdef int ABBREVIATION, CLITIC, ELIDED, FUSED_MASK, MEASURE, NUMBERED, ORDINAL, PREFIX, SLASHED
cdef int CONNECTIVE, STARTER, TITLE

cpdef int rule_of(Text text, Offset start, Offset end) noexcept nogil

@cython.final
cdef class Tokenizer:
    cdef Text text
    cdef Units units
    cdef int habits

    @cython.locals(done=Offset, unit=Offset, start=Offset, end=Offset, whole=Offset, after=Offset,
                   is_run=bint)
    cpdef int split(self, Words words) except -1 nogil
    @cython.locals(position=Offset)
    cdef bint _is_plain(self, Offset start, Offset end) noexcept nogil
    cdef Offset _identifier_end(self, Offset start) noexcept nogil
    cdef Offset _add(self, Words words, Offset start, Offset end) noexcept nogil
    cdef uint32_t _code(self, Offset position) noexcept nogil
    @cython.locals(part=Offset, position=Offset)
    cdef Offset _add_run(self, Words words, Offset start, Offset whole, Offset end) noexcept nogil
    cdef bint _starts_word(self, Offset sign, Offset end) noexcept nogil
    cdef bint _lacks_space(self, Offset start, Offset stop) noexcept nogil
    cdef bint _parts_at(self, Offset start, Offset part, Offset joiner) noexcept nogil
    cdef bint _is_elided(self, Offset start, Offset apostrophe, Offset end) noexcept nogil
    cdef Offset _add_word(self, Words words, Offset start, Offset end, bint is_last) noexcept nogil
    @cython.locals(sign=uint32_t)
    cdef Offset _add_bare(self, Words words, Offset start, Offset end, bint is_last) noexcept nogil
    cdef bint _is_measure(self, Offset start, Offset end) noexcept nogil
    @cython.locals(position=Offset, is_negation=bint)
    cdef Offset _clitic_start(self, Offset start, Offset end) noexcept nogil
    @cython.locals(following=Offset, goes_on=bint, is_numbered=bint, is_name=bint)
    cdef bint _keeps_stop(self, Offset start, Offset end, int rule) noexcept nogil
    @cython.locals(end=Offset)
    cdef bint _opens(self, Offset start) noexcept nogil
    @cython.locals(part=Offset, position=Offset)
    cdef bint _is_dotted(self, Offset start, Offset end) noexcept nogil
    @cython.locals(start=Offset, end=Offset, is_whole=bint, face=Offset)
    cdef Offset _sign_end(self, Offset unit) noexcept nogil
    @cython.locals(mouth=Offset)
    cdef Offset _face_end(self, Offset start) noexcept nogil

cdef bint _is_stop(uint32_t code) noexcept nogil
cdef bint _repeats(uint32_t code) noexcept nogil
