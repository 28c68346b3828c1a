cimport cython

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.engine.results cimport TagReader
from hmm_tagger.formats.word_printer cimport WordPrinter

cdef class LineReader(TagReader):
    cdef str all_tags
    cdef int[::1] tag_starts
    cdef Offset longest_tag

    @cython.locals(printer=WordPrinter)
    cdef list collect(self)
    @cython.locals(word=Offset, start=Offset, position=Offset, shift=Offset, tag=Offset,
                   is_further=bint)
    cdef void _print(self, WordPrinter printer, Offset end) noexcept nogil
