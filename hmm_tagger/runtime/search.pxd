cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.runtime.results cimport Offset, Reader
from hmm_tagger.text.units cimport may_cut

cdef int LONGEST_INNER_WORD, LONGEST_KNOWN_SPAN, MOST_WORDS
cdef uint32_t DIGIT, HAN, LETTER, SPACED

cdef class SearchReader(Reader):
    @cython.locals(word=Offset, start=Offset, end=Offset, has_elements=bint, is_unknown=bint,
                   is_loose=bint, was_loose=bint)
    cdef int collect(self, list results) except -1
    cdef Offset element_end(self, Offset start, Offset end) noexcept
    cdef int add_elements(self, Offset start, Offset end, bint every_one, list results) except -1
    @cython.locals(length=Offset, inner=Offset)
    cdef int add_inner_words(self, Offset start, Offset end, list results) except -1
    cdef bint is_listed(self, Offset start, Offset end) noexcept
    @cython.locals(length=Offset)
    cdef int _add_terms(self, Offset last, list results) except -1
    cdef bint _lists_in_word(self, Offset start, Offset end) noexcept
    cdef bint _has_whole_elements(self, Offset start, Offset end) noexcept
    cdef bint _parts_a_word(self, Offset cut) noexcept
    cdef bint _ends_name(self, Offset word) noexcept
    cdef term(self, Offset start, Offset end)

cdef class SpanReader(SearchReader):
    cdef term(self, Offset start, Offset end)

cdef class KnownSpanReader(SpanReader):
    @cython.locals(limit=Offset, start=Offset, end=Offset)
    cdef int collect(self, list results) except -1

cdef class QueryReader(SearchReader):
    @cython.locals(word=Offset, start=Offset, end=Offset)
    cdef int collect(self, list results) except -1
    @cython.locals(stop=Offset)
    cdef int _add_parts(self, Offset start, Offset end, list results) except -1
