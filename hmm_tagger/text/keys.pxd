cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.base.index cimport extend
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef uint32_t HAN
cdef uint64_t MASK_64
cdef const uint64_t[::1] POWERS

@cython.locals(key=uint64_t, position=Py_ssize_t)
cpdef uint64_t key_of(Text text, Py_ssize_t start, Py_ssize_t end, bint lowered) noexcept nogil

@cython.locals(word=Py_ssize_t)
cpdef void read_keys(Text text, Words words, bint lowered, uint64_t[::1] keys) noexcept nogil

@cython.locals(key=uint64_t, position=Py_ssize_t)
cpdef uint64_t typed_key_of(Text text, Py_ssize_t start, Py_ssize_t end) noexcept nogil

@cython.locals(text=Text, keys=uint64_t[::1], number=Py_ssize_t, buffer=object)
cpdef keys_of(list words)

@cython.locals(text=Text, end=Py_ssize_t)
cpdef prefix_keys_of(list words)
