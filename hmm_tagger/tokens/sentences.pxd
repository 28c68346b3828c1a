cimport cython
from libc.stdint cimport int64_t, uint32_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.tokens.asides cimport aside_end, footnote_end, is_list_number
from hmm_tagger.tokens.evidence cimport Evidence, case_of, kind_of, shape_of
from hmm_tagger.tokens.markdown cimport mark_end
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport Offset, is_clipped
from hmm_tagger.text.text cimport Text
from hmm_tagger.tokens.tokenizer cimport rule_of
from hmm_tagger.text.words cimport Words

cdef uint32_t ATTACHED, CLOSING, DIGIT, LETTER, LOWER, NEWLINE, OPENING, SPACED, TERMINAL
cdef uint32_t UPPER, WIDE
cdef const uint32_t ASCII_END
cdef int NO_END, NOTHING_WILL_DO, A_STARTER, A_CAPITAL, NO_LOWER_CASE, A_SPACE, ANYTHING, NO_NAME
cdef const int UNMARKED_MARGIN, SITUATIONS
cdef int NEVER, VERY_UNLIKELY, UNMARKED, UNLIKELY, LIKELY, VERY_LIKELY
cdef const int ITEM_MARGIN, LONGEST_HEADING, NAME_MARGIN
cdef const int LONGEST_ABBREVIATION
cdef int CONNECTIVE, STARTER, SURPRISING, TITLE, VERY_SURPRISING

@cython.final
cdef class SentenceMarker:
    cdef Text text
    cdef Words words
    cdef readonly Evidence evidence
    cdef Index known, caseless
    cdef Offset first, body
    cdef int most_surprise
    cdef bint has_evidence, has_lexicon

    @cython.locals(
        need=int, previous_end=Offset, footnote=Offset, aside=Offset, stop=Offset, word=Offset,
        last=Offset, is_glued=bint, is_item=bint, opens=bint,
    )
    cpdef void mark(self) noexcept nogil
    @cython.locals(previous_end=Offset, word=Offset, position=Offset, traits=uint32_t)
    cdef void _mark_lines(self) noexcept nogil
    @cython.locals(body=Offset, end=Offset, word=Offset)
    cdef Offset _marks_end(self, Offset first) noexcept nogil
    cdef Offset _last_visible(self, Offset end) noexcept nogil
    @cython.locals(is_label=bint, leads_on=bint, leading=int)
    cdef int _need_after(self, Offset word, Offset last) noexcept nogil
    cdef int _odds(self, Offset word, Offset stop, int need, bint is_glued) noexcept nogil
    @cython.locals(has_capital=bint, is_title=bint)
    cdef bint _is_abbreviation(self, Offset stop, Offset word) noexcept nogil
    cdef bint _is_starter(self, Offset word) noexcept nogil
    @cython.locals(found=int64_t)
    cdef int _surprise(self, Offset word) noexcept nogil
    cdef bint _may_open(self, Offset word) noexcept nogil
    @cython.locals(is_pause=bint)
    cdef bint _is_name_in_passing(self, Offset word) noexcept nogil
    @cython.locals(
        far_start=Offset, far_end=Offset, next_start=Offset, next_end=Offset, is_name=bint
    )
    cdef bint _decide(self, Offset word, int need, int odds) noexcept nogil

cdef bint _is_dash(uint32_t code) noexcept nogil
cdef bint _closes(Text text, Offset start, Offset end, bint is_glued) noexcept nogil
