cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.text.patterns cimport Offset, code_at
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words
from hmm_tagger.tokens.usage cimport Usage

cdef uint32_t CLOSING, DIGIT, HAN, LETTER, LOWER, OPENING, SPACE, UPPER
cdef const int LONGEST_ASIDE, LONGEST_FOOTNOTE, LONGEST_LIST_NUMBER, LONGEST_NAME

cdef bint is_dash(Text text, Offset start) noexcept nogil
@cython.locals(last=Offset, is_link=bint)
cdef Offset footnote_end(Text text, Words words, Offset word, bint is_glued) noexcept nogil
cdef bint _is_cited(Text text, Offset position) noexcept nogil
@cython.locals(last=Offset, depth=int, is_title=bint)
cdef Offset aside_end(Text text, Words words, Offset word, bint opens) noexcept nogil
@cython.locals(word=Offset, start=Offset, end=Offset, digits=int, position=Offset)
cdef bint is_list_number(Text text, Words words, Offset stop, Offset first) noexcept nogil
@cython.locals(is_one=bint, is_glued=bint)
cdef bint _starts_item(Text text, Words words, Offset word, Offset stop) noexcept nogil
@cython.locals(position=Offset)
cdef bint _is_roman(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(verb=Offset, reach=Offset, start=Offset, end=Offset)
cdef bint names_speaker(
    Text text, Words words, Usage usage, Offset first, Offset stop, Offset word
) noexcept nogil
@cython.locals(word=Offset, start=Offset)
cdef bint _is_introduced(Text text, Words words, Offset first, Offset stop) noexcept nogil
cdef bint _is_quote(Text text, Offset position) noexcept nogil
