cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.runtime.workspace cimport Workspace
from hmm_tagger.text.units cimport may_cut
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef int CONFIDENCE, TAG, LONGEST_INNER_WORD

@cython.no_gc
cdef class Reader:
    cdef Workspace workspace
    cdef Words words
    cdef str string
    cdef int steps
    cdef Offset base, offset, first, end, name

    cdef void start(self, Workspace workspace, int steps) noexcept
    cdef int read(self, str string, Offset base, Offset offset, list results) except -1
    cdef int collect(self, list results) except -1
    @cython.final
    cdef str between(self, Offset start, Offset end)

cdef class CutReader(Reader):
    @cython.locals(word=Offset, position=Offset)
    cdef int collect(self, list results) except -1

cdef class SentenceReader(Reader):
    @cython.locals(word=Offset, sentence=list)
    cdef int collect(self, list results) except -1

cdef class TokenReader(Reader):
    @cython.locals(word=Offset, sentence=Offset, token=Token)
    cdef int collect(self, list results) except -1

cdef class SearchReader(Reader):
    @cython.locals(word=Offset, start=Offset, end=Offset, longest=Offset, length=Offset, inner=Offset)
    cdef int collect(self, list results) except -1
    cdef bint _has_cut(self, Offset start, Offset end) noexcept
    cdef bint _is_word(self, Offset start, Offset end) noexcept
    cdef bint _ends_name(self, Offset word) noexcept
    cdef term(self, Offset start, Offset end)

cdef class SpanReader(SearchReader):
    cdef term(self, Offset start, Offset end)
