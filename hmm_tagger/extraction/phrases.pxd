cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.extraction.places cimport Place, PlaceReader
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text

cdef const Offset MAX_PARTS, MAX_WORDS, SPACED_SIZE
cdef const double COMMON_IDF, CUT_BEFORE, CUT_AFTER, CUT_AT_SPACE
cdef int APART, LOOSE, TIGHT, FIXED
cdef uint32_t DIGIT, PADDING

@cython.final
cdef class Term:
    cdef readonly Offset count
    cdef Offset start, end, latest, size, word_count, part_count, nested, covered
    cdef bint is_sound, is_own, is_spaced, is_chosen, is_lowered
    cdef uint64_t key
    cdef int64_t slot, number
    cdef public double value
    cdef double support, weight
    cdef Term head, tail, last

    cdef void clear(self) noexcept

@cython.final
cdef class Phrases:
    cdef str string
    cdef Lexicon lexicon
    cdef Text text
    cdef readonly dict terms
    cdef readonly list words
    cdef list places, new_words
    cdef Offset offset, place_count

    @cython.locals(place=Place, term=Term)
    cpdef add_words(self, PlaceReader reader, Offset offset, list places)
    @cython.locals(term=Term, words=list)
    cpdef look_up(self, Index idf, const double[::1] values)
    @cython.locals(term=Term, first=Offset, last=Offset, parts=Offset)
    cpdef add_phrases(self)
    @cython.locals(opening=Place, closing=Place, term=Term)
    cdef Term _phrase(self, Offset first, Offset last, Term head, Term tail)
    @cython.locals(opening=Place, closing=Place, place=Place, inner=Offset, weakest=int)
    @cython.locals(fit=double, left=double, right=double)
    cdef bint _support(self, Term term, Offset first, Offset last) except -1
    @cython.locals(place=Place, word=Term)
    cdef double _rarity(self, Offset index) except -1
    @cython.locals(before=Place, place=Place)
    cdef double _cut(self, Offset index, double unspaced) except -1
    @cython.locals(before=Place, place=Place)
    cdef bint _splits(self, Offset index) except -1
    @cython.locals(place=Place)
    cdef inline int _bond(self, Offset index) noexcept
    @cython.locals(term=Term, key=object)
    cdef Term _counted(self, Place opening, Place closing)
    @cython.locals(key=uint64_t, at=Offset, code=uint32_t, letter=Py_UCS4)
    cdef uint64_t _key(self, Offset start, Place closing) noexcept
