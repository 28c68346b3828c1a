cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend
from hmm_tagger.lexicon.openings cimport Openings
from hmm_tagger.segmentation.decoder cimport CutDecoder
from hmm_tagger.text.keys cimport key_of, typed_key_of
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.units cimport Units, may_cut
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef const double FORCED_GAIN, LENGTH_WEIGHT, MAX_COST
cdef uint8_t FORCED, SPLITTING
cdef uint32_t DIGIT, NEWLINE, SPACE, SPACED

@cython.final
cdef class Overlay:
    cdef Index table, known
    cdef const uint8_t[::1] kinds
    cdef const float[::1] cut_strengths, join_strengths
    cdef const int[::1] labels, fallbacks
    cdef const uint64_t[::1] typed_keys
    cdef Text text
    cdef Units units
    cdef Words draft
    cdef CutDecoder segmenter
    cdef bint has_segmenter, is_forced
    cdef double[::1] gains
    cdef int[::1] starts, stops
    cdef Openings openings
    cdef Offset index

    cdef void consult(self, CutDecoder segmenter, Index known)
    cdef void reserve(self, Offset size)
    @cython.locals(key=uint64_t, position=Offset)
    cdef Offset entry_of(self, Offset start, Offset end) noexcept nogil
    cdef Offset _as_typed(self, Offset entry, Offset start, Offset end) noexcept nogil
    @cython.locals(done=Offset, word=Offset, start=Offset, end=Offset, upcoming=Offset)
    cdef void apply(self, Words words) noexcept nogil
    cdef Offset _next_entry(self, Offset index, Offset position) noexcept nogil
    cdef Offset _index_from(self, Offset index, Offset position) noexcept nogil
    cdef double _gain_from(self, Offset position) noexcept nogil
    @cython.locals(count=Offset, word=Offset, index=Offset)
    cdef void _choose(self) noexcept nogil
    @cython.locals(entry=int64_t, end=Offset, key=uint64_t)
    cdef void _offer_all(self, Offset start, Offset word) noexcept nogil
    @cython.locals(last=Offset, is_drafted=bint, cuts_first=bint, cuts_last=bint)
    cdef void _offer(self, Offset entry, Offset start, Offset end, Offset first) noexcept nogil
    cdef bint _widens_space(self, Offset position) noexcept nogil
    @cython.locals(number=Offset, position=Offset)
    cdef bint _is_measure(self, Offset start, Offset end) noexcept nogil
    cdef void _ask_segmenter(
        self, Offset entry, Offset start, Offset end, Offset first, Offset last
    ) noexcept nogil
    @cython.locals(gain=double)
    cdef void _take_if_better(self, Offset start, Offset end, double cost) noexcept nogil
    cdef void _force(self, Offset end, double later_gain) noexcept nogil
    @cython.locals(key=uint64_t)
    cdef bint _is_known(self, Offset word) noexcept nogil
    @cython.locals(position=Offset, weakest=Offset)
    cdef Offset _weakest_join(self, Offset start, Offset end) noexcept nogil
    @cython.locals(low=Offset, high=Offset, middle=Offset)
    cdef Offset _unit_at(self, Offset position) noexcept nogil
