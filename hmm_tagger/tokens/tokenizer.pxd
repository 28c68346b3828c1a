cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport (
    Offset, cluster_end, cluster_start, code_at, has, is_clipped, number_end, repeat_end, run_end,
)
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef Index RULES
cdef uint32_t ATTACHED, DIGIT, LETTER, LOWER, NEWLINE, SPACE, SPACED, UPPER
cdef const int LONGEST_RULE
cdef int ALONE, LATIN, LETTERS, NUMBER, OTHER, SPLITS_CLITICS, SPLITS_FUSED, SPLITS_HYPHENS
cdef int ABBREVIATION, CLITIC, ELIDED, ENTITY, FUSED_MASK, MEASURE, NUMBERED, PREFIX, SLASHED, TITLE

cpdef int rule_of(Text text, Offset start, Offset end) noexcept nogil

@cython.final
cdef class Tokenizer:
    cdef Text text
    cdef Units units
    cdef int habits
    cdef bint is_wrapped

    @cython.locals(done=Offset, unit=Offset, start=Offset, end=Offset)
    cpdef void split(self, Words words) noexcept nogil
    cdef Offset _add(self, Words words, Offset start, Offset end) noexcept nogil
    cdef uint32_t _code(self, Offset position) noexcept nogil
    cdef bint _has(self, Offset position, uint32_t traits) noexcept nogil
    @cython.locals(part=Offset, position=Offset)
    cdef Offset _add_run(self, Words words, Offset start, Offset end) noexcept nogil
    @cython.locals(is_numeric=bint, is_clitic=bint, name=Offset)
    cdef Offset _entity_end(self, Offset start) noexcept nogil
    cdef bint _starts_word(self, Offset dot) noexcept nogil
    @cython.locals(is_capital=bint)
    cdef bint _parts_at(self, Offset start, Offset part, Offset joiner) noexcept nogil
    cdef bint _is_elided(self, Offset start, Offset apostrophe, Offset end) noexcept nogil
    cdef Offset _add_word(self, Words words, Offset start, Offset end, bint may_grow) noexcept nogil
    @cython.locals(position=Offset, is_negation=bint)
    cdef Offset _clitic_start(self, Offset start, Offset end) noexcept nogil
    @cython.locals(following=Offset, is_name=bint)
    cdef bint _keeps_stop(self, Offset start, Offset end, int rule) noexcept nogil
    @cython.locals(part=Offset, position=Offset)
    cdef bint _is_dotted(self, Offset start, Offset end) noexcept nogil
    cdef Offset _add_number(self, Words words, Offset start, Offset end) noexcept nogil
    @cython.locals(start=Offset, end=Offset, is_whole=bint, face=Offset)
    cdef Offset _sign_end(self, Offset unit) noexcept nogil
    @cython.locals(end=Offset)
    cdef Offset _next_end(self, Offset unit) noexcept nogil
    cdef bint _follows_space(self, Offset position) noexcept nogil
    @cython.locals(mouth=Offset)
    cdef Offset _face_end(self, Offset start) noexcept nogil

cdef bint _is_stop(uint32_t code) noexcept nogil
cdef bint _repeats(uint32_t code) noexcept nogil
