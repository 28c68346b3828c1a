cimport cython

@cython.locals(lines=list, line=str)
cpdef str printed(rows, str delimiter)
@cython.locals(line=str, gaps=Py_ssize_t, mark=Py_UCS4, character=Py_UCS4)
cdef str _as_it_is(row, str delimiter)
