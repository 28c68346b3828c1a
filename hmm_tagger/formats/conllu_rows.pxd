cimport cython

from hmm_tagger.document cimport Token

@cython.final
cdef class RowFiller:
    cdef Py_ssize_t tag, xpos, features, relation, misc, lemma
    cdef bint replaces_lemmas, is_universal
    cdef frozenset usual_tags

    @cython.locals(index=Py_ssize_t, token=Token)
    cpdef void fill_all(self, list rows, tokens)
    @cython.locals(token=Token, word=Token, number=Py_ssize_t, end=Py_ssize_t, is_glued=bint)
    cpdef str new_lines(self, tokens, str text)
    @cython.locals(tag=str, user_tag=str)
    cdef list _fill(self, list cells, Token token)

cdef list _row(str number, str form, str misc)
cpdef str on_one_line(str text)
