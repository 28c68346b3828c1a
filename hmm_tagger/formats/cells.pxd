cimport cython

ctypedef Py_ssize_t Size

cpdef list column_of(list rows, column)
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

    @cython.locals(place=Size, line=str, cells=list)
    cpdef Size add(self, list lines, Size first, Size start, dict rows) except -1

@cython.locals(position=Size)
cdef bint _is_numeral(str text, Size number) except -1
