cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice
from hmm_tagger.hmm.sparse.posteriors cimport Posteriors
from hmm_tagger.index cimport Index, extend, fingerprint_all
from hmm_tagger.tagging.features cimport Form
from hmm_tagger.tagging.marks cimport Marks
from hmm_tagger.tagging.span_guard cimport SpanGuard
from hmm_tagger.tagging.spelling cimport Guesser
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef int COST_BITS, COST_SCALE, MAX_COST, COUNT_BITS, LONGEST_LATTICE, OPENING_MARK
cdef int EMOJI_SIGN, HEADLINE_SURPRISE, LONGEST_MINOR_WORD, MOST_SURPRISE, NEVER_CAPITALISED
cdef int OPEN, SURPRISE_BITS
cdef uint32_t LOWER, PADDING, UPPER

@cython.final
cdef class TagDecoder:
    cdef Text text
    cdef readonly Words words
    cdef Index known, caseless, refined
    cdef bint tells_case
    cdef uint8_t[::1] is_caseless
    cdef const uint32_t[::1] candidates
    cdef const float[::1] log_unknown_odds
    cdef const uint8_t[::1] foreign_scripts, is_sign_tag
    cdef int tag_count, foreign_tag, symbol_tag, most_parts
    cdef Form form
    cdef Marks marks
    cdef SpanGuard guard
    cdef readonly double temperature
    cdef readonly Guesser guesser
    cdef readonly Lattice lattice
    cdef readonly Posteriors posteriors
    cdef readonly int[::1] tags
    cdef uint64_t[::1] keys
    cdef readonly int64_t[::1] shortlists
    cdef readonly double[::1] confidences

    @cython.locals(word=Py_ssize_t)
    cdef int open_tags(self) except -1 nogil
    cdef void read_keys(self) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, word=Py_ssize_t)
    cpdef int look_up(self) except -1 nogil
    @cython.locals(word=Py_ssize_t, capitals=Py_ssize_t, small=Py_ssize_t, long_small=Py_ssize_t,
                   traits=uint32_t, has_case=bint, is_caseless=bint)
    cdef void _allow_for_case(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    @cython.locals(word=Py_ssize_t, surprise=int64_t)
    cdef bint _is_shouted(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    @cython.locals(found=int64_t)
    cdef int64_t _caseless(self, Py_ssize_t word) noexcept nogil
    cdef int likeliest_tag(self, Py_ssize_t word) noexcept nogil
    @cython.locals(place=int)
    cdef bint may_take(self, Py_ssize_t word, int tag) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t)
    cpdef int decode(self, bint by_posterior, bint with_confidence) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cdef int decode_sentence(
        self, Py_ssize_t first, Py_ssize_t end, bint by_posterior, bint with_confidence
    ) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cpdef int fill_lattice(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    @cython.locals(word=Py_ssize_t, next_tag=int, tag_after=int)
    cdef int _fill_with_spans(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    cdef int _fixed_tag(self, Py_ssize_t word, Py_ssize_t end) noexcept nogil
    cdef void add_step(self, Py_ssize_t word, int64_t shortlist) noexcept nogil
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, tag=int, left=Py_ssize_t)
    cdef void _heed_direction(self, Py_ssize_t word, int64_t shortlist) noexcept nogil
    cdef void _add_either_quote(self, Py_ssize_t word) noexcept nogil
    @cython.locals(place=int)
    cdef void _add_candidates(self, Py_ssize_t word, int64_t shortlist) noexcept nogil
    @cython.locals(rank=Py_ssize_t)
    cdef void add_guesses_among(
        self, Py_ssize_t word, bint opens_sentence, const uint8_t[::1] is_allowed
    ) noexcept nogil
    cpdef void guess_unknown(self, Py_ssize_t start, Py_ssize_t end, bint opens_sentence, bint is_caseless) noexcept nogil
    @cython.locals(rank=Py_ssize_t)
    cdef void _add_by_spelling(self, Py_ssize_t word, bint opens_sentence) noexcept nogil
    @cython.locals(class_state=int64_t, state=int64_t, log_odds=double)
    cdef void _add(self, int tag, double share) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef int _candidates_end(int64_t shortlist) noexcept nogil
