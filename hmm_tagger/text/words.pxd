cimport cython
from libc.stdint cimport uint8_t

@cython.final
cdef class Words:
    cdef readonly Py_ssize_t count
    cdef readonly int[::1] starts, ends
    cdef readonly uint8_t[::1] opens
    cdef Py_ssize_t capacity

    cpdef void reserve(self, Py_ssize_t size)
    cdef void clear(self) noexcept nogil
    cpdef void add(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
