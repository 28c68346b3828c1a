cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.extraction.atoms cimport Atoms
from hmm_tagger.extraction.listing cimport DocumentListing, Listing
from hmm_tagger.text.units cimport may_cut
from hmm_tagger.text.words cimport Words

cdef const Offset BLOCK, LENGTH_BITS, LONGEST_KNOWN_SPAN

cdef extern from *:  # macros from setup.py
    const uint32_t LETTER

cdef class TermReader(Reader):
    cdef Atoms atoms

    @cython.locals(span=Offset, terms=list, spelling=str, irregulars="int[::1]")
    cdef list terms(self)

cdef class IndexReader(TermReader):
    cdef DocumentListing listing
    cdef Words long_spans

    @cython.locals(word=Offset, first=Offset, runs=int)
    cdef list collect(self)
    @cython.locals(reach=Offset)
    cdef inline int _mark_word(self, Offset start, Offset end) except -1
    @cython.locals(stop=Offset, reach=Offset)
    cdef inline Offset _mark_atoms(self, Offset start, Offset end, Offset limit) except -1
    @cython.locals(bit=uint64_t, last=Offset)
    cdef inline int _mark(self, Offset start, Offset end) except -1
    @cython.locals(done=Offset, limit=Offset, waiting=Offset, stop=Offset, has_long=bint)
    cdef inline int _add_marked(self) except -1
    @cython.locals(count=Offset, start=Offset, end=Offset, lengths=uint64_t)
    cdef inline void _add_block(self, Offset after, Offset last) noexcept
    cdef inline Offset _offer(self, Offset count, Offset start, Offset end,
                              Offset is_wanted) noexcept

cdef class SpanReader(IndexReader):
    cdef list collect(self)

cdef class KnownSpanReader(Reader):
    @cython.locals(start=Offset, end=Offset)
    cdef list collect(self)
    @cython.locals(inside=Offset)
    cdef bint _has_whole_parts(self, Offset start, Offset end) noexcept

cdef class QueryReader(TermReader):
    cdef Listing listing
    cdef Offset word

    @cython.locals(start=Offset, end=Offset, limit=Offset)
    cdef list collect(self)
    cdef int _add_run(self, Offset start, Offset end) except -1
    @cython.locals(end=Offset)
    cdef Offset _add_longest(self, Offset start, Offset limit) except -1
    @cython.locals(stop=Offset)
    cdef int _add_listed(self, Offset start, Offset end) except -1
    @cython.locals(middle=Offset)
    cdef Offset _first_part(self, Offset start, Offset end) noexcept
