cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

cdef uint32_t CLOSING, DIGIT, LOWER, OPENING, SPACED, WIDE

cdef Offset group_end(Text text, Offset start, uint32_t separator) noexcept nogil
cdef Offset groups_end(Text text, Offset start, uint32_t separator) noexcept nogil
@cython.locals(is_date=bint)
cdef Offset date_end(Text text, Offset start) noexcept nogil
cdef Offset decimal_end(Text text, Offset start) noexcept nogil
cdef bint _is_time(Text text, Offset start, Offset colon) noexcept nogil
@cython.locals(has_group=bint)
cdef bint _parts_thousands(Text text, Offset start, Offset comma) noexcept nogil
@cython.locals(start=Offset)
cdef bint is_in_number(Text text, Offset position) noexcept nogil
cdef Offset number_end(Text text, Offset start) noexcept nogil
cdef Offset latin_end(Text text, Offset start) noexcept nogil
cdef bint _is_joiner(Text text, Offset position) noexcept nogil
@cython.locals(position=Offset, is_vowel=bint)
cdef bint is_clipped(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(is_one_letter=bint)
cdef Offset signs_end(Text text, Offset start) noexcept nogil
@cython.locals(depth=Offset, barred=uint32_t)
cdef Offset url_end(Text text, Offset start) noexcept nogil
@cython.locals(is_delimiter=bint)
cdef bint _is_url_character(uint32_t code, uint32_t traits) noexcept nogil
cdef bint _is_url_punctuation(uint32_t code) noexcept nogil
cdef Offset mailbox_end(Text text, Offset start) noexcept nogil
@cython.locals(dotted=bint)
cdef Offset domain_end(Text text, Offset start) noexcept nogil
