cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.engine.workspace cimport Workspace
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef int CONFIDENCE, TAG

cdef class Reader:
    cdef Workspace workspace
    cdef Words words, spans
    cdef str string
    cdef int steps
    cdef Offset base, offset, first, end

    cdef void start(self, Workspace workspace, int steps) noexcept
    @cython.locals(end=Offset)
    cdef list read(self, str string, Offset base, Offset offset)
    cdef list collect(self)
    cdef list word_strings(self)
    cdef list span_strings(self)

cdef class CutReader(Reader):
    @cython.locals(word=Offset, position=Offset, count=Offset, start=Offset, end=Offset)
    cdef list collect(self)

cdef class SentenceReader(Reader):
    @cython.locals(first=Offset, texts=list, sentences=list)
    cdef list collect(self)

cdef class TokenReader(Reader):
    cdef Offset sentence

    @cython.locals(word=Offset, sentence=Offset, token=Token, tokens=list, is_expanded=bint)
    cdef list collect(self)
    @cython.locals(token=Token)
    cdef Token token(self, Offset word, str text, Offset start, Offset end, Offset sentence)
    @cython.locals(whole=Token)
    cdef int _add_part(self, Offset word, Token part, list tokens) except -1
