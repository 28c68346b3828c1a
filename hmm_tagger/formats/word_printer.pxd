cimport cython
from libc.stdint cimport uint32_t

ctypedef Py_ssize_t Offset

cdef extern from "Python.h":
    bint is_space "Py_UNICODE_ISSPACE"(uint32_t code) noexcept nogil

cdef const uint32_t BLANK, LAST_SPACE, LINE_FEED, NO_BREAK_SPACE, PLUS, SLASH

@cython.final
cdef class WordPrinter:
    cdef const uint32_t[::1] source
    cdef uint32_t[::1] output
    cdef object buffer
    cdef Offset length
    cdef bint is_in_line

    cdef void word(self, Offset start, Offset end) noexcept nogil
    cdef void tag(self, Offset start, Offset end, bint is_further) noexcept nogil
    @cython.locals(position=Offset)
    cdef void line_ends(self, Offset start, Offset end) noexcept nogil
    cdef str printed(self)
    @cython.locals(position=Offset, shift=Offset, code=uint32_t, is_gap=bint)
    cdef void _copy(self, Offset start, Offset end) noexcept nogil
    cdef void _put(self, uint32_t code) noexcept nogil

@cython.locals(items=list, printer=WordPrinter, number=Offset, start=Offset, end=Offset)
cpdef str join_words(words, tags=*)
