cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.index cimport extend, fingerprint_of
from hmm_tagger.text.text cimport Text

cdef uint32_t PADDING

cpdef uint64_t lower_key_of(Text text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cpdef uint64_t key_of(Text text, Py_ssize_t start, Py_ssize_t end) noexcept nogil

@cython.locals(text=Text, keys=uint64_t[::1], number=Py_ssize_t, buffer=object)
cpdef keys_of(list words)

@cython.locals(text=Text, keys=uint64_t[::1], key=uint64_t, count=Py_ssize_t, buffer=object)
cpdef prefix_keys_of(list words)
