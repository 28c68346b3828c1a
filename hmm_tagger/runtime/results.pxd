cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.runtime.workspace cimport Workspace
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef int CONFIDENCE, TAG

cdef class Reader:
    cdef Workspace workspace
    cdef Words words
    cdef str string
    cdef int steps
    cdef Offset base, offset, first, end, name

    cdef void start(self, Workspace workspace, int steps) noexcept
    cdef int read(self, str string, Offset base, Offset offset, list results) except -1
    cdef int collect(self, list results) except -1
    cdef str between(self, Offset start, Offset end)

cdef class CutReader(Reader):
    @cython.locals(word=Offset, position=Offset)
    cdef int collect(self, list results) except -1

cdef class SentenceReader(Reader):
    @cython.locals(word=Offset, sentence=list)
    cdef int collect(self, list results) except -1

cdef class TokenReader(Reader):
    @cython.locals(word=Offset, sentence=Offset, token=Token, is_expanded=bint)
    cdef int collect(self, list results) except -1
    @cython.locals(token=Token)
    cdef Token token(self, Offset word, str text, Offset start, Offset end, Offset sentence)
    @cython.locals(whole=Token)
    cdef int _add_part(self, Offset word, Token part, list results) except -1
