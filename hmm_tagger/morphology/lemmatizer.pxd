cimport cython
from libc.stdint cimport uint8_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.document cimport Token
from hmm_tagger.morphology.edits cimport Edit, Endings, lowered
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.tokens.wrapping cimport as_read

cdef const double LISTED_ODDS, OWN_LEMMA_ODDS, LEMMA_ODDS, WORD_ODDS
cdef const Py_ssize_t LONGEST_REMEMBERED, MAX_REMEMBERED, SHORTEST_GUESS, SHORTEST_STEM, SLOTS

@cython.final
cdef class TagLemmas:
    cdef dict known, irregular, found
    cdef set lemmas, listed
    cdef Endings endings
    cdef bint is_closed

    cdef look_up(self, str word, str lower)
    cdef remember(self, str word, lemma)

@cython.final
cdef class Knowledge:
    cdef object known, choices
    cdef dict is_lemma, small_letters, listed
    cdef list dictionary

    cdef TagLemmas table(self, str tag)

@cython.final
cdef class Lemmatizer:
    cdef object counts, guess_lock
    cdef Index words, own
    cdef Knowledge knowledge
    cdef dict by_tag
    cdef Text text
    cdef set doubts
    cdef uint8_t[::1] may_be_in_doubt

    @cython.locals(table=TagLemmas)
    cpdef lemma_of(self, str word, str tag)
    @cython.locals(index=Py_ssize_t, token=Token, source=WordInDoubt)
    cpdef attach(self, list tokens, bint is_disguised=*)
    @cython.locals(index=Py_ssize_t, x=Py_ssize_t)
    cpdef list lemmas_of(self, list words, list tags, list sentences, bint is_disguised=*)
    cdef inline bint _is_in_doubt(self, str word, bint is_disguised) except -1
    cdef Knowledge _unpacked(self)
    @cython.locals(edit=Edit, chance=double, most=double, odds=double, top_odds=double, is_odd=bint)
    cdef _guess(self, str word, str lower, TagLemmas table)
    cdef double _odds(self, str lemma, TagLemmas table, double needed) except -1
    cdef bint _is_word(self, str word) except -1

@cython.final
cdef class WordInDoubt:
    cdef Lemmatizer lemmatizer
    cdef Token second, third

@cython.locals(token=Token)
cdef Token _in_sentence(list tokens, Py_ssize_t index, Py_ssize_t sentence)

@cython.locals(size=Py_ssize_t)
cdef Py_ssize_t _slot(str word) noexcept
