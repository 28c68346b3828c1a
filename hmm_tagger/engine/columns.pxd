cimport cython

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.engine.results cimport TagReader
from hmm_tagger.morphology.lemmatizer cimport Lemmatizer

@cython.locals(cells="long long[::1]", index=Offset)
cdef _packed(list values)

cdef class ColumnReader(TagReader):
    cdef Lemmatizer lemmatizer
    cdef Offset sentence

    @cython.locals(columns=dict, texts=list, tags=list, starts=list, ends=list, sentences=list,
                   confidences=list, done=Offset, sentence=Offset, shift=Offset, word=Offset)
    cdef list collect(self)
