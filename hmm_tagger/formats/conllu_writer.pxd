cimport cython

from hmm_tagger.document cimport Token

@cython.final
cdef class RowFiller:
    cdef Py_ssize_t tag, xpos, features, relation, misc, lemma
    cdef bint replaces_lemmas, is_universal
    cdef frozenset usual_tags

    @cython.locals(index=Py_ssize_t, word=Token)
    cpdef void fill(self, list rows, words)
    @cython.locals(tag=str, user_tag=str)
    cdef void _fill_row(self, list cells, Token word)

@cython.locals(token=Token, word=Token, end=Py_ssize_t, is_glued=bint)
cdef tuple _blank_sentence(tokens, str text)
cdef list _row(number, str form, str misc)
cdef str _on_one_line(str text)
