cimport cython

cdef bint _is_gap(list cells) except -1
@cython.locals(cells=list)
cdef list _cells_in(record, column)
