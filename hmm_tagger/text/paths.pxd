cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset, is_clipped, latin_end
from hmm_tagger.text.text cimport Text

cdef uint32_t ATTACHED, DIGIT, LETTER, LOWER, NEWLINE, OPENING, SPACE, SPACED, UPPER
cdef const int LONGEST_SHORT_FLAG

@cython.locals(
    position=Offset, result=Offset, slashes=Offset, code=uint32_t, traits=uint32_t, is_path=bint,
    has_letter=bint, is_last=bint, is_pattern=bint,
)
cdef Offset path_end(Text text, Offset start) noexcept nogil
cdef bint _is_slash(uint32_t code) noexcept nogil
cdef bint _is_between_digits(Text text, Offset slash) noexcept nogil
cdef bint _is_inside_path(Text text, Offset start) noexcept nogil
@cython.locals(is_drive=bint)
cdef Offset _drive_end(Text text, Offset start) noexcept nogil
@cython.locals(position=Offset)
cdef bint _is_rooted(Text text, Offset start) noexcept nogil
@cython.locals(code=uint32_t, before=uint32_t, following=uint32_t)
cdef bint _goes_on(Text text, Offset position) noexcept nogil
cdef bint _is_extension(Text text, Offset dot, bint is_in_folder) noexcept nogil
@cython.locals(
    name=Offset, position=Offset, following=uint32_t, is_long=bint, opens_line=bint, is_short=bint,
    is_before_word=bint, is_bullet=bint, has_digit=bint,
)
cdef Offset flag_end(Text text, Offset start) noexcept nogil
@cython.locals(code=uint32_t)
cdef bint stands_free(Text text, Offset start) noexcept nogil
