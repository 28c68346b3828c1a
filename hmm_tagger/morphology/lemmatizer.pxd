cimport cython

from hmm_tagger.base.index cimport Index
from hmm_tagger.morphology.edits cimport Endings
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text

cdef const double KNOWN_LEMMA_ODDS, KNOWN_WORD_ODDS
cdef const Py_ssize_t LONGEST_REMEMBERED, MAX_REMEMBERED

@cython.final
cdef class TagLemmas:
    cdef dict known, found
    cdef set lemmas
    cdef Endings endings

    cdef look_up(self, str word)
    cdef dict odds(self, str word)

@cython.final
cdef class Lemmatizer:
    cdef object counts, text_lock
    cdef Index words
    cdef dict by_tag
    cdef Text text

    @cython.locals(table=TagLemmas)
    cpdef lemma_of(self, str word, str tag)
    cdef TagLemmas _table(self, str tag)
    @cython.locals(chance=double, most=double)
    cdef _guess(self, str word, TagLemmas table)
    cdef bint _is_word(self, str word) except -1
