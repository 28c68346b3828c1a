cimport cython

cdef const Py_ssize_t LONGEST_ENDING, STEM_START
cdef const double LEAST_WEIGHT, SHORTER_ENDING_WEIGHT

@cython.final
cdef class Edit:
    cdef bint lowers, is_regular
    cdef str prefix, old_ending, new_ending
    cdef Py_ssize_t uses, call
    cdef double chance

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cpdef str applied(self, str word, str lower)
    @cython.locals(stem=Py_ssize_t)
    cdef bint is_safe_for(self, str word) except -1

@cython.locals(letter=Py_UCS4)
cpdef str lowered(str word, dict small_letters)
cpdef tuple difference(str word, str lower, str lemma)

@cython.final
cdef class Ending:
    cdef Ending shorter
    cdef dict longer, counts
    cdef Py_ssize_t total

    @cython.locals(count=Py_ssize_t)
    cdef add(self, Edit edit, Py_ssize_t length)

@cython.final
cdef class Endings:
    cdef list roots
    cdef Py_ssize_t calls

    @cython.locals(ending=Ending, letter=str, length=Py_ssize_t)
    cdef _add(self, str word, str lower, Edit edit, bint is_regular)
    @cython.locals(ending=Ending, left=double, share=double, edit=Edit, count=Py_ssize_t)
    cdef list suggestions(self, str word, str lower)
    @cython.locals(ending=Ending, longer=Ending, length=Py_ssize_t)
    cdef Ending _longest(self, str word, str lower)
    cdef Ending _root(self, str word)
