cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.engine.results cimport TagReader

ctypedef Py_ssize_t Offset

cdef uint32_t ATTACHED, DIGIT, HAN, LETTER
cdef const int CHINESE, NUMBER, LATIN, MARK, USER_WORD
cdef str RUNNING_MARKS
cdef dict PARTICLE_FLAGS
cdef object FLAGS, new_object, pair

cdef class WordReader(TagReader):
    cdef list collect(self)
    @cython.locals(length=Offset)
    cdef list piece_strings(self)
    @cython.locals(word=Offset, start=Offset, position=Offset)
    cdef int find_pieces(self) except -1
    cdef int add(self, Offset start, Offset end, int kind, Offset word) except -1
    @cython.locals(stop=Offset)
    cdef int _add_spaces(self, Offset start, Offset end) except -1
    @cython.locals(stop=Offset, kind=int, is_numeric=bint, has_point=bint)
    cdef int _add_pieces(self, Offset start, Offset end, Offset word) except -1
    @cython.locals(character=Py_UCS4, previous=Py_UCS4, has_decimals=bint)
    cdef bint _continues(self, Offset start, Offset position, Offset end, bint has_point) noexcept
    @cython.locals(position=Offset, has_chinese=bint)
    cdef bint _is_chinese_word(self, Offset start, Offset end) noexcept
    @cython.locals(cut=Offset, start=Offset, end=Offset)
    cdef bint _runs_on(self, Offset word) noexcept
    cdef int _kind(self, Offset position) noexcept
    cdef Py_UCS4 _at(self, Offset position) noexcept

cdef class PairReader(WordReader):
    cdef list flags

    cdef list collect(self)
    @cython.locals(label=int)
    cdef int add(self, Offset start, Offset end, int kind, Offset word) except -1

@cython.locals(flag=str)
cpdef str flag_of(str word, str tag)
