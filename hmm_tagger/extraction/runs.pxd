cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.extraction.content cimport Word, WordChoice
from hmm_tagger.extraction.content_readers cimport WordReader
from hmm_tagger.extraction.mentions cimport MentionReader
from hmm_tagger.spans.decoder cimport SpanDecoder
from hmm_tagger.text.words cimport Words

cdef int ADJECTIVE, NAME, NONE, NOUN, OTHER, VERB
cdef frozenset NEGATIONS
cdef const double COMMON_IDF
cdef const Offset NEGATION_REACH

cdef extern from *:  # macros from setup.py
    const uint32_t HAN, LOWER, NEWLINE, UPPER

@cython.final
cdef class Part:
    cdef Word word
    cdef str key
    cdef readonly int role
    cdef readonly Offset start
    cdef Offset end, index, word_count
    cdef double idf
    cdef bint touches, is_own, is_participle
    cdef object name

cdef class PartReader(WordReader):
    cdef SpanDecoder phrases
    cdef Offset step
    cdef MentionReader names

    cdef int begin(self) except -1
    @cython.locals(names=dict, words=list, written=Words, shift=Offset, span=Offset, start=Offset,
                   end=Offset, part=Part, may_modify=bint)
    cdef list collect(self)
    cdef bint _is_in_noun_phrase(self, Offset position) except -1
    @cython.locals(gap=Offset, start=Offset, is_space=bint)
    cdef bint _touches(self, Offset span) noexcept
    cdef bint _is_capitalised(self, Offset start) noexcept

@cython.final
cdef class RunFinder:
    cdef WordChoice choice
    cdef dict idf
    cdef double default_idf
    cdef bint has_models_idf, is_spaced, reads_grammar
    cdef Offset word_count

    @cython.locals(runs=list, first=Offset, run_end=Offset, after=Offset, part=Part, before=Part)
    cdef list runs(self, list words)
    cdef int _role(self, Part part) except -1
    @cython.locals(after=Offset, is_stopped=bint, part=Part)
    cdef Offset _join_name(self, list words, Offset first, name) except -1
    @cython.locals(negation=Part, part=Part, after=Offset, index=Offset)
    cdef Offset _join_negated(self, list words, Offset first) except -1
    @cython.locals(whole=Part, part=Part)
    cdef _join(self, list words, Offset first, Offset after, int role, bint is_apart)
    cdef double _idf(self, Part part) except -1
    cdef double _look_up(self, str form) except -1
