from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.lexicon.names cimport NameFinder
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef class FindNames(Stage):
    cdef readonly NameFinder finder

    cdef int run(self, Plan plan) except -1 nogil

cdef class JoinNames(FindNames):
    cdef int run(self, Plan plan) except -1 nogil

cdef class RequireNames(Stage):
    pass

cdef class FindTerms(Stage):
    cdef readonly Joiner joiner

    cdef int run(self, Plan plan) except -1 nogil

cdef class JoinTerms(FindTerms):
    cdef TagDecoder decoder
    cdef int[::1] no_tags

    cdef int run(self, Plan plan) except -1 nogil
