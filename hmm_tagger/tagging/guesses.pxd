cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice
from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.tagging.cues cimport Form
from hmm_tagger.tagging.spelling cimport Guesser
from hmm_tagger.text.text cimport Text

cdef const double LOST_CAPITAL_BONUS
cdef int COST_SCALE, EMOJI_SIGN, MAX_FORMS
cdef uint32_t LOWER, UPPER

@cython.final
cdef class Guesses:
    cdef Text text
    cdef Lattice lattice
    cdef Index refined
    cdef Form form
    cdef Guesser guesser
    cdef const float[::1] log_unknown_odds
    cdef const uint8_t[::1] foreign_scripts, is_sign_tag, is_word_tag
    cdef int tag_count, foreign_tag, symbol_tag
    cdef uint64_t[::1] keys
    cdef int[::1] settled_tags
    cdef uint8_t[::1] are_capitalised, are_caseless, are_signs, are_words
    cdef Py_ssize_t asked, answered

    cdef bint is_empty(self) noexcept nogil
    cdef bint is_full(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    @cython.locals(is_shouted=bint, sign_kind=int, settled_tag=int)
    cdef void ask(
        self, Py_ssize_t start, Py_ssize_t end, bint opens_sentence, bint is_caseless
    ) noexcept nogil
    cdef void _choose(self, Py_ssize_t number) noexcept nogil
    cdef void add_next(self) noexcept nogil
    cdef void add_among(
        self, Py_ssize_t start, Py_ssize_t end, bint opens_sentence, const uint8_t[::1] is_allowed
    ) noexcept nogil
    cdef void add_only(self, Py_ssize_t start, Py_ssize_t end, int tag) noexcept nogil
    @cython.locals(rank=Py_ssize_t, tag=int, takes_capital=bint, class_state=int64_t,
                   state=int64_t, log_odds=double)
    cdef void _add_chosen(self, uint64_t key, bint is_capitalised, bint is_caseless) noexcept nogil
    cdef bint _is_mostly_capitalised(self, int tag) noexcept nogil
