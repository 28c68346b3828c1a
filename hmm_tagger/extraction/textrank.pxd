cimport cython

cdef const Py_ssize_t GAP, ROUNDS, WINDOW
cdef const double DAMPING

@cython.locals(word=Py_ssize_t, rank=cython.double[::1], shares=cython.double[::1],
               degrees=cython.double[::1])
cdef list _ranks(const int[::1] sequence, Py_ssize_t count, Py_ssize_t window)
@cython.locals(index=Py_ssize_t, later=Py_ssize_t, word=int, other=int)
cdef void _pass_on(const int[::1] sequence, Py_ssize_t window, const double[::1] shares,
                   double[::1] totals) noexcept
