cimport cython

from hmm_tagger.document cimport Token

@cython.locals(
    index=Py_ssize_t, document=Py_ssize_t, sentence=Py_ssize_t,
    last_document=Py_ssize_t, last_sentence=Py_ssize_t,
)
cpdef list sentence_numbers(documents, sentences, Py_ssize_t count)
@cython.locals(token=Token, fields=dict)
cpdef list objects_of(tokens, bint has_tags, bint has_lemmas, Py_ssize_t offset, Py_ssize_t sentence)
@cython.locals(fields=dict)
cpdef list values_in(list objects, str key)
@cython.locals(index=Py_ssize_t, fields=dict)
cpdef list own_spans(list objects, str text, list words)
