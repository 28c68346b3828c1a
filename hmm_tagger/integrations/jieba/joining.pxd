cimport cython

from hmm_tagger.engine.joining cimport JoinNames, JoinTerms
from hmm_tagger.engine.stage cimport Plan
from hmm_tagger.lexicon.overlay cimport Overlay
from hmm_tagger.text.words cimport Words

cdef int FORCED, MOST_WORDS
cdef double FIRM_STRENGTH

cdef class JoinLooseNames(JoinNames):
    cdef Overlay overlay

    @cython.locals(word=Py_ssize_t)
    cdef int run(self, Plan plan) except -1 nogil

cdef class JoinLooseTerms(JoinTerms):
    cdef Overlay overlay

    @cython.locals(word=Py_ssize_t, loose=int)
    cdef int run(self, Plan plan) except -1 nogil

@cython.locals(entry=Py_ssize_t)
cdef bint _is_firm(Overlay overlay, Words words, Py_ssize_t word) noexcept nogil
