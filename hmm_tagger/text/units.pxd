cimport cython
from libc.stdint cimport uint8_t, uint32_t

from hmm_tagger.text.paths cimport flag_end, path_end
from hmm_tagger.text.patterns cimport (
    Offset, date_end, decimal_end, domain_end, is_in_number, latin_end, mailbox_end, url_end,
)
from hmm_tagger.text.text cimport Text

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, DIGIT, EMOJI, HAN, SPACE, SPACED
    const uint32_t ADDRESS_SYMBOL, BOUNDARY, DATE_SYMBOL, DECIMAL_SYMBOL, DIGITS_SYMBOL, EMOJI_SYMBOL
    const uint32_t LATIN_SYMBOL, LETTERS_SYMBOL, SIMPLIFIED_ZHE, TRADITIONAL_ZHE
    const int ALONE, LATIN, LETTERS, MOST_LETTERS, NUMBER, OTHER, WHITESPACE, LONGEST_DIGITS

@cython.final
cdef class Units:
    cdef readonly Py_ssize_t count
    cdef readonly int[::1] starts
    cdef readonly uint8_t[::1] kinds
    cdef readonly uint32_t[::1] symbols
    cdef Py_ssize_t capacity, no_mailbox_before

    cpdef void reserve(self, Py_ssize_t size)
    cpdef void read(self, Text text)
    @cython.locals(start=Offset)
    cdef void scan(self, Text text) noexcept nogil
    @cython.locals(count=Py_ssize_t, code=uint32_t)
    cdef Offset scan_han(self, Text text, Offset start) noexcept nogil
    cdef Offset scan_one(self, Text text, Offset start) noexcept nogil
    @cython.locals(goes_on=bint)
    cdef Offset scan_alphanumeric(self, Text text, Offset start) noexcept nogil
    @cython.locals(symbol=uint32_t)
    cdef Offset scan_number(self, Text text, Offset start) noexcept nogil
    cdef Offset address_end(self, Text text, Offset start, Offset stop) noexcept nogil
    cdef Offset found_run(self, Offset start, Offset end) noexcept nogil
    cdef Offset found(self, int kind, uint32_t symbol, Offset end) noexcept nogil

cdef bint _may_start_path(Text text, Offset sign) noexcept nogil
cdef bint _starts_with_www(Text text, Offset start, Offset stop) noexcept nogil
cdef bint _starts_url(Text text, Offset start, Offset stop) noexcept nogil
cpdef bint may_cut(Text text, Offset position) noexcept nogil
