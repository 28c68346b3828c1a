cimport cython
from libc.stdint cimport int8_t, int64_t, uint64_t

from hmm_tagger.base.index cimport Index, prefetch
from hmm_tagger.hmm.sparse.chain cimport Chain
from hmm_tagger.spans.observing cimport Observer, Step
from hmm_tagger.text.words cimport Words

cdef const int NEAR, PLAUSIBLE
cdef int BEGIN, END, LONGEST_CHAIN, POSITIONS, SINGLE, WEIGHT_SCALE

@cython.final
cdef class SpanDecoder:
    cdef readonly Observer observer
    cdef readonly Chain chain
    cdef Words steps
    cdef Index index
    cdef const int8_t[::1] weights
    cdef int64_t[::1] rows
    cdef int[::1] scores
    cdef readonly int[::1] firsts, lasts, types
    cdef readonly double[::1] confidences
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t state_count
    cdef bint keeps_compounds, must_go_on

    @cython.locals(first=Step, end=Step)
    cdef int decode(self) except -1 nogil
    @cython.locals(first=Step, span=Py_ssize_t)
    cdef bint covers(self, Step step) except -1
    @cython.locals(start=Step, step=Step)
    cdef int _decode_sentence(self, Step first, Step end) except -1 nogil
    @cython.locals(step=Step)
    cpdef int fill_chain(self, Step first, Step end) except -1 nogil
    @cython.locals(cue=Py_ssize_t)
    cdef int _look_up(self, Step first, Step end) except -1 nogil
    @cython.locals(first_cue=Py_ssize_t, end_cue=Py_ssize_t, inside=int, best=int, state=int, position=int)
    @cython.locals(goes_on=bint, is_bound=bint, starts=bint, ends=bint, is_plausible=bint)
    cdef bint _add_step(self, Step step, Step number) noexcept nogil
    @cython.locals(state_count=Py_ssize_t, state=Py_ssize_t, cue=Py_ssize_t, row=Py_ssize_t, best=int)
    cdef int _score(self, Py_ssize_t first_cue, Py_ssize_t end_cue) noexcept nogil
    @cython.locals(is_weighed=bint, opener=Step, step=Step, state=int, position=int, confidence=double)
    cdef void _list_spans(self, Step first, Step end) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1 with gil
    cdef int _grow_rows(self, Py_ssize_t count) except -1 with gil

cpdef void find_rows(Index index, const uint64_t[::1] cues, int64_t[::1] rows) noexcept
