cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef uint32_t CLOSING, DIGIT, HAN, LETTER, OPENING
cdef const int LONGEST_ASIDE, LONGEST_FOOTNOTE, LONGEST_LIST_NUMBER

@cython.locals(last=Offset, is_link=bint)
cdef Offset footnote_end(Text text, Words words, Offset word, bint is_glued) noexcept nogil
@cython.locals(last=Offset, depth=int, is_title=bint)
cdef Offset aside_end(Text text, Words words, Offset word, bint opens) noexcept nogil
@cython.locals(word=Offset, start=Offset, end=Offset, digits=int, position=Offset)
cdef bint is_list_number(Text text, Words words, Offset stop, Offset first) noexcept nogil
@cython.locals(position=Offset)
cdef bint _is_roman(Text text, Offset start, Offset end) noexcept nogil
