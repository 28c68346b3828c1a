cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, Probes
from hmm_tagger.segmentation.unknown_words cimport UnknownWords
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef const int BLOCK, BYTE, LONG_END, MARGIN
cdef const int64_t FORBIDDEN

cdef extern from *:  # macros from setup.py
    const int LATIN, BASE_ZERO, ROW_SCALE, WHITESPACE
    const uint32_t BOUNDARY, LETTER
    const uint64_t GOLDEN_RATIO, MASK_64, UNKNOWN_KEY

@cython.final
cdef class CutDecoder:
    cdef Index unigrams, bigrams, trigrams
    cdef readonly Text text
    cdef readonly Units units
    cdef UnknownWords unknown
    cdef Probes probes
    cdef uint64_t[::1] rows
    cdef int[::1] bases, rowless, long_ends
    cdef uint16_t[::1] earlier_cuts
    cdef readonly uint16_t[::1] cuts, bound

    @cython.locals(unit=Py_ssize_t, start=int, count=Py_ssize_t, word=Py_ssize_t)
    cdef int split(self, Words words) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cpdef int decode(self) except -1 nogil
    @cython.locals(count=Py_ssize_t, unit=Py_ssize_t, block=Py_ssize_t, size=Py_ssize_t)
    cpdef int load_rows(self) except -1 nogil
    @cython.locals(item=Py_ssize_t, first=uint32_t, second=uint32_t, bigram=uint64_t)
    cdef void _look_up_histories(self, Py_ssize_t start, Py_ssize_t size) noexcept nogil
    @cython.locals(count=Py_ssize_t, item=Py_ssize_t, unit=Py_ssize_t, longest=Py_ssize_t)
    cdef Py_ssize_t _keep_longest(self, Py_ssize_t start, Py_ssize_t size) noexcept nogil
    @cython.locals(item=Py_ssize_t)
    cdef void _read_unigrams(self, Py_ssize_t count) noexcept nogil
    cdef void _keep(self, Py_ssize_t unit, Py_ssize_t item) noexcept nogil
    cdef void _read_unknown(self, Py_ssize_t unit) noexcept nogil
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, unit=Py_ssize_t, is_revised=bint, _=int)
    cdef void _look_again(self, Py_ssize_t word) noexcept nogil
    @cython.locals(unit=Py_ssize_t, state=int, join_join=int64_t, join_cut=int64_t,
                   cut_join=int64_t, cut_cut=int64_t)
    cdef Py_ssize_t _viterbi(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    @cython.locals(unit=Py_ssize_t, count=Py_ssize_t, state=int, case=int)
    cdef Py_ssize_t _trace_back(self, Py_ssize_t first, Py_ssize_t last) noexcept nogil
    cdef int _state_after(self, Py_ssize_t unit) noexcept nogil
    cpdef double cost(self, Py_ssize_t unit, int case) noexcept nogil
    @cython.locals(unit=Py_ssize_t, found=int, imposed=int, steps=int64_t, cut=int)
    cdef double extra_cost(self, Py_ssize_t first, Py_ssize_t last, bint as_one_word) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef uint64_t _longer_key(uint64_t key, uint64_t earlier) noexcept nogil
cdef int64_t _byte(uint64_t row, int case) noexcept nogil
@cython.locals(case=int, added=uint64_t)
cdef uint64_t _with_dearer_joins(uint64_t row, int steps) noexcept nogil
cdef int64_t _best(int64_t after_join, int64_t after_cut, uint64_t row, int state) noexcept nogil
