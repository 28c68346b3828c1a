cimport cython

@cython.final
@cython.no_gc
cdef class Token:
    cdef readonly str text, tag
    cdef readonly Py_ssize_t start, end, sentence
    cdef readonly object confidence

cdef bint _is_blank(text) except -1
