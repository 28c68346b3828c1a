cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from hmm_tagger.text.graphemes cimport advance, joins
from hmm_tagger.text.words cimport Words

cdef const uint16_t[::1] BLOCKS, ROWS
cdef const uint32_t[::1] RECORDS
cdef const int LETTERS_PER_WORD
cdef const Py_ssize_t LONGEST_TEXT, LONGEST_COMPOSED, FIRST_CAPACITY

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, COMPOSING, DIGIT, EMOJI, HAN, JOINING, LETTER, NEWLINE, PADDING
    const uint32_t SCRIPT_MASK, SPACE, SPACED
    const uint64_t GOLDEN_RATIO, MASK_64
    const int BLOCK_BITS, BREAK_SHIFT, CONTROL, SCRIPT_SHIFT

@cython.final
cdef class Text:
    cdef readonly Py_ssize_t length
    cdef readonly uint32_t[::1] typed, folded, lowered, traits
    cdef uint64_t[::1] prefixes
    cdef bint may_have_padding
    cdef Py_ssize_t capacity

    cpdef void clear(self) noexcept

    @cython.locals(start=Py_ssize_t, position=Py_ssize_t, seen=uint32_t, codes=uint32_t,
                   prefix=uint64_t)
    cpdef int append(self, str string) except -1
    cdef int append_words(self, list strings, Words words) except -1

    cpdef str spelling(self, Py_ssize_t start, Py_ssize_t end)
    cdef int reserve(self, Py_ssize_t length) except -1
    cdef void grow(self, Py_ssize_t length)

    @cython.locals(row=Py_ssize_t, record=Py_ssize_t, traits=uint32_t)
    cdef uint32_t put(self, Py_ssize_t position, uint32_t code) noexcept

    @cython.locals(state=int, kind=int, joined=bint, first=Py_ssize_t, position=Py_ssize_t)
    cdef void find_clusters(self, Py_ssize_t start, Py_ssize_t end)

    @cython.locals(seen=uint32_t, visible=bint, position=Py_ssize_t)
    cdef void bind(self, Py_ssize_t start, Py_ssize_t end)

    @cython.locals(composed=str, position=Py_ssize_t)
    cdef void recompose(self, Py_ssize_t start, Py_ssize_t end)

@cython.locals(text=Text)
cpdef list fold_all(strings)

@cython.locals(text=Text, position=Py_ssize_t, traits=uint32_t, script=int, is_address=bint)
cpdef str dominant_script(string)
