cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text
from hmm_tagger.tokens.markdown cimport mark_end, quotes_end, stands_alone

cdef const Offset LONGEST_PART, REACH

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, BEFORE_SOFT_HYPHEN, DIGIT, LETTER, NEWLINE, PADDING, SPACE, SPACED, WIDE
    const uint32_t HAN_SCRIPT, KATAKANA_SCRIPT, SCRIPT_MASK, SCRIPT_SHIFT

@cython.locals(text=Text)
cpdef str as_read(str word, Index known=*, Index own=*)

@cython.final
cdef class Unwrapper:
    cdef Text text
    cdef Index known, own
    cdef bint is_alone, in_list, in_quote, has_padding

    @cython.locals(start=Offset, end=Offset, following=Offset, is_last=bint)
    cpdef int unwrap(self) except -1 nogil
    @cython.locals(next_line=Offset)
    cdef bint _has_blank_line(self, Offset end) noexcept nogil
    @cython.locals(body=Offset, is_alone=bint, is_quoted=bint, is_item=bint, is_new=bint, is_one=bint)
    cdef bint _continues(self, Offset end, Offset start, bint is_first) noexcept nogil
    @cython.locals(last=Offset, position=Offset)
    cdef void _join(self, Offset end, Offset start) noexcept nogil
    cdef bint _is_hyphen(self, Offset last, Offset start) noexcept nogil
    @cython.locals(first=Offset, end=Offset)
    cdef bint _hyphenates_known_word(self, Offset hyphen, Offset start) noexcept nogil
    @cython.locals(key=uint64_t, lower_key=uint64_t, position=Offset)
    cdef bint _knows(self, Offset first, Offset cut, Offset start, Offset end) noexcept nogil
    @cython.locals(before=uint32_t, after=uint32_t)
    cdef bint _needs_space(self, Offset last, Offset start) noexcept nogil
    @cython.locals(traits=uint32_t, script=uint32_t)
    cdef bint _is_unspaced(self, Offset position, int step) noexcept nogil
