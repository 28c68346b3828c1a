cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset, latin_end
from hmm_tagger.text.text cimport Text

cdef uint32_t DIGIT, HAN, LETTER, NEWLINE, PUNCTUATION, SPACE, SYMBOL, TERMINAL
cdef const int LONGEST_NUMBER, SHORTEST_RULE

@cython.locals(end=Offset, code=uint32_t, is_apart=bint)
cdef Offset mark_end(Text text, Offset start) noexcept nogil
cdef Offset quotes_end(Text text, Offset start) noexcept nogil
@cython.locals(end=Offset, code=uint32_t, traits=uint32_t)
cdef bint stands_alone(Text text, Offset start) noexcept nogil
cdef bint _ends_line(Text text, Offset position) noexcept nogil
