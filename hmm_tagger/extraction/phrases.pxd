cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.engine.results cimport TagReader
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef const Offset MAX_WORDS
cdef uint32_t BLANK, DIGIT, HAN, HYPHEN, LETTER, NEWLINE, PADDING
cdef const double COMMON_IDF, CUT_OFF, CUT_AT_SPACE

@cython.final
cdef class Term:
    cdef readonly Offset start, end, word_count, count, nested
    cdef bint is_known, is_listed, is_chosen, is_covered, is_lowered
    cdef uint64_t key
    cdef int64_t slot, number
    cdef public double support, value, weight
    cdef Term head, tail, last

    cdef void clear(self) noexcept

@cython.final
cdef class Place:
    cdef readonly Term word
    cdef Offset start, end
    cdef double opens, closes, inside
    cdef bint joined

    @cython.locals(factor=double)
    cdef int discount_if_common(self) except -1

@cython.final
cdef class Phrases:
    cdef str string
    cdef TagReader reader
    cdef Text text
    cdef Words words
    cdef readonly dict terms
    cdef readonly list places
    cdef list new_words
    cdef Offset offset, place_count

    @cython.locals(
        first=Offset, last=Offset, following=Offset, start=Offset, end=Offset, previous_end=Offset,
        place=Place, role=tuple, has_stop_words=bint,
    )
    cpdef add_words(self, TagReader reader, Offset offset, dict roles, stop_words)
    @cython.locals(
        first=Place, last=Place, before=Place, after=Place, term=Term, first_index=Offset,
        last_index=Offset, fit=double,
    )
    cpdef add_phrases(self)
    @cython.locals(term=Term, place=Place, words=list, start=Offset, end=Offset)
    cpdef look_up(self, Index idf, const double[::1] values)
    @cython.locals(term=Term)
    cdef Term _word(self, Offset start, Offset end)
    @cython.locals(first=Place, last=Place, inner=Place, term=Term)
    cdef Term _phrase(self, Offset first_index, Offset last_index, Term tail)
    @cython.locals(term=Term, key=object)
    cdef Term _counted(self, Offset start, Offset end)
    @cython.locals(key=uint64_t, at=Offset, code=uint32_t)
    cdef uint64_t _key(self, Offset start, Offset end) noexcept
    @cython.locals(at=Offset)
    cdef bint _hyphenates(self, Offset word) noexcept
    cdef bint _is_alphanumeric(self, Offset position) noexcept
    cdef bint _has_letter(self, Offset start, Offset end) noexcept
    cdef bint _is_space_in_phrase(self, Offset start, Offset end) noexcept
