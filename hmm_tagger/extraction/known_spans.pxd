cimport cython

from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.text.units cimport may_cut

cdef const Offset LONGEST_KNOWN_SPAN

cdef class KnownSpanReader(Reader):
    @cython.locals(start=Offset, end=Offset, limit=Offset, first=Offset, stop=Offset)
    cdef list collect(self)
    @cython.locals(inside=Offset)
    cdef bint _has_whole_parts(self, Offset start, Offset end) noexcept
