cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.hmm.sparse.lattice cimport Lattice
from hmm_tagger.hmm.sparse.posteriors cimport Posteriors
from hmm_tagger.base.index cimport Index, prefetch
from hmm_tagger.tagging.casing cimport Casing
from hmm_tagger.tagging.guesses cimport Guesses
from hmm_tagger.tagging.marks cimport Marks
from hmm_tagger.tagging.span_guard cimport SpanGuard
from hmm_tagger.text.keys cimport read_keys
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

cdef int COST_BITS, COUNT_BITS, OPEN
cdef const Py_ssize_t SHARED_LATTICE, STEPS_BETWEEN
cdef Py_ssize_t LONGEST_LATTICE

@cython.final
cdef class TagDecoder:
    cdef readonly Text text
    cdef readonly Words words
    cdef Index known
    cdef Casing casing
    cdef const uint32_t[::1] candidates
    cdef int tag_count, most_parts
    cdef Marks marks
    cdef SpanGuard guard
    cdef readonly double temperature
    cdef readonly Guesses guesses
    cdef readonly Lattice lattice
    cdef readonly Posteriors posteriors
    cdef readonly int[::1] tags
    cdef uint64_t[::1] keys
    cdef readonly int64_t[::1] shortlists
    cdef readonly double[::1] confidences

    @cython.locals(word=Py_ssize_t)
    cdef int open_tags(self) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cpdef void look_up(self) noexcept nogil
    cdef int likeliest_tag(self, Py_ssize_t word) noexcept nogil
    @cython.locals(index=Py_ssize_t)
    cdef bint may_take(self, Py_ssize_t word, int tag) noexcept nogil
    @cython.locals(first=Py_ssize_t, end=Py_ssize_t, may_share=bint)
    cpdef int decode(self, bint by_posterior, bint with_confidence) except -1 nogil
    @cython.locals(word=Py_ssize_t, step=Py_ssize_t)
    cdef int _decode_lattice(
        self, Py_ssize_t first, Py_ssize_t end, bint by_posterior, bint with_confidence
    ) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cpdef int fill_lattice(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    @cython.locals(word=Py_ssize_t, next_tag=int, tag_after=int)
    cdef int _fill_with_spans(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil
    cdef int _fixed_tag(self, Py_ssize_t word, Py_ssize_t end) noexcept nogil
    cdef void add_step(self, Py_ssize_t word, int64_t shortlist) noexcept nogil
    @cython.locals(tag=int, left=Py_ssize_t)
    cdef void _heed_direction(self, Py_ssize_t word) noexcept nogil
    cdef void add_candidates(self, Py_ssize_t word, int64_t shortlist) noexcept nogil
    cdef void add_guesses_among(self, Py_ssize_t word, const uint8_t[::1] is_allowed) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cdef void _queue_guesses(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil

cdef int _size(int64_t shortlist) noexcept nogil
