cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units

ctypedef Py_ssize_t Offset

cdef const int EDGE_STEPS, LONGEST_PART, LONG_STEPS, SHORT_STEPS

cdef extern from *:  # macros from setup.py
    const uint32_t HAN

@cython.final
cdef class UnknownWords:
    cdef Index known
    cdef Text text
    cdef Units units
    cdef int[::1] firsts, lasts
    cdef uint8_t[::1] precedes_lone, reaches
    cdef uint64_t[::1] keys
    cdef int64_t[::1] found, parts

    @cython.locals(word=Offset, first=Offset, kept=Offset, following=Offset, asked=Offset,
                   part=Offset)
    cdef Offset find(
        self, const uint16_t[::1] cuts, const int[::1] long_ends, Offset count
    ) except -1 nogil
    @cython.locals(first=Offset, last=Offset, reach=Offset, ends=bint, starts=bint, is_long=bint)
    cdef int evidence(self, Offset word, Offset unit) noexcept nogil
    @cython.locals(start=Offset, end=Offset, limit=Offset)
    cdef Offset _ask(self, Offset first, Offset last, Offset count) noexcept nogil
    @cython.locals(start=Offset, end=Offset)
    cdef bint _is_held(self, Offset unit, Offset first, Offset last) noexcept nogil
    cdef bint _is_known(self, Offset first, Offset last) noexcept nogil
    cdef bint _is_han(self, Offset unit) noexcept nogil
    cdef uint64_t _key(self, Offset first, Offset last) noexcept nogil
    cdef int _grow(self, Offset count) except -1 with gil
