cimport cython

cdef const Py_ssize_t LONGEST_ENDING
cdef const double SHORTER_ENDING_WEIGHT

cpdef tuple edit_between(str word, str lemma)
@cython.locals(lowered=bint, prefix=str, old_ending=str, new_ending=str, stem_end=Py_ssize_t)
cpdef str edited(str word, str lower, tuple edit)
cdef str _last_letters(str word)

@cython.final
cdef class Ending:
    cdef list edits, ranked
    cdef dict longer

    cdef list commonest(self)

@cython.final
cdef class Endings:
    cdef list roots

    @cython.locals(ending=Ending, letter=str, lower=str, left=double, total=double, count=Py_ssize_t)
    cpdef dict odds(self, str word)
    @cython.locals(ending=Ending, letter=str)
    cdef void _add(self, str word, tuple edit)
    cdef Ending _root(self, str word)
