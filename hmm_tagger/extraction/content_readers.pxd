cimport cython
from libc.stdint cimport uint32_t

from hmm_tagger.engine.reader cimport Offset
from hmm_tagger.engine.results cimport TagReader
from hmm_tagger.text.words cimport Words
from hmm_tagger.extraction.content cimport Word, WordChoice
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.morphology.expanding cimport Expander

cdef int ADJECTIVE, NAME, NOUN, OTHER, SUFFIX, VERB

cdef extern from *:  # macros from setup.py
    const uint32_t DIGIT, SPACED

cdef class WordReader(TagReader):
    cdef Joiner joiner
    cdef Expander expander
    cdef int[::1] tags
    cdef WordChoice choice

    cdef list collect(self)
    @cython.locals(words=list, word=Word, span=Offset, count=Offset)
    cdef list _words(self, bint keeps_all)
    @cython.locals(first=Offset, last=Offset, tag=int, count=Offset)
    cdef int _find_spans(self, bint keeps_all) except -1
    cdef inline int _role(self, Offset word) noexcept
    cdef inline int _tag(self, Offset word) noexcept
    @cython.locals(last=Offset, opening=int, closing=int, is_term=bint, is_long_verb=bint)
    cdef Offset _term_last(self, Offset first) except -1
    @cython.locals(given=int, tag=int)
    cdef int _term_tag(self, Offset first, Offset last) except -1
    @cython.locals(start=Offset)
    cdef inline bint _joins(self, Offset word) noexcept
    @cython.locals(closing=int, usual=int, word=Offset)
    cdef int _compound_tag(self, Offset first, Offset last) except -1
    @cython.locals(word=Offset, span=Offset)
    cdef int _name_parts(self, list strings) except -1

cdef class SpellingReader(WordReader):
    @cython.locals(words=list, word=Word, index=Offset)
    cdef list collect(self)
