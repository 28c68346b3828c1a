cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.text.text cimport Text

@cython.final
cdef class Marks:
    cdef const uint64_t[::1] keys
    cdef int64_t[::1] shortlists
    cdef int64_t double_quote, single_quote
    cdef int opening_tag, closing_tag
    cdef const uint8_t[::1] opening_tags, other_tags

    @cython.locals(number=Py_ssize_t)
    cdef int64_t plain_shortlist(self, uint64_t key) noexcept nogil
    @cython.locals(code=uint32_t, is_pair=bint, is_closing=bint)
    cdef int shown_tag(self, Text text, Py_ssize_t start, Py_ssize_t end) noexcept nogil
