cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.base.sieve cimport Sieve
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef int MOST_WORDS
cdef uint32_t DIGIT, LETTER

@cython.final
cdef class Joiner:
    cdef Index terms, user_words
    cdef Sieve openings
    cdef Text text
    cdef Words words
    cdef Py_ssize_t run_count
    cdef int[::1] tag_ids, tags, firsts, is_promising
    cdef uint16_t[::1] lengths_from, lengths_to
    cdef uint64_t[::1] keys
    cdef int64_t[::1] found

    @cython.locals(word=Py_ssize_t, count=Py_ssize_t, run=Py_ssize_t, length=int)
    cdef int find(self) except -1 nogil
    @cython.locals(word=Py_ssize_t, kept=Py_ssize_t, length=int)
    cdef void join(self, int[::1] fixed_tags) noexcept nogil
    cdef bint _is_wordy(self, Py_ssize_t word) noexcept nogil
    @cython.locals(kept=Py_ssize_t, run=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
    cdef void _lengthen(self, int length) noexcept nogil
    @cython.locals(kept=Py_ssize_t, run=Py_ssize_t)
    cdef void _keep_promising(self, int length) noexcept nogil
    cdef void _mark(self, Py_ssize_t first, int length, int tag) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
