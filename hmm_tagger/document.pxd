cimport cython

@cython.final
cdef class Token:
    cdef readonly str text, tag
    cdef readonly Py_ssize_t start, end, sentence
    cdef readonly object confidence
    cdef readonly str features
    cdef readonly tuple words
    cdef object lemma_source

@cython.locals(token=Token, number=Py_ssize_t, sentence=list)
cpdef list sentences_of(tokens)
@cython.locals(spaced=str, plain=str, start=Py_ssize_t, end=Py_ssize_t)
cpdef list spans_in(text, words)
@cython.locals(start=Py_ssize_t)
cdef list _spans_when_joined(words)
cdef bint _is_blank(text) except -1
