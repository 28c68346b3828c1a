cimport cython

ctypedef Py_ssize_t Size

cpdef list column_of(list rows, column)
@cython.locals(row=str, start=Size, end=Size)
cpdef list cells_in(list rows, Size column)
@cython.locals(row=str, start=Size, end=Size)
cpdef list are_blank(list rows, Size column)
@cython.locals(fields=dict)
cpdef list field_of(list objects, name)
@cython.locals(place=Size, cell=str)
cpdef list trimmed(list cells)
@cython.locals(place=Size)
cpdef list changes_in(list values)
@cython.locals(place=Size)
cpdef list true_spans(text, list words, list starts, list ends)

@cython.final
cdef class WordRows:
    cdef Size width, number, form

    @cython.locals(place=Size, line=str)
    cpdef Size add(self, list lines, Size start, list rows) except -1
    @cython.locals(width=Size, character=Py_UCS4, start=Size, end=Size)
    cdef bint _is_word(self, str line, Size number) except -1

@cython.locals(start=Size, end=Size, character=Py_UCS4)
cdef (Size, Size) _cell_at(str row, Size column) noexcept
cdef bint _is_numeral(str text, Size start, Size end, Size number) except -1
