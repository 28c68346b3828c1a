cimport cython

from hmm_tagger.document cimport Token

@cython.locals(token=Token, host=Token, joined=list, end=Py_ssize_t)
cpdef with_clitics_joined(tokens, frozenset clitics)
cpdef tuple clitic_key(str word, str tag)
