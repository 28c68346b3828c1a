cimport cython
from libc.stdint cimport int64_t, uint16_t, uint64_t

cdef extern from *:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define prefetch(item) __builtin_prefetch(&(item))
    #elif defined(_M_ARM64) || defined(_M_ARM64EC)
    #include <intrin.h>
    #define prefetch(item) __prefetch(&(item))
    #elif defined(_M_X64)
    #include <xmmintrin.h>
    #define prefetch(item) _mm_prefetch((const char*) &(item), _MM_HINT_T0)
    #else
    #define prefetch(item)
    #endif
    #define prefetch_string(items, position) \\
        prefetch(((char*) PyList_GET_ITEM(items, position))[0]); \\
        prefetch(((char*) PyList_GET_ITEM(items, position))[sizeof(PyASCIIObject) + 8])
    """
    void prefetch(...) nogil
    void prefetch_string(list items, Py_ssize_t position)

cdef const int64_t MISSING
cdef const int BLOCK, KEYS_PER_BUCKET, PILOTS

cdef extern from *:  # macros from setup.py
    const uint64_t GOLDEN_RATIO, MASK_64, SCRAMBLER

cpdef uint64_t extend(uint64_t fingerprint, uint64_t item) noexcept nogil

@cython.locals(pair=Py_ssize_t)
cpdef void fingerprint_pairs(
    const uint64_t[::1] firsts, const uint64_t[::1] seconds, uint64_t[::1] fingerprints, Py_ssize_t count
) noexcept nogil

cpdef void extend_all(uint64_t[::1] fingerprints, const int64_t[::1] items) noexcept

cdef uint64_t _mix(uint64_t key) noexcept nogil
cdef uint64_t _bucket(uint64_t mixed, uint64_t bucket_count) noexcept nogil
cdef uint64_t _slot(uint64_t mixed, uint64_t pilot, uint64_t slot_count) noexcept nogil

@cython.final
cdef class Probes:
    cdef uint64_t[::1] keys, payloads
    cdef int64_t[::1] positions, values

@cython.final
cdef class Index:
    cdef const uint16_t[::1] pilots
    cdef const uint64_t[::1] slots
    cdef int value_bits
    cdef uint64_t key_mask
    cdef Py_ssize_t width, bucket_count, slot_count

    cdef Py_ssize_t locate(self, uint64_t key) noexcept nogil

    @cython.locals(rest=uint64_t, value=int64_t)
    cdef int64_t value_at(self, Py_ssize_t position, uint64_t key) noexcept nogil

    cpdef int64_t get(self, uint64_t key) noexcept nogil

    @cython.locals(block=Py_ssize_t, first=Py_ssize_t, size=Py_ssize_t, item=Py_ssize_t)
    cdef void get_all(self, const uint64_t[::1] keys, int64_t[::1] values, Py_ssize_t count) noexcept nogil

    @cython.locals(item=Py_ssize_t, position=Py_ssize_t)
    cdef void locate_all(self, Probes probes, Py_ssize_t first, Py_ssize_t end) noexcept nogil

    @cython.locals(item=Py_ssize_t, position=Py_ssize_t)
    cdef void read_rows(self, Probes probes, Py_ssize_t first, Py_ssize_t end) noexcept nogil

    @cython.locals(largest=uint64_t, mask=uint64_t, slot=Py_ssize_t)
    cpdef uint64_t largest(self, int shift, int bits)

@cython.final
cdef class _Builder:
    cdef const uint64_t[::1] keys
    cdef int[::1] heads, sizes, links, owners
    cdef uint16_t[::1] pilots
    cdef object pilot_buffer
    cdef Py_ssize_t bucket_count, slot_count, largest_size

    @cython.locals(item=int, other=int)
    cdef void fill_buckets(self) noexcept
    @cython.locals(size=Py_ssize_t)
    cdef int choose_pilots(self) except -1
    cdef int find_pilot(self, Py_ssize_t bucket) except -1
    cdef bint try_pilot(self, int item, int pilot) noexcept

@cython.locals(builder=_Builder, slots=uint64_t[::1], width=Py_ssize_t, item=Py_ssize_t)
cpdef dict build_index(
    str name, const uint64_t[::1] keys, const uint64_t[::1] values, int value_bits,
    const uint64_t[::1] payloads=*,
)
