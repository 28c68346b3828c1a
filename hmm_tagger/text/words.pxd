cimport cython
from libc.stdint cimport uint8_t

cdef const Py_ssize_t FIRST_CAPACITY

@cython.final
cdef class Words:
    cdef readonly Py_ssize_t count
    cdef readonly int[::1] starts, ends
    cdef readonly uint8_t[::1] opens
    cdef Py_ssize_t capacity

    cpdef void reserve(self, Py_ssize_t size)
    cdef int grow(self, Py_ssize_t size) except -1
    cdef void clear(self) noexcept nogil
    cpdef void add(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int append(self, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(word=Py_ssize_t)
    cdef void move_to(self, Words draft) noexcept nogil
    cdef Py_ssize_t sentence_start(self, Py_ssize_t word, Py_ssize_t reach) noexcept nogil
    @cython.locals(end=Py_ssize_t, limit=Py_ssize_t)
    cdef Py_ssize_t sentence_end(self, Py_ssize_t word, Py_ssize_t reach) noexcept nogil
