cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef class RequireTagger(Stage):
    pass

cdef class OpenTags(Stage):
    cdef readonly TagDecoder decoder

    cdef int run(self, Plan plan) except -1 nogil

cdef class TaggerStage(Stage):
    cdef readonly TagDecoder decoder

cdef class TakeFixedTags(TaggerStage):
    cdef list fixed_tags

    @cython.locals(word=Py_ssize_t)
    cdef int reserve(self) except -1

cdef class LookUp(TaggerStage):
    cdef int run(self, Plan plan) except -1 nogil

cdef class Decode(TaggerStage):
    cdef tuple tag_names
    cdef object lemmatizer

    cdef int run(self, Plan plan) except -1 nogil
    @cython.locals(word=Py_ssize_t, token=Token)
    cdef list describe(self, list tokens, Py_ssize_t first, Plan plan)

cdef class UserTagStage(TaggerStage):
    cdef Lexicon lexicon

    cdef int label_of(self, Py_ssize_t word) noexcept nogil

cdef class FixUserTags(UserTagStage):
    @cython.locals(word=Py_ssize_t)
    cdef int run(self, Plan plan) except -1 nogil

cdef class SetAsideUserTags(UserTagStage):
    cdef int[::1] labels

    @cython.locals(word=Py_ssize_t)
    cdef int run(self, Plan plan) except -1 nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef class RestoreUserTags(UserTagStage):
    cdef SetAsideUserTags aside

    @cython.locals(word=Py_ssize_t)
    cdef int run(self, Plan plan) except -1 nogil
