cimport cython

from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.lexicon.overlay cimport Overlay
from hmm_tagger.segmentation.decoder cimport CutDecoder
from hmm_tagger.text.units cimport Units
from hmm_tagger.tokens.revising cimport Reviser
from hmm_tagger.tokens.sentences cimport SentenceMarker
from hmm_tagger.tokens.tokenizer cimport Tokenizer
from hmm_tagger.tokens.wrapping cimport Unwrapper

cdef class FindUnits(Stage):
    cdef Units units
    cdef Unwrapper unwrapper

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil

cdef class Segment(Stage):
    cdef readonly CutDecoder decoder

    cdef int run(self, Plan plan) except -1 nogil

cdef class Tokenize(Stage):
    cdef Tokenizer tokenizer

    cdef int run(self, Plan plan) except -1 nogil

cdef class Revise(Stage):
    cdef Reviser reviser

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil

cdef class LayUserWords(Stage):
    cdef Overlay overlay

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil

cdef class MarkSentences(Stage):
    cdef SentenceMarker marker

    cdef int run(self, Plan plan) except -1 nogil
