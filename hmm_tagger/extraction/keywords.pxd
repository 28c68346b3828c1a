cimport cython
from libc.math cimport pow, sqrt

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.extraction.runs cimport Part, RunFinder

cdef int ADJECTIVE, MODIFIER, NAME, NOUN, SUFFIX
cdef const Offset LONG, MOST_CHINESE_PARTS, MOST_SPACED_PARTS
cdef const double CLOSING, CUT_SHORT, EARLY, EARLY_WORDS, ENDING, FURTHER_CHARACTER, LENGTH_POWER
cdef const double NOT_A_NOUN, OPENING_WORDS, PASSING_PHRASE, SHORT, SPREAD, SPREAD_WORDS, USER_WORD

@cython.final
cdef class Term:
    cdef str key
    cdef list run
    cdef readonly Offset count
    cdef Offset start, end, latest
    cdef double support
    cdef readonly double weight

@cython.locals(reader=RunFinder, terms=dict, run=list, part=Part, term=Term, total=Offset,
               offset=Offset)
cpdef list keywords(finder, text, count, method, tags, stop_words, frequencies, bint phrases)
@cython.locals(start=Offset, end=Offset, first=Part, before=Part)
cdef _add_endings(dict terms, list run)
@cython.locals(start=Offset, end=Offset, first=Part, last=Part, is_phrase=bint, fit=double)
cdef _add_every_phrase(dict terms, list run)
@cython.locals(first=Part, term=Term)
cdef _add(dict terms, list run, Offset start, Offset end, double fit)
@cython.locals(key=str, part=Part, index=Offset)
cdef str _key(list run, Offset start, Offset end)
@cython.locals(first=Part, part=Part, is_phrase=bint, weight=double, word_count=double,
               spread=double, rarity=double, index=Offset)
cdef double _weight(Term term, dict rank, RunFinder reader, bint phrases) except -1
@cython.locals(best=list, covered=dict, term=Term, first=Part, last=Part, start=Offset, end=Offset)
cdef list _best(str text, dict terms, Offset count, set stopped)
