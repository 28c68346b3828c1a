cimport cython

cdef int CONSONANT, CONTROL, CR, EXTEND, JOINER, LF, LINKER, PICTOGRAPH, PLAIN, PREPEND, REGIONAL
cdef int HANGUL_L, HANGUL_LV, HANGUL_LVT, HANGUL_T, HANGUL_V, SPACING_MARK
cdef const int JOINED_PICTOGRAPH, LINKED

cdef bint joins(int state, int kind) noexcept nogil
@cython.locals(linked=int)
cdef int advance(int state, int kind) noexcept nogil
