cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.text cimport Text

cdef const int LETTERS_PER_WORD

cdef extern from *:  # macros from setup.py
    const uint32_t HAN, LETTER, SCRIPT_MASK, SPACE, SPACED
    const int SCRIPT_SHIFT

@cython.locals(text=Text, position=Py_ssize_t, traits=uint32_t, script=int, is_address=bint)
cdef str _dominant_script(string)
