cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.hmm.sparse.transitions cimport Transitions
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text

cdef int BOUNDARY_STATE, COST_BITS, MAX_COST
cdef double COST_SCALE
cdef const int ACROSS_STOP, AFTER_NUMBER, BEFORE_SPEECH, OPENING, RARE_ENDING
cdef const int IMPOSSIBLE, PLURAL_ALLOWANCE, UNKNOWN

@cython.final
cdef class Usage:
    cdef Text text
    cdef Index known
    cdef const uint32_t[::1] candidates
    cdef Transitions transitions
    cdef bint has_tagger
    cdef int count_bits
    cdef int64_t number, comma, quote, stop

    cdef bint knows(self, Offset start, Offset end) noexcept nogil
    @cython.locals(word=int64_t)
    cdef bint is_frequent(self, Offset start, Offset end) noexcept nogil
    @cython.locals(cost=double)
    cdef bint follows_numbers(self, Offset start, Offset end) noexcept nogil
    cdef bint opens_clauses(self, Offset start, Offset end) noexcept nogil
    @cython.locals(verb=int64_t, cost=double)
    cdef bint reports_speech(self, Offset start, Offset end) noexcept nogil
    @cython.locals(last=int64_t, cost=double)
    cdef bint parts_sentences(self, Offset start, Offset stop, Offset end) noexcept nogil
    cdef double _opening_cost(self, Offset start, Offset end) noexcept nogil
    @cython.locals(word=int64_t)
    cdef int64_t _word(self, Offset start, Offset end) noexcept nogil
    @cython.locals(shortlist=int64_t, candidate=int64_t)
    cdef int64_t _candidate(self, uint64_t key) noexcept nogil
    @cython.locals(steps=int)
    cdef double _cost(self, int64_t earlier, int64_t previous, int64_t word) noexcept nogil
