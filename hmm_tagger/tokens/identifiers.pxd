cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.paths cimport stands_free
from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text

cdef uint32_t ATTACHED, DIGIT, LOWER, SPACED, UPPER
cdef const int FEWEST_SERIAL_PARTS

@cython.locals(
    end=Offset, part=Offset, after=Offset, result=Offset, numbered=Offset, traits=uint32_t,
    before=uint32_t, starts_with_digit=bint, has_letter=bint, is_code=bint,
    is_serial=bint,
)
cdef Offset identifier_end(Text text, Offset start) noexcept nogil
@cython.locals(position=Offset)
cdef bint _is_inside_name(Text text, Offset start) noexcept nogil
@cython.locals(
    end=Offset, first=Offset, position=Offset, following=Offset, closing=Offset, joints=Offset,
    is_private=bint, is_stop=bint,
)
cdef Offset _part_end(Text text, Offset start) noexcept nogil
cdef bint _is_glued(Text text, Offset start) noexcept nogil
@cython.locals(position=Offset)
cdef Offset _underscores_end(Text text, Offset start) noexcept nogil
@cython.locals(position=Offset, code=uint32_t)
cdef bint _is_technical(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(position=Offset, traits=uint32_t)
cdef uint32_t _traits_in(Text text, Offset start, Offset end) noexcept nogil
