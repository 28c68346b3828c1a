cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.text.patterns cimport Offset
from hmm_tagger.text.text cimport Text

cdef uint32_t A_DIGIT, A_LETTER, DIGIT, LETTER, LOWER, UPPER
cdef uint64_t MIXER
cdef uint64_t MASK_64
cdef const int LONGEST_SHAPE
cdef int CUES, NEUTRAL, SETTLED, STEPS_PER_NAT

@cython.final
cdef class Evidence:
    cdef Index weights
    cdef uint64_t[::1] keys
    cdef int64_t[::1] found
    cdef uint64_t situation
    cdef bint is_recording
    cdef Offset cue_count
    cdef readonly Offset row_count
    cdef readonly int[::1] positions, priors
    cdef readonly uint64_t[::1] rows

    cdef void begin(self, uint64_t situation) noexcept nogil
    @cython.locals(key=uint64_t)
    cdef void add(self, uint64_t first, uint64_t second, uint64_t third) noexcept nogil
    cdef bint is_settled(self) noexcept nogil
    @cython.locals(cue=Offset, total=int64_t)
    cdef bint decide(self, Offset position, int prior) noexcept nogil

@cython.locals(product=uint64_t)
cdef uint64_t _mixed(uint64_t key, uint64_t item) noexcept nogil
cdef uint64_t kind_of(Text text, Offset start, Offset end) noexcept nogil
@cython.locals(cases=uint64_t)
cdef uint64_t case_of(Text text, Offset start, Offset end) noexcept nogil
cdef uint64_t shape_of(Text text, Offset start, Offset end) noexcept nogil
