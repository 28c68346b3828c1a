cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice
from hmm_tagger.hmm.sparse.posteriors cimport Posteriors
from hmm_tagger.index cimport Index, extend, fingerprint_all
from hmm_tagger.tagging.features cimport Form
from hmm_tagger.tagging.spelling cimport Guesser
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef int COST_BITS, COST_SCALE, MAX_COST, COUNT_BITS, LONGEST_LATTICE, OPENING_MARK
cdef uint32_t PADDING, UPPER

@cython.final
cdef class TagDecoder:
    cdef Text text
    cdef readonly Words words
    cdef Index known, refined
    cdef const uint32_t[::1] candidates
    cdef const float[::1] log_unknown_odds
    cdef const uint8_t[::1] foreign_scripts
    cdef int tag_count, foreign_tag
    cdef Form form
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
    @cython.locals(word=Py_ssize_t)
    cpdef int look_up(self) except -1 nogil
    @cython.locals(place=int)
    cdef bint may_take(self, Py_ssize_t word, int tag) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t)
    cpdef int decode(self, bint by_posterior, bint with_confidence) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cdef int decode_sentence(
        self, Py_ssize_t first, Py_ssize_t end, bint by_posterior, bint with_confidence
    ) except -1 nogil
    @cython.locals(word=Py_ssize_t, place=int)
    cpdef int fill_lattice(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    cpdef void guess_unknown(self, Py_ssize_t start, Py_ssize_t end, bint opens_sentence) noexcept nogil
    @cython.locals(rank=Py_ssize_t)
    cdef void _add_by_spelling(self, Py_ssize_t word, bint opens_sentence) noexcept nogil
    @cython.locals(class_state=int64_t, state=int64_t, log_odds=double)
    cdef void _add(self, int tag, double share) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef int _candidates_end(int64_t shortlist) noexcept nogil
