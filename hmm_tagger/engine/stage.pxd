cimport cython

from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

@cython.final
cdef class Plan:
    cdef readonly tuple stages
    cdef readonly object reader
    cdef readonly bint paragraphs, by_posterior, confidence

cdef class Stage:
    cdef Text text
    cdef Words words

    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil
    cdef list describe(self, list tokens, Py_ssize_t first, Plan plan)
