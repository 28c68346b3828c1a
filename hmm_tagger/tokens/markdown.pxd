cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset, repeat_end, run_end
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef uint32_t DIGIT, HAN, LETTER, PUNCTUATION, SPACE, SYMBOL, TERMINAL
cdef int PROSE, NUMBERED_ITEM, ITEM, WHOLE_LINE
cdef const int LONGEST_NUMBER, SHORTEST_RULE

@cython.locals(
    word=Offset, previous=int, kind=int, in_list=bint, in_quote=bint, is_first=bint, is_quoted=bint,
    is_item=bint, is_new=bint,
)
cdef void join_wrapped_lines(Text text, Words words) noexcept nogil
@cython.locals(word=Offset, start=Offset, code=uint32_t)
cdef int _kind_of_line(Text text, Words words, Offset first) noexcept nogil
@cython.locals(start=Offset, end=Offset, after=Offset, is_fence=bint)
cdef bint _is_rule(Text text, Words words, Offset word) noexcept nogil
cdef Offset _word_at(Words words, Offset word, Offset position) noexcept nogil
cdef bint _ends_line(Words words, Offset word) noexcept nogil
@cython.locals(start=Offset, is_one=bint)
cdef bint _starts_list(Text text, Words words, Offset word) noexcept nogil
@cython.locals(word=Offset, after=Offset)
cdef Offset marks_end(Text text, Words words, Offset first) noexcept nogil
@cython.locals(start=Offset, end=Offset, code=uint32_t)
cdef Offset _mark_end(Text text, Words words, Offset word) noexcept nogil
