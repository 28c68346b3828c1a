cimport cython

from hmm_tagger.document cimport Token

ctypedef Py_ssize_t Offset

cdef const Offset CONTEXT, MAX_JOINED_LENGTH, MAX_WORD_LENGTH

@cython.final
cdef class Candidate:
    cdef public Offset count, whole
    cdef int cuts
    cdef readonly bint is_name
    cdef readonly str example

@cython.final
cdef class Candidates:
    cdef readonly dict by_string
    cdef Offset limit, min_count

    @cython.locals(token=Token, candidate=Candidate, first=Offset, last=Offset, run_length=Offset, previous_end=Offset)
    cpdef add(self, str text, list tokens, content_tags, Offset max_pieces)
    @cython.locals(opening=Token, closing=Token, piece=Token, candidate=Candidate, index=Offset, cuts=int,
                   are_content=bint, are_names=bint)
    cdef int _add_run(self, str text, list tokens, Offset first, Offset last, content_tags) except -1
    @cython.locals(candidate=Candidate, end=Offset)
    cpdef Candidate note(self, str string, str text, Offset start)

cpdef bint is_wordlike(str string) except -1
