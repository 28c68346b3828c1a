cimport cython

from hmm_tagger.engine.reader cimport Reader
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.engine.strings cimport Strings
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef const Py_ssize_t MIN_THREADED_LENGTH

@cython.final
cdef class Route:
    cdef Stage stage
    cdef Route rest

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil

@cython.final
cdef class Workspace:
    cdef readonly object parts, lemmatizer
    cdef readonly Text text
    cdef readonly Units units
    cdef readonly Words words
    cdef readonly Strings strings
    cdef readonly Lexicon lexicon
    cdef readonly list fixed_tags
    cdef readonly tuple tag_names
    cdef dict stages, prepared
    cdef Plan plan
    cdef Route route
    cdef Reader reader

    cdef int follow(self, Plan plan) except -1
    cdef int clear(self) except -1
    @cython.locals(first=Py_ssize_t)
    cdef Py_ssize_t add_sentence(self, given, Py_ssize_t position) except -1
    cdef int run(self) except -1
