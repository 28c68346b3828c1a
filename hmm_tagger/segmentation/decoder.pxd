cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.index cimport Index, extend
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef int ALONE, BASE_ZERO, BYTE, ROW_SCALE, WHITESPACE
cdef int64_t FORBIDDEN
cdef uint32_t BOUNDARY, LETTER
cdef uint64_t UNKNOWN_KEY

@cython.final
cdef class CutDecoder:
    cdef Index table
    cdef Text text
    cdef readonly Units units
    cdef uint64_t[::1] rows, trigrams
    cdef int[::1] bases, places
    cdef readonly uint8_t[::1] cuts, bound

    @cython.locals(unit=Py_ssize_t, start=int)
    cdef int split(self, Words words) except -1 nogil
    @cython.locals(unit=Py_ssize_t, first=uint32_t, second=uint32_t)
    cpdef int load_rows(self) except -1 nogil
    cdef uint32_t _symbol(self, Py_ssize_t unit) noexcept nogil
    @cython.locals(missed=int64_t)
    cdef void _read_row(self, Py_ssize_t unit) noexcept nogil
    @cython.locals(unit=Py_ssize_t, stands_alone=bint)
    cdef void _bind(self) noexcept nogil
    @cython.locals(is_known=bint)
    cdef bint _read_unigram(self, Py_ssize_t unit) noexcept nogil
    @cython.locals(unit=Py_ssize_t, state=int, join_join=int64_t, join_cut=int64_t,
                   cut_join=int64_t, cut_cut=int64_t)
    cdef void _viterbi(self) noexcept nogil
    cpdef double cost(self, Py_ssize_t unit, int case) noexcept nogil
    @cython.locals(unit=Py_ssize_t, found=int, imposed=int, steps=int64_t, cut=int)
    cdef double regret(self, Py_ssize_t first, Py_ssize_t last, bint as_one_word) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef int64_t _byte(uint64_t row, int case) noexcept nogil
cdef int64_t _best(int64_t after_join, int64_t after_cut, uint64_t row, int state) noexcept nogil
