cimport cython

cdef bint _is_gap(list cells) except -1
@cython.locals(cells=list)
cdef list _column(record, column)
@cython.locals(number=Py_ssize_t, cells=list)
cdef void _fill(list rows, Py_ssize_t place, list column, bint keeps_given)
