cimport cython
from libc.math cimport sqrt

from hmm_tagger.extraction.phrases cimport Phrases, Term

cdef const double NESTED, PLENTY, SINGLE, FURTHER_WORD, LISTED, TWO_CHARACTERS, LATE, OPENING, OVERLAP
cdef const double FRAGMENT

@cython.locals(term=Term, queue=list, node=Py_ssize_t, text=str)
cpdef list best_terms(Phrases found, Py_ssize_t count, stop_words, bint phrases)
@cython.locals(term=Term, weight=double)
cdef list _weighed(Phrases found, bint phrases)
@cython.locals(own=double, weight=double, is_ordinary=bint)
cdef double _phrase_weight(Term term) noexcept
cdef double _value(Term term) noexcept
cdef bint _is_fragment(Term term) noexcept
cdef bint _holds_chosen(Term term) noexcept
cdef void _cover(Term term) noexcept
@cython.locals(child=Py_ssize_t)
cdef int _sink(list heap, Py_ssize_t node) except -1
cdef bint _is_better(Term term, Term other) noexcept
