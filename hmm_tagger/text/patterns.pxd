cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

cdef uint32_t ATTACHED, CLOSING, DIGIT, LOWER, NEWLINE, OPENING, SPACE, SPACED, WIDE

@cython.locals(code=uint32_t)
cdef uint32_t code_at(Text text, Offset position, Offset end) noexcept nogil
cdef bint has(Text text, Offset position, Offset end, uint32_t traits) noexcept nogil
cdef Offset run_end(Text text, Offset start, Offset end, uint32_t traits) noexcept nogil
cdef Offset blanks_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset cluster_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset cluster_start(Text text, Offset end) noexcept nogil
cdef Offset repeat_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset group_end(Text text, Offset start, Offset end, uint32_t separator) noexcept nogil
cdef Offset groups_end(Text text, Offset start, Offset end, uint32_t separator) noexcept nogil
@cython.locals(is_date=bint)
cdef Offset date_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset decimal_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset number_end(Text text, Offset start, Offset end) noexcept nogil
cdef Offset latin_end(Text text, Offset start, Offset end) noexcept nogil
cdef bint _is_joiner(Text text, Offset position) noexcept nogil
@cython.locals(position=Offset, is_vowel=bint)
cdef bint is_clipped(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(is_one_letter=bint)
cdef Offset signs_end(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(depth=Offset, barred=uint32_t)
cdef Offset url_end(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(is_delimiter=bint)
cdef bint _is_url_character(uint32_t code, uint32_t traits) noexcept nogil
cdef bint _is_url_punctuation(uint32_t code) noexcept nogil
cdef Offset mailbox_end(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(dotted=bint)
cdef Offset domain_end(Text text, Offset start, Offset end) noexcept nogil
