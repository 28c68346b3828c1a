cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hmm_tagger.text.text cimport Text

cdef Py_ssize_t OPENING_LENGTH
cdef uint32_t ATTACHED, PADDING
cdef uint64_t GOLDEN_RATIO, MASK

@cython.final
cdef class Sieve:
    cdef const uint8_t[::1] bits
    cdef int shift

    @cython.locals(place=uint64_t, bit=int)
    cpdef int passes(self, uint64_t key) noexcept nogil
    @cython.locals(item=Py_ssize_t)
    cdef void test_all(self, const uint64_t[::1] keys, int[::1] results, Py_ssize_t count) noexcept nogil
    @cython.locals(count=Py_ssize_t, start=Py_ssize_t, ahead=Py_ssize_t, position=Py_ssize_t,
                   key=uint64_t, may_open=int, is_doubtful=int)
    cdef Py_ssize_t find_openings(self, Text text, int[::1] starts) noexcept nogil

@cython.locals(buffer=object, bits=uint8_t[::1], item=Py_ssize_t, place=uint64_t)
cpdef sieve_bits(const uint64_t[::1] keys, int place_bits)

@cython.locals(word=str, key=uint64_t)
cpdef Sieve openings_of(list folded_words)

cdef uint64_t _extend(uint64_t key, uint64_t code) noexcept nogil
