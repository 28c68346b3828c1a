cimport cython
from libc.math cimport sqrt

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.extraction.phrases cimport Phrases, Term

cdef const Offset LONG
cdef const double ONE_CHARACTER, TWO_CHARACTERS, THREE_CHARACTERS, FURTHER_CHARACTER
cdef const double RECURRING_PHRASE, PASSING_PHRASE, NESTED, SPREAD, NEAR, OPENING, CLOSING
cdef const double OVERLAP, WHOLE, USER_WORD

@cython.locals(term=Term, queue=list, node=Offset, part_count=Offset, text=str, overlaps=bint, is_repeat=bint)
cpdef list best_terms(Phrases found, Offset count, stop_words, bint phrases)
@cython.locals(term=Term)
cdef list _weighed(Phrases found, bint phrases)
cdef bint _is_candidate(Term term) noexcept
cdef bint _is_taken(Term part, Term phrase) noexcept
@cython.locals(spread=Offset, weight=double)
cdef double _prominence(Term term, Offset length) noexcept
@cython.locals(weight=double)
cdef double _shape(Term term) noexcept
cdef double _value(Term term) noexcept
@cython.locals(least=Offset, part=Term)
cdef Offset _chosen_part_count(Term term) noexcept
cdef Offset _lesser_count(Term term, Offset least) noexcept
cdef void _cover(Term term, Offset count) noexcept
@cython.locals(child=Py_ssize_t)
cdef int _sink(list heap, Py_ssize_t node) except -1
cdef bint _is_better(Term term, Term other) noexcept
