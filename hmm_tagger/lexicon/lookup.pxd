cimport cython

from hmm_tagger.base.index cimport Index
from hmm_tagger.lexicon.overlay cimport Overlay
from hmm_tagger.tagging.marks cimport Marks
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text

ctypedef Py_ssize_t Offset

@cython.final
cdef class Lexicon:
    cdef Text text
    cdef readonly Index known, terms
    cdef Marks marks
    cdef readonly Overlay overlay

    cpdef bint knows(self, Offset start, Offset end) noexcept nogil
    cpdef bint is_term(self, Offset start, Offset end) noexcept nogil
    cdef bint lists(self, Offset start, Offset end) noexcept nogil
    cpdef bint is_user_word(self, Offset start, Offset end) noexcept nogil
    cpdef int user_label(self, Offset start, Offset end) noexcept nogil
