cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.engine.stage cimport Plan
from hmm_tagger.engine.tagging cimport TaggerStage
from hmm_tagger.morphology.expanding cimport Expander
from hmm_tagger.morphology.features cimport FeatureDecoder

cdef int MOST_PARTS

cdef class Expand(TaggerStage):
    cdef readonly Expander expander

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil
    @cython.locals(word=Py_ssize_t, token=Token, merged=list, is_first=bint)
    cdef list describe(self, list tokens, Py_ssize_t first, Plan plan)

@cython.locals(whole=Token)
cpdef int add_part(Token part, str name, bint is_first, list tokens) except -1

cdef class ChooseFeatures(TaggerStage):
    cdef FeatureDecoder features
    cdef Expander expander
    cdef bint is_expanded

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil
    @cython.locals(word=Py_ssize_t, token=Token)
    cdef list describe(self, list tokens, Py_ssize_t first, Plan plan)
