cimport cython
from libc.stdint cimport uint8_t

from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.spans.decoder cimport SpanDecoder
from hmm_tagger.spans.observing cimport Observer
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef class MarkOwnTypes(Stage):
    cdef Lexicon lexicon
    cdef readonly list type_names
    cdef const uint8_t[::1] is_type
    cdef readonly int[::1] tags

    cdef int reserve(self) except -1
    @cython.locals(word=Offset, tag=int)
    cdef int run(self, Plan plan) except -1 nogil

cdef class Observe(Stage):
    cdef readonly object tables
    cdef readonly Observer observer
    cdef TagDecoder tagger
    cdef MarkOwnTypes own
    cdef int[::1] empty

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil

cdef class FindSpans(Observe):
    cdef readonly SpanDecoder decoder
    cdef readonly double temperature
    cdef Offset next_span

    cdef int run(self, Plan plan) except -1 nogil

cdef class MentionReader(Reader):
    cdef frozenset types
    cdef readonly MarkOwnTypes own
    cdef readonly list finders

    cdef list collect(self)
    @cython.locals(mentions=list)
    cdef list collect_given(self, given)
    @cython.locals(mentions=list, names=tuple, decoder=SpanDecoder, observer=Observer)
    @cython.locals(span=Offset, first=Offset, last=Offset, start=Offset, end=Offset)
    cdef list _found_by(self, FindSpans finder, given)
    @cython.locals(mentions=list, word=Offset, is_new=bint, start=Offset, end=Offset)
    cdef list _own_words(self, given)
    @cython.locals(offset=Offset)
    cdef Offset _shift(self, given, Offset word, int side) except? -1
    cdef _mention(self, given, name, Offset start, Offset end, double confidence)

@cython.locals(merged=list, taken=Offset)
cpdef list overlaid(list older, list newer)
