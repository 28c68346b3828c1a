cimport cython

@cython.final
cdef class Token:
    cdef readonly str text, tag
    cdef readonly Py_ssize_t start, end, sentence
    cdef readonly object confidence
    cdef readonly str features
    cdef readonly tuple words
    cdef object lemma_source

cdef bint _is_blank(text) except -1
