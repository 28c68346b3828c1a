cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hmm_tagger.base.index cimport Index, extend, fingerprint_pairs
from hmm_tagger.text.text cimport Text

cdef const int MAX_LETTERS, MAX_SHAPE, KIND_BITS
cdef int STEM_KEYS, TAG_BITS, WORD_BITS
cdef const int LONGEST_ENDING, LONGEST_HEAD, LONGEST_LENGTH
cdef int LONGEST_CASED_SUFFIX, LONGEST_PREFIX, LONGEST_SUFFIX
cdef uint32_t DIGIT, LETTER, LOWER, SCRIPT_MASK, SCRIPT_SHIFT, UPPER
cdef int EMOJI_SIGN, PUNCTUATION_SIGN, SYMBOL_SIGN
cdef const uint32_t ASCII_END
cdef uint32_t EMOJI, PUNCTUATION, SYMBOL, HYPHEN, BLANK
cdef int BIAS, SHAPE, POSITION, LENGTH, SUFFIX, CASED_SUFFIX, PREFIX, CHARACTER
cdef int CASING, CASING_TAGS, STEM, DERIVED, SIBLING, SIBLING_ENDING, HEAD, FIRST_PART, LAST_PART
cdef int STARTS_UPPER, HAS_UPPER, HAS_LOWER

cdef uint64_t stem_key(uint64_t fingerprint) noexcept nogil
cdef uint32_t _first_tag(uint32_t profile) noexcept nogil

@cython.final
cdef class Form:
    cdef uint32_t[::1] letters
    cdef uint64_t[::1] prefixes
    cdef Py_ssize_t length
    cdef int case
    cdef uint32_t traits
    cdef readonly int script
    cdef uint64_t shape, key

    @cython.locals(position=Py_ssize_t, shape_length=int, last_class=int64_t, in_the_middle=bint,
                   traits=uint32_t)
    cpdef void read(self, Text text, Py_ssize_t start, Py_ssize_t end, bint is_shouted) noexcept nogil
    @cython.locals(script=int)
    cdef int64_t _classify(self, int64_t character, uint32_t traits) noexcept nogil
    @cython.locals(fingerprint=uint64_t, position=Py_ssize_t)
    cdef uint64_t part(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef int shortest_stem(self) noexcept nogil
    @cython.locals(dropped=Py_ssize_t)
    cpdef list relative_keys(self)
    cpdef bint is_capitalised(self) noexcept nogil
    @cython.locals(has_sign=bint)
    cpdef bint is_alphanumeric(self) noexcept nogil
    cpdef int sign_kind(self) noexcept nogil
    cpdef uint32_t ending(self)

@cython.final
cdef class Describer:
    cdef Index relatives
    cdef const uint32_t[::1] profiles
    cdef Form form
    cdef uint64_t[::1] cues, values, details, question_keys, question_values
    cdef int[::1] words, owners, question_kinds, askers
    cdef int64_t[::1] answers
    cdef Py_ssize_t form_count, question_count, owner
    cdef readonly object cue_buffer
    cdef readonly Py_ssize_t count

    cpdef void clear(self) noexcept nogil
    @cython.locals(position=int)
    cpdef void describe(self, bint opens_sentence, Py_ssize_t word) noexcept nogil
    @cython.locals(question=Py_ssize_t)
    cpdef void finish(self) noexcept nogil
    @cython.locals(suffix=uint64_t, size=Py_ssize_t)
    cdef void _add_affixes(self) noexcept nogil
    @cython.locals(suffix=uint64_t, size=Py_ssize_t)
    cdef void _ask_for_derivations(self) noexcept nogil
    @cython.locals(first_end=Py_ssize_t, last_start=Py_ssize_t, position=Py_ssize_t, size=Py_ssize_t)
    cdef void _add_parts(self) noexcept nogil
    cdef void _ask(self, int kind, uint64_t value, uint64_t relative) noexcept nogil
    @cython.locals(tags=uint64_t, ending=uint64_t)
    cdef void _answer(self, int kind, uint64_t value, uint32_t profile) noexcept nogil
    @cython.locals(first=int64_t, is_itself=bint)
    cdef uint32_t _profile(self, int64_t words) noexcept nogil
    cdef void _add(self, int kind, uint64_t value, uint64_t detail) noexcept nogil
