cimport cython

from hmm_tagger.document cimport Token

ctypedef Py_ssize_t Size

cdef Size END, FIRST_WORD, SENTENCE, SHARED, START, WORD
cdef Size LONGEST_REMEMBERED, MAX_REMEMBERED, MAX_FOR_ONE_WORD, MAX_DIGITS
cdef unsigned int ASCII_END, COMMA, SLOT_MARK, ZERO

@cython.final
@cython.no_gc
cdef class Template:
    cdef str tag, features
    cdef object lemma_source, case
    cdef bytes text
    cdef tuple slots
    cdef Template other

    cdef int keep_for(self, Token token, case) except -1
    cdef bint suits(self, Token token, case) except -1

@cython.final
cdef class Printer:
    cdef object parts_of, quote
    cdef dict templates, slot_tuples
    cdef bytearray buffer
    cdef bytes row
    cdef unsigned char separator
    cdef int[::1] cell_starts
    cdef Size template_count, length, word_count, cell_count

    @cython.locals(place=Size, token=Token, template=Template, position=Size, slot=Size)
    cpdef str text_of(
        self, tokens, list cases=*, list rows=*, list shared=*, Size offset=*, Size first_sentence=*
    )
    @cython.locals(last=Template, template=Template, tried=Size)
    cdef Template _template(self, Token token, case)
    @cython.locals(run=str)
    cdef Template _make(self, Token token, case)
    cdef Size _number(self, Size slot, Token token, Size offset, Size first_sentence) except? -1
    @cython.locals(end=Size, rest=Size, position=Size, output=cython.p_uchar)
    cdef int _put_number(self, Size number) except -1
    @cython.locals(size=Size, count=Size, position=Size, codes=cython.p_const_uchar)
    cdef int _find_cells(self, str row) except -1
    @cython.locals(start=Size, end=Size, length=Size, position=Size, lowest=cython.uint,
                   code=cython.uint, codes=cython.p_const_uchar, output=cython.p_uchar)
    cdef int _put_cell(self, Size cell) except -1
    cdef int _put_text(self, str text) except -1
    @cython.locals(size=Size, codes=cython.p_const_uchar, output=cython.p_uchar, length=Size,
                   position=Size)
    cdef Size _put_to_mark(self, bytes data, Size start) except -1
    cdef int _reserve(self, Size size) except -1
    cdef int _grow(self, Size capacity) except -1

@cython.locals(token=Token, number=Size, sentence=list)
cpdef list sentences_of(tokens)
@cython.locals(token=Token)
cpdef bint has_only(tokens, frozenset tags) except -1
@cython.locals(token=Token, end=Size, is_inside=bint)
cpdef list glued(tokens, str text)
@cython.locals(place=Size, token=Token)
cpdef str spelled(tokens, list are_glued)
@cython.locals(character=Py_UCS4)
cpdef str on_one_line(str text)
cdef bytes _encoded(str text)
