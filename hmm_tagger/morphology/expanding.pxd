cimport cython
from libc.stdint cimport int64_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.tagging.decoder cimport TagDecoder
from hmm_tagger.text.keys cimport read_keys
from hmm_tagger.text.words cimport Words

cdef const int CONTEXT, WHOLE

@cython.final
cdef class Expander:
    cdef Index index
    cdef tuple names
    cdef const uint64_t[::1] part_keys
    cdef const int[::1] first_parts
    cdef TagDecoder tagger
    cdef Words words
    cdef uint64_t[::1] keys
    cdef int64_t[::1] readings
    cdef int[::1] parts

    @cython.locals(count=Py_ssize_t, token=Py_ssize_t, word=Py_ssize_t, rank=int)
    cdef int expand(self) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cdef void look_up_parts(self, TagDecoder decoder) noexcept nogil
    cdef int _length(self, Py_ssize_t token) noexcept nogil
    cdef void _move(self, Py_ssize_t token, int rank, Py_ssize_t word) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t)
    cdef int _is_one_word(self, Py_ssize_t token) except -1 nogil
    @cython.locals(length=Py_ssize_t, token=Py_ssize_t, part=Py_ssize_t)
    cdef int64_t _cost(self, Py_ssize_t first, Py_ssize_t end, Py_ssize_t kept) except? -1 nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
