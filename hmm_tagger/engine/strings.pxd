cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.base.index cimport prefetch, prefetch_string
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef extern from "Python.h":
    uint32_t code_at "PyUnicode_READ_CHAR"(str string, Offset position) noexcept

cdef const int CODE_BITS, SLOT_BITS
cdef const Offset BLOCK, LONGEST_KEPT
cdef uint64_t GOLDEN_RATIO, MASK_64

@cython.final
cdef class Strings:
    cdef uint64_t[::1] keys, block_keys
    cdef list strings

    @cython.locals(strings=list, done=Offset, count=Offset, item=Offset, span=Offset)
    cdef list of(self, str source, Offset base, Words spans, Offset first, Offset end)
    @cython.locals(item=Offset, start=Offset, last=Offset, key=uint64_t)
    cdef int _fetch(self, str source, Offset base, Words spans, Offset first, Offset count) except -1

cdef Offset _slot(uint64_t key) noexcept
