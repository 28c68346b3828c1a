cimport cython

from hmm_tagger.document cimport Token
from hmm_tagger.engine.reader cimport Offset, Reader
from hmm_tagger.engine.stage cimport Stage
from hmm_tagger.tagging.decoder cimport TagDecoder

cdef extern from "Python.h":
    void untrack "PyObject_GC_UnTrack"(object container)

cdef class CutReader(Reader):
    @cython.locals(word=Offset, position=Offset, count=Offset, start=Offset, end=Offset)
    cdef list collect(self)

cdef class SentenceReader(Reader):
    @cython.locals(first=Offset, texts=list, sentences=list)
    cdef list collect(self)

cdef class SentenceTextReader(Reader):
    @cython.locals(first=Offset)
    cdef list collect(self)

cdef class TagReader(Reader):
    cdef readonly TagDecoder decoder

    cdef str tag_of(self, Offset word)
    @cython.locals(position=Offset, tags=list)
    cdef list collect_given(self, given)

cdef class PairReader(TagReader):
    @cython.locals(position=Offset, sentence=list, pairs=list)
    cdef list collect_given(self, given)

cdef class TokenReader(Reader):
    cdef Offset sentence

    @cython.locals(position=Offset, word=Offset, sentence=Offset, tokens=list)
    cdef list collect(self)
    @cython.locals(sentence=Offset, tokens=list)
    cdef list collect_given(self, given)
    @cython.locals(stage=Stage)
    cdef list _described(self, list tokens)

@cython.locals(token=Token)
cdef Token _bare_token(str text, Offset start, Offset end, Offset sentence)
