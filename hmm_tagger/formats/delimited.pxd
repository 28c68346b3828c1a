cimport cython

cpdef list plain_cells(str line, str delimiter)
@cython.locals(lines=list, line=str)
cpdef str printed(rows, str delimiter)
@cython.locals(line=str, gaps=Py_ssize_t, mark=Py_UCS4, character=Py_UCS4)
cdef str _as_it_is(row, str delimiter)
