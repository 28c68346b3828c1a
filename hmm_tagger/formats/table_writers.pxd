cimport cython

@cython.locals(
    index=Py_ssize_t, document=Py_ssize_t, sentence=Py_ssize_t,
    last_document=Py_ssize_t, last_sentence=Py_ssize_t,
)
cdef list _sentence_numbers(documents, sentences, Py_ssize_t count)
