cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.base.sieve cimport Sieve
from hmm_tagger.engine.stage cimport Plan, Stage
from hmm_tagger.extraction.atoms cimport Atoms
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.lexicon.names cimport NameFinder
from hmm_tagger.segmentation.decoder cimport CutDecoder
from hmm_tagger.text.keys cimport key_of, read_keys
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Offset

cdef const Offset BLOCK, LENGTH_BITS, LONGEST_JOINED, WORD_BLOCK
cdef const double MAX_EXTRA_COST
cdef Offset LONGEST_INNER_WORD

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, HAN, LETTER, SIMPLIFIED_ZHE

cdef class Listing(Stage):
    cdef Atoms atoms
    cdef Index known, terms, user_words
    cdef Sieve openings
    cdef Words asked
    cdef int[::1] is_promising
    cdef uint64_t[::1] keys, lengths
    cdef int64_t[::1] found

    @cython.locals(position=Offset)
    cdef int reserve(self) except -1
    cdef int run(self, Plan plan) except -1 nogil
    cdef inline bint has(self, Offset start, Offset end) noexcept nogil
    cdef inline bint is_user_word(self, Offset start, Offset end) noexcept nogil
    @cython.locals(start=Offset, end=Offset, count=Offset, is_trusted=uint64_t)
    cdef inline void ask_within(self, Offset first, Offset limit, bint trusts_zhe) noexcept nogil
    cdef inline void ask(self, Offset start, Offset end, bint is_wanted) noexcept nogil
    cdef inline void offer(self, Offset start, Offset end, bint is_wanted) noexcept nogil
    cdef void answer(self) noexcept nogil
    @cython.locals(item=Offset, kept=Offset, start=Offset, end=Offset, is_listed=uint64_t)
    cdef inline void _strike_off(self, Index table, int64_t least) noexcept nogil
    @cython.locals(item=Offset, kept=Offset)
    cdef inline void _keep_promising(self) noexcept nogil
    cdef inline void _move(self, Offset item, Offset index) noexcept nogil

cdef class DocumentListing(Listing):
    cdef Units units
    cdef CutDecoder segmenter
    cdef NameFinder names
    cdef Joiner joiner
    cdef uint16_t[::1] runs

    cdef int reserve(self) except -1
    @cython.locals(block=Offset, word=Offset)
    cdef int run(self, Plan plan) except -1 nogil
    cdef inline bint is_plain(self, Offset start, Offset end) noexcept nogil
    @cython.locals(is_listed=bint)
    cdef inline bint _is_listed_alike(self, Offset start, Offset end) noexcept nogil
    @cython.locals(word=Offset, start=Offset, cut=Offset, end=Offset, are_letters=bint,
                   is_pair=bint, are_han=bint, is_joinable=bint)
    cdef void _offer_words(self, Offset first, Offset limit) noexcept nogil
    @cython.locals(word=Offset, start=Offset, end=Offset, is_plain=bint, is_sign=bint)
    cdef void _sort_words(self) noexcept nogil
    @cython.locals(word=Offset)
    cdef void _add_runs(self) noexcept nogil
    @cython.locals(unit=Offset, word=Offset, cut=Offset, end=Offset, is_unknown=bint,
                   was_unknown=bint, has_more=bint)
    cdef void _weigh_cuts(self) noexcept nogil
    @cython.locals(before=uint32_t, after=uint32_t)
    cdef inline bint _is_between_han(self, Offset cut) noexcept nogil
    @cython.locals(runs=int, first=Offset, start=Offset, end=Offset)
    cdef void _ask_within_run(self, Offset last) noexcept nogil
