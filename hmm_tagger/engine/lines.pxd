cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.engine.results cimport TagReader

cdef const uint32_t BLANK, LINE_FEED, NO_BREAK_SPACE, PLUS
cdef uint32_t SPACE

cdef class LineReader(TagReader):
    cdef const uint32_t[::1] source, suffixes
    cdef uint32_t[::1] output
    cdef int[::1] suffix_starts
    cdef Py_ssize_t length, longest_suffix

    cdef list collect(self)
    @cython.locals(position=Py_ssize_t, word=Py_ssize_t, inside=Py_ssize_t, is_space=bint)
    cdef void _write_words(self) noexcept nogil
    @cython.locals(position=Py_ssize_t)
    cdef bint _write_line_ends(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(position=Py_ssize_t)
    cdef void _write_tag(self, Py_ssize_t word, int skipped) noexcept nogil
    cdef void _put(self, uint32_t code) noexcept nogil
