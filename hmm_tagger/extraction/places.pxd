cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.extraction.groups cimport GroupReader
from hmm_tagger.morphology.lemmatizer cimport Lemmatizer
from hmm_tagger.text.keys cimport key_of

cdef const Offset LONGEST_NEGATED, NEGATION_REACH
cdef int APART, LOOSE, TIGHT, FIXED
cdef int IN_NAME, GOES_ON_NAME, IN_TERM, GOES_ON_TERM, GOES_ON_PHRASE, WAS_ASKED
cdef uint32_t BLANK, DIGIT, DOT, HAN, HYPHEN, LETTER, NEWLINE
cdef tuple CHINESE_VERB, MODIFIER, NEGATED, NOUN, NUMBER
cdef frozenset ADVERBS, NAMES, NUMERALS, VERBS, AUXILIARY_KEYS, GENITIVE_KEYS, NEGATION_KEYS

@cython.final
cdef class Place:
    cdef Offset start, end, last
    cdef int bond
    cdef tuple role
    cdef double opens, inside, closes, alone
    cdef str lemma
    cdef bint is_spaced, is_name

@cython.final
cdef class PlaceReader(GroupReader):
    @cython.locals(first=Offset, last=Offset, following=Offset, group_last=Offset)
    @cython.locals(place=Place, before=Place, has_stop_words=bint, is_grouped=bint)
    cpdef list places(self, str string, dict roles, stop_words, Lemmatizer lemmatizer, bint reads_grammar)
    @cython.locals(start=Offset, end=Offset, role=tuple, is_numbered=bint)
    cdef tuple _role(self, Offset first, Offset last, dict roles, Place before)
    @cython.locals(start=Offset, end=Offset, place=Place)
    cdef Place _place(self, str string, Offset first, Offset last, tuple role, Lemmatizer lemmatizer)
    cdef int _bond(self, Place before, Place place, Offset first) noexcept
    @cython.locals(start=Offset)
    cdef bint _numbers(self, Place before, Offset word) noexcept
    @cython.locals(start=Offset)
    cdef bint _is_classifier(self, Offset word) except -1
    @cython.locals(word=Offset, is_content=bint)
    cdef bint _is_stopped_group(self, str string, Offset first, Offset last, dict roles, stop_words) except -1
    @cython.locals(link=Offset)
    cdef bint _is_genitive(self, Place before, Offset first) except -1
    @cython.locals(earliest=Offset, word=Offset, start=Offset, end=Offset)
    cdef bint _negate(self, Place place, Offset first, Place before) except -1
    cdef bint _is_negation(self, Offset word, Offset start, Offset end) except -1
    @cython.locals(at=Offset)
    cdef bint _hyphenates(self, Offset word) noexcept
    @cython.locals(gap=Offset, start=Offset)
    cdef bint _touches(self, Offset word) noexcept
    cdef bint _has(self, uint32_t traits, Offset start, Offset end) noexcept
    cdef bint _has_dot(self, Offset start, Offset end) noexcept
    cdef uint64_t _key(self, Offset start, Offset end) noexcept

cdef _give_role(Place place, tuple role)
cdef bint _is_doubtful(Place place) noexcept
cdef bint _is_stopped(Place place, str string, stop_words) except -1
