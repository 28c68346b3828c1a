cimport cython
from libc.math cimport sqrt

from hmm_tagger.document cimport Token
from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

cdef Offset MAX_WORDS, FIRST_CJK
cdef double COMMON_IDF, CUT_OFF, NESTED, PLENTY, FURTHER_WORD, LISTED, TWO_CHARACTERS, LATE, OPENING, SINGLE

@cython.final
@cython.no_gc
cdef class Term:
    cdef readonly str text, key
    cdef readonly Offset start, words, count, nested
    cdef public double support, value
    cdef readonly Term head, tail, last

@cython.final
@cython.no_gc
cdef class Place:
    cdef readonly Term word
    cdef Offset start, end
    cdef double opens, closes, inside
    cdef bint joined

    @cython.locals(factor=double)
    cdef int discount_if_common(self) except -1

@cython.final
cdef class Candidates:
    cdef str text
    cdef readonly dict terms
    cdef readonly list places

    @cython.locals(first=Token, last=Token, following=Offset, previous_end=Offset, joined=bint)
    cpdef add_words(self, list tokens, dict roles, stop_words)
    @cython.locals(before=Offset, after=Offset)
    cdef bint _is_space_in_phrase(self, Offset position) except -1
    @cython.locals(term=Term)
    cdef Term _counted(self, str text, str key, Offset start, Offset words)
    @cython.locals(first=Place, last=Place, before=Place, term=Term, start=Offset, end=Offset, fit=double)
    cpdef add_phrases(self)
    @cython.locals(first=Place, last=Place, inner=Place, term=Term)
    cdef Term _phrase(self, Offset start, Offset end, Term tail)
    @cython.locals(term=Term, folder=Text)
    cpdef look_up(self, dict idf, default)
    @cython.locals(term=Term)
    cpdef list weigh_words(self)
    @cython.locals(term=Term, own=double, weight=double)
    cpdef list weigh_phrases(self, is_term)

@cython.locals(hyphen=Token, before=Token, after=Token)
cdef bint _hyphenates(list tokens, Offset place) except -1
@cython.locals(character=Py_UCS4)
cdef str _lowered(str text)
@cython.locals(character=Py_UCS4)
cdef bint _has_letter(str text) except -1
