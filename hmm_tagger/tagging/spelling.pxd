cimport cython
from libc.math cimport exp, sqrt
from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t

from hmm_tagger.base.index cimport Index, prefetch
from hmm_tagger.tagging.cues cimport Describer, Form

cdef const int NEGLIGIBLE
cdef int CUE_BITS, WEIGHT_SCALE, MAX_CUES, MAX_TAGS_PER_WORD
cdef const double[::1] ODDS
cdef const double LEARNING_RATE, INITIAL_ACCUMULATOR, WEIGHT_DECAY
cdef double MIN_SHARE

@cython.final
cdef class Guesser:
    cdef Describer describer
    cdef Index index
    cdef const int8_t[::1] weights
    cdef Py_ssize_t tag_count, count
    cdef int64_t[::1] rows, row_starts
    cdef int16_t[::1] scores
    cdef int[::1] row_counts, tags
    cdef double[::1] probabilities, shares

    cpdef void guess(self, bint opens_sentence, Py_ssize_t word) noexcept nogil
    @cython.locals(form=Py_ssize_t, cue=Py_ssize_t, start=Py_ssize_t)
    cdef void look_up(self) noexcept nogil
    @cython.locals(tag=Py_ssize_t, cue=Py_ssize_t, best=int16_t)
    cdef void weigh(self, Py_ssize_t form) noexcept nogil
    @cython.locals(tag=Py_ssize_t)
    cpdef void keep_only(self, const uint8_t[::1] is_allowed) noexcept nogil
    cpdef void observe(self, Py_ssize_t tag, double weight) noexcept nogil
    @cython.locals(tag=Py_ssize_t, best=double, rank=Py_ssize_t, plausible=Py_ssize_t)
    cpdef void choose(self) noexcept nogil
    cdef void settle_on(self, int tag) noexcept nogil
    @cython.locals(best=Py_ssize_t, index=Py_ssize_t, most=double)
    cdef void _bring_likeliest(self, Py_ssize_t rank, Py_ssize_t end) noexcept nogil

@cython.final
cdef class Fitter:
    cdef const int64_t[::1] cues, cue_starts, tags, tag_starts
    cdef const double[::1] shares
    cdef readonly double[::1] weights, accumulators
    cdef double[::1] scores, probabilities, gradient
    cdef Py_ssize_t tag_count

    @cython.locals(tag=Py_ssize_t, item=Py_ssize_t, row=Py_ssize_t)
    cdef void _predict(self, Py_ssize_t example) noexcept nogil
    @cython.locals(tag=Py_ssize_t, item=Py_ssize_t, row=Py_ssize_t)
    cdef void _update(self, Py_ssize_t example) noexcept nogil
