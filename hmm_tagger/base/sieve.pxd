cimport cython
from libc.stdint cimport uint8_t, uint64_t

@cython.final
cdef class Sieve:
    cdef const uint8_t[::1] bits
    cdef int shift

    @cython.locals(position=uint64_t)
    cpdef int passes(self, uint64_t key) noexcept nogil
    @cython.locals(item=Py_ssize_t)
    cdef void test_all(self, const uint64_t[::1] keys, int[::1] results, Py_ssize_t count) noexcept nogil

@cython.locals(buffer=object, bits=uint8_t[::1], item=Py_ssize_t, position=uint64_t)
cpdef sieve_bits(const uint64_t[::1] keys, int hash_bits)
