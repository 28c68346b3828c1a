cimport cython

from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.spans.decoder cimport SpanDecoder
from hmm_tagger.spans.observing cimport Observer
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef class Observe(Stage):
    cdef readonly object tables
    cdef readonly Observer observer
    cdef readonly tuple type_names
    cdef TagDecoder tagger
    cdef Lexicon lexicon
    cdef int[::1] own_types, no_tags

    cdef int reserve(self) except -1
    @cython.locals(word=Offset, label=int)
    cdef int run(self, Plan plan) except -1 nogil

cdef class FindSpans(Observe):
    cdef readonly SpanDecoder decoder

    cdef int run(self, Plan plan) except -1 nogil

cdef class MentionReader(Reader):
    cdef tuple type_names
    cdef SpanDecoder decoder
    cdef Observer observer
    cdef Offset first_span, end_span

    @cython.locals(mentions=list, span=Offset, start=Offset, end=Offset)
    cdef list collect(self)
    @cython.locals(mentions=list, span=Offset, start=Offset, end=Offset)
    cdef list collect_given(self, given)
    cdef Py_ssize_t _start_of(self, Py_ssize_t step) noexcept
    cdef Py_ssize_t _end_of(self, Py_ssize_t step) noexcept
    @cython.locals(span=Offset)
    cdef void _find_spans(self) noexcept
    cdef _mention(self, Offset span, str text, Offset start, Offset end)
