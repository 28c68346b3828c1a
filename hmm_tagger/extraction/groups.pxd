cimport cython
from libc.stdint cimport uint8_t

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.engine.results cimport TagReader
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.spans.decoder cimport SpanDecoder
from hmm_tagger.text.words cimport Words

cdef const Offset LONGEST_SPAN, NAME_REACH, PHRASE_REACH
cdef int IS_NAME, IS_NOUN, IS_CONTENT, IS_VERB, IS_NUMERAL
cdef int GOES_ON_NAME, GOES_ON_TERM, IN_NAME, IN_PHRASE, IN_TERM, WAS_ASKED
cdef int BEGIN, END, LONGEST_CHAIN, PLACES

cdef class GroupReader(TagReader):
    cdef Joiner joiner
    cdef SpanDecoder entities, noun_phrases
    cdef uint8_t[::1] kinds, marks

    @cython.locals(word=Offset)
    cdef mark_groups(self, dict roles)
    cdef Offset group_last(self, Offset word) noexcept
    @cython.locals(first=Offset, last=Offset, length=Offset)
    cdef _mark_terms(self, dict roles)
    @cython.locals(steps=Words, first=Offset, end=Offset, step=Offset, start=Offset)
    cdef _mark_spans(self, SpanDecoder spans, int mark, Offset reach)
    @cython.locals(kind=int, later=int, before=int, is_asked=bint)
    cdef inline bint _is_in_doubt(self, Offset word, int mark) noexcept
    @cython.locals(is_cut=bint, opener=Offset, step=Offset, state=int)
    cdef _decode(self, SpanDecoder spans, Offset first, Offset end, int mark)
    @cython.locals(word=Offset)
    cdef void _mark(self, Offset first, Offset last, int mark) noexcept
    @cython.locals(other=Offset, between=Offset)
    cdef inline int _kind(self, Offset word, Offset distance) noexcept
