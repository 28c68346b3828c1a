cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from hmm_tagger.text.graphemes cimport advance, joins
from hmm_tagger.text.words cimport Words

cdef const uint16_t[::1] BLOCKS, ROWS
cdef const uint32_t[::1] RECORDS
cdef str BLANK_SIGN
cdef int FIRST_SHAPED_SCRIPT
cdef const Py_ssize_t LONGEST_TEXT, LONGEST_COMPOSED, LONGEST_REFERENCE, FIRST_CAPACITY

cdef extern from *:  # macros from setup.py
    const uint32_t ATTACHED, COMPOSING, DIGIT, EMOJI, JOINING, NEWLINE, PADDING
    const uint32_t BEFORE_SOFT_HYPHEN, DISGUISED, SCRIPT_MASK, SPACE, SPACED
    const uint64_t GOLDEN_RATIO, MASK_64
    const int BLOCK_BITS, BREAK_SHIFT, CONTROL, SCRIPT_SHIFT

@cython.final
cdef class Text:
    cdef readonly Py_ssize_t length
    cdef readonly uint32_t[::1] typed, folded, lowered, traits
    cdef uint64_t[::1] prefixes
    cdef int[::1] starts, ends
    cdef readonly Py_ssize_t mapped, shift
    cdef Py_ssize_t capacity

    cpdef void clear(self) noexcept

    @cython.locals(start=Py_ssize_t, position=Py_ssize_t, seen=uint32_t, prefix=uint64_t)
    cpdef int append(self, str string) except -1
    cdef int append_words(self, list strings, Words words) except -1

    @cython.locals(is_changed=bint)
    cdef int normalise(self, str string, Py_ssize_t start, uint32_t seen) except -1
    @cython.locals(position=Py_ssize_t, end=Py_ssize_t)
    cdef bint is_disguised(self, Py_ssize_t start) noexcept
    @cython.locals(base=Py_ssize_t, offset=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t,
                   traits=uint32_t, spelling=str)
    cdef int respell(self, str string, Py_ssize_t start) except -1
    cdef int make_room(self) except -1
    cdef void keep(self, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(position=Py_ssize_t)
    cdef int map_all(self) except -1 nogil
    cdef int grow_offsets(self) except -1
    @cython.locals(kept=Py_ssize_t, position=Py_ssize_t, code=uint32_t, loosened=uint32_t)
    cdef int remove_padding(self, Py_ssize_t start, bint goes_with_previous) except -1 nogil

    cpdef Py_ssize_t start_offset(self, Py_ssize_t start) noexcept nogil
    cpdef Py_ssize_t end_offset(self, Py_ssize_t end) noexcept nogil
    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cpdef Py_ssize_t position_of(self, Py_ssize_t offset) noexcept nogil
    @cython.locals(word=Py_ssize_t)
    cpdef void write_offsets(self, Words words, Words written)

    cdef uint32_t code_at(self, Py_ssize_t position) noexcept nogil
    cdef bint has(self, Py_ssize_t position, uint32_t traits) noexcept nogil
    cdef Py_ssize_t run_end(self, Py_ssize_t start, uint32_t traits) noexcept nogil
    cdef Py_ssize_t blanks_end(self, Py_ssize_t start) noexcept nogil
    cdef Py_ssize_t cluster_end(self, Py_ssize_t start) noexcept nogil
    @cython.locals(start=Py_ssize_t)
    cdef Py_ssize_t cluster_start(self, Py_ssize_t end) noexcept nogil
    cdef Py_ssize_t repeat_end(self, Py_ssize_t start) noexcept nogil

    cpdef str spelling(self, Py_ssize_t start, Py_ssize_t end)
    cpdef str plain(self, Py_ssize_t start, Py_ssize_t end)
    cdef int reserve(self, Py_ssize_t length) except -1
    cdef void grow(self, Py_ssize_t length)

    @cython.locals(record=Py_ssize_t, traits=uint32_t)
    cdef uint32_t put(self, Py_ssize_t position, uint32_t code) noexcept

    @cython.locals(state=int, kind=int, joined=bint, is_changed=bint, first=Py_ssize_t,
                   position=Py_ssize_t)
    cdef bint find_clusters(self, Py_ssize_t start, Py_ssize_t end) except -1

    @cython.locals(seen=uint32_t, visible=bint, is_changed=bint, position=Py_ssize_t)
    cdef bint bind(self, Py_ssize_t start, Py_ssize_t end) except -1

    @cython.locals(composed=str, in_ligature=uint32_t, position=Py_ssize_t)
    cdef bint recompose(self, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(row=Py_ssize_t)
cdef Py_ssize_t _record_of(uint32_t code) noexcept

cdef tuple _spelling_at(str string, Py_ssize_t offset)

@cython.locals(seen=uint32_t, traits=uint32_t, script=int, is_shaped=bint, parts=list,
               offset=Py_ssize_t, end=Py_ssize_t)
cpdef str plain(str string)

@cython.locals(text=Text)
cpdef list fold_all(strings)
