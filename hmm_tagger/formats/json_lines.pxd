cimport cython

@cython.locals(fields=dict)
cpdef list values_in(list objects, str key)
@cython.locals(index=Py_ssize_t, fields=dict)
cdef list _own_spans(list objects, str text, list words)
