cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.tokenizer cimport rule_of
from hmm_tagger.text.words cimport Words

cdef uint32_t ATTACHED, CLOSING, LETTER, LOWER, NEWLINE, OPENING, TERMINAL, UPPER, WIDE, ASCII_END
cdef int STARTER, TITLE, NOTHING_WILL_DO, A_STARTER, A_CAPITAL, NO_LOWER_CASE, A_SPACE, ANYTHING

@cython.locals(need=int, previous_end=Offset, word=Offset, is_glued=bint, opens=bint)
cpdef void mark_sentences(Text text, Words words, bint paragraphs) noexcept nogil
@cython.locals(count=Offset, position=Offset)
cdef Offset _line_breaks(Text text, Offset start, Offset end) noexcept nogil
cdef bint _closes(Text text, Offset start, bint is_glued) noexcept nogil
cdef int _need_after(Text text, Offset start, Offset end) noexcept nogil
cdef bint _meets(Text text, Offset start, Offset end, int need, bint is_glued) noexcept nogil
