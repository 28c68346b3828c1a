cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.index cimport Index, extend
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef int MOST_WORDS, OPENING_BITS
cdef uint32_t DIGIT, LETTER, PADDING

@cython.final
cdef class Joiner:
    cdef Index terms, user_words
    cdef bint has_user_words
    cdef Text text
    cdef Words words
    cdef int[::1] tag_ids, tags, firsts
    cdef uint8_t[::1] lengths
    cdef const uint8_t[::1] openings
    cdef uint64_t[::1] keys
    cdef int64_t[::1] found

    @cython.locals(word=Py_ssize_t, run=Py_ssize_t, length=int)
    cdef int find(self) except -1 nogil
    @cython.locals(word=Py_ssize_t, kept=Py_ssize_t, length=int)
    cdef void join(self, int[::1] fixed_tags) noexcept nogil
    @cython.locals(kept=Py_ssize_t, run=Py_ssize_t, last=Py_ssize_t, position=Py_ssize_t, is_glued=bint)
    cdef Py_ssize_t _lengthen(self, Py_ssize_t count, int length) noexcept nogil
    @cython.locals(kept=Py_ssize_t, run=Py_ssize_t, key=uint64_t, place=uint64_t, may_open=int)
    cdef Py_ssize_t _promising(self, Py_ssize_t count) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
