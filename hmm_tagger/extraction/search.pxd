cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.extraction.listing cimport Listing
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.lexicon.names cimport NameFinder
from hmm_tagger.text.units cimport may_cut

cdef const int LONGEST_KNOWN_SPAN
cdef int LONGEST_INNER_WORD
cdef uint32_t DIGIT, HAN, LETTER, SPACED

cdef class TermReader(Reader):
    cdef NameFinder names
    cdef Joiner joiner
    cdef Listing listing

    @cython.locals(span=Offset, texts=list)
    cdef list placed_spans(self)
    @cython.locals(word=Offset, start=Offset, end=Offset, has_parts=bint, is_doubtful=bint,
                   is_unknown=bint, was_unknown=bint, is_lone=bint, was_lone=bint)
    cdef int find_index_terms(self) except -1
    @cython.locals(word=Offset, start=Offset, end=Offset)
    cdef int find_query_terms(self) except -1
    @cython.locals(start=Offset, end=Offset, limit=Offset)
    cdef int find_listed(self) except -1
    @cython.locals(are_han=bint)
    cdef bint _is_plain(self, Offset start, Offset end) noexcept
    cdef bint _lists_pair(self, Offset start) noexcept
    cdef Offset _element_end(self, Offset start, Offset end) noexcept
    cdef int _add_elements(self, Offset start, Offset end, bint every_one) except -1
    @cython.locals(length=Offset, inner=Offset)
    cdef int _add_inner_words(self, Offset start, Offset end) except -1
    @cython.locals(ends_name=bint, lengths=int, length=int)
    cdef int _add_runs(self, Offset last) except -1
    @cython.locals(stop=Offset)
    cdef int _add_longest_parts(self, Offset start, Offset end) except -1
    cdef bint _lists_in_word(self, Offset start, Offset end) noexcept
    cdef bint _is_listed(self, Offset start, Offset end) noexcept
    cdef bint _has_whole_elements(self, Offset start, Offset end) noexcept
    cdef bint _parts_a_word(self, Offset cut) noexcept

cdef class SearchReader(TermReader):
    cdef list collect(self)

cdef class SpanReader(TermReader):
    cdef list collect(self)

cdef class KnownSpanReader(TermReader):
    cdef list collect(self)

cdef class QueryReader(TermReader):
    cdef list collect(self)
