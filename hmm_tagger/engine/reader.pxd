cimport cython

from hmm_tagger.engine.stage cimport Plan
from hmm_tagger.engine.strings cimport Strings
from hmm_tagger.lexicon.lookup cimport Lexicon
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef class Reader:
    cdef readonly Text text
    cdef readonly Words words, written
    cdef readonly Lexicon lexicon
    cdef readonly tuple tag_names
    cdef Strings strings
    cdef list stages
    cdef Plan plan
    cdef Words spans, moved, moved_spans
    cdef object request
    cdef str string
    cdef Offset document, base, offset, start, stop, first, end

    cdef list collect(self)
    cdef list collect_given(self, given)
    cdef list word_strings(self)
    @cython.locals(spans=Words)
    cdef list span_strings(self)
    @cython.locals(spans=Words, shift=Offset, span=Offset)
    cdef list with_offsets(self, list strings)
    cdef Words written_spans(self)
    cdef int begin(self) except -1
    @cython.locals(end=Offset, results=list)
    cdef list read(self, str string, Offset base, Offset offset)
    cdef list read_given(self, given, Offset count)
