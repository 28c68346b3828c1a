cimport cython
from libc.stdint cimport uint8_t

cdef int ADJECTIVE, NAME, NONE, NOUN, VERB
cdef const Py_ssize_t LONGEST_WORD, MAX_REMEMBERED

@cython.final
cdef class Word:
    cdef readonly int role
    cdef readonly str spelling, key, form, shown, tag
    cdef Py_hash_t digest
    cdef double idf

@cython.locals(plain=str)
cpdef str folded(str word)

@cython.final
cdef class WordChoice:
    cdef readonly tuple tag_names
    cdef object lemmatizer, known
    cdef bint segments, has_own_tags
    cdef int noun, adjective
    cdef const uint8_t[::1] roles, is_wanted
    cdef dict wanted
    cdef set stopped
    cdef list remembered

    @cython.locals(remembered=dict, word=Word)
    cpdef Word word(self, str typed, int tag_number)
    @cython.locals(role=int, spelling=str, form=str, shown=str, key=str)
    cdef Word _judged(self, str typed, str tag)
    cdef bint _may_be_content(self, str key, str tag, int role) except -1
    cdef str _lemma(self, str word, str tag, int role)
