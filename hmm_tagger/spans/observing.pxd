cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index
from hmm_tagger.text.keys cimport key_of, read_keys
from hmm_tagger.text.text cimport Text
from hmm_tagger.text.words cimport Words

ctypedef Py_ssize_t Step

cdef const int AFFIX_LETTERS, CAPITAL, COLUMN_GAP, REACH
cdef const uint32_t HYPHEN, TAB
cdef const uint64_t MIXER
cdef int BREAKS, CLOSES, NEVER_IN, WAS_IN, ROLE_MASK, SPLIT_SHIFT, LAST_SPLIT
cdef int CLASS_BITS, CLASS_KEY_SHIFT, FINE_BITS, MAX_CUES, VALUE_BITS

cdef extern from *:  # macros from setup.py
    const uint32_t DIGIT, HAN, LETTER, LOWER, NEWLINE, PUNCTUATION, UPPER
    const uint64_t MASK_64

@cython.final
cdef class Observer:
    cdef Index known, classes
    cdef readonly Text text
    cdef Words words
    cdef readonly Words steps
    cdef const uint64_t[::1] tag_keys
    cdef readonly uint64_t[::1] keys, sorts, cues
    cdef readonly uint8_t[::1] kinds
    cdef readonly int[::1] sources, cue_starts
    cdef uint64_t[::1] lookups, tags, fine, coarse
    cdef int64_t[::1] entries
    cdef uint32_t[::1] shapes
    cdef uint8_t[::1] roles, is_closed
    cdef Step first, end
    cdef readonly Py_ssize_t cue_count

    cdef int reserve(self) except -1
    @cython.locals(word=Py_ssize_t, tag=uint64_t, last=Step)
    cdef void read(self, const int[::1] tags, const int[::1] own_types) noexcept nogil
    @cython.locals(first=Step, step=Step, start=int, end=int, offset=int, entry=int64_t)
    cdef void _add_word(self, Py_ssize_t word, uint64_t tag, bint is_taken) noexcept nogil
    @cython.locals(step=Step, later=uint32_t, opening=uint32_t, position=int)
    cdef void _add_step(self, Py_ssize_t word, int start, int end, uint64_t tag) noexcept nogil
    @cython.locals(start=int, end=int, position=int, is_wide=bint)
    cdef bint _starts_column(self, Py_ssize_t word) noexcept nogil
    @cython.locals(count=Step, step=Step, key=uint64_t, word=int, length=int)
    cdef void _find_classes(self) noexcept nogil
    @cython.locals(pattern=uint64_t, previous=uint32_t, code=uint32_t, position=int)
    cdef uint64_t _pattern(self, Step step, bint counts_digits) noexcept nogil
    @cython.locals(step=Step, sort=uint64_t, role=int, by_word=bint, by_sort=bint)
    cdef void _close_steps(self) noexcept nogil
    cdef bint is_in_compound(self, Step step) noexcept nogil
    @cython.locals(start=int)
    cdef bint _is_hyphen(self, Step step) noexcept nogil
    @cython.locals(step=Step)
    cpdef int observe(self, Step first, Step end) except -1 nogil
    @cython.locals(word=uint64_t, before=uint64_t, after=uint64_t)
    @cython.locals(tag=uint64_t, tag_before=uint64_t, tag_after=uint64_t)
    cdef void _note_window(self, Step step) noexcept nogil
    @cython.locals(nearest=Step, farthest=Step, other=Step, opener=Step, tag=uint64_t, tag_before=uint64_t)
    cdef void _note_clause(self, Step step) noexcept nogil
    @cython.locals(first=Step, last=Step, left=Step, right=Step)
    cdef void _note_capitals(self, Step step) noexcept nogil
    cdef void _note_classes(self, Step step) noexcept nogil
    cdef void _note_spaces(self, Step step) noexcept nogil
    cdef inline void _note(self, uint64_t kind, uint64_t a, uint64_t b, uint64_t c) noexcept nogil
    cdef inline uint64_t _word(self, Step step) noexcept nogil
    cdef inline uint64_t _tag(self, Step step) noexcept nogil
    cdef inline uint32_t _shape(self, Step step) noexcept nogil
    @cython.locals(start=int, end=int, length=int, first=int, position=int, affix=uint64_t)
    cdef uint64_t _affix(self, Step step, bint is_suffix) noexcept nogil
    cdef int _grow(self, Py_ssize_t count) except -1
    cdef int _grow_cues(self, Py_ssize_t steps) except -1 with gil

@cython.locals(text=Text)
cpdef list word_keys_of(list words)
cdef uint64_t _mixed(uint64_t key, uint64_t item) noexcept nogil
@cython.locals(shape=uint32_t)
cdef uint32_t _shape_of(uint32_t opening, uint32_t later, int length) noexcept nogil
