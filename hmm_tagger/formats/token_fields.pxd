cimport cython

from hmm_tagger.document cimport Token

@cython.final
cdef class CellMaker:
    cdef dict known

    @cython.locals(token=Token)
    cpdef list column(self, str name, tokens, Py_ssize_t offset, Py_ssize_t sentence)
    cdef str _cell(self, value)

@cython.locals(token=Token, fields=dict)
cpdef list objects_of(tokens, bint has_tags, bint has_lemmas, Py_ssize_t offset, Py_ssize_t sentence)
@cython.locals(fields=dict)
cpdef list values_in(list objects, str key)
@cython.locals(place=Py_ssize_t, fields=dict)
cpdef list own_spans(list objects, str text, list words)
