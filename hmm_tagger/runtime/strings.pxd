cimport cython
from libc.stdint cimport uint64_t

cdef int SLOT_BITS, CODE_BITS
cdef uint64_t SPREAD, MASK

@cython.final
cdef class Strings:
    cdef uint64_t[::1] keys
    cdef list strings

    @cython.locals(key=uint64_t, slot=Py_ssize_t)
    cdef str between(self, str string, Py_ssize_t start, Py_ssize_t end)
