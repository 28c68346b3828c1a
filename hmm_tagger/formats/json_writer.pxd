cimport cython

from hmm_tagger.document cimport Token

@cython.locals(token=Token, fields=dict)
cdef list _objects_of(tokens, bint has_tags, bint has_lemmas, Py_ssize_t offset, Py_ssize_t sentence)
