cimport cython

from hmm_tagger.base.index cimport prefetch_string
from hmm_tagger.engine.results cimport Reader, TokenReader
from hmm_tagger.engine.workspace cimport Pool, Workspace

cdef extern from "Python.h":
    void untrack "PyObject_GC_UnTrack"(object container)

cdef int PARAGRAPHS, TAG
cdef const Py_ssize_t BATCH_WORDS
cdef Py_ssize_t BATCH_LENGTH

@cython.locals(string=str, results=list, reader=Reader)
cpdef list process(Pool pool, text, int steps, kind)
@cython.locals(string=str, reader=Reader, offset=Py_ssize_t)
cpdef list process_all(Pool pool, texts, int steps, kind)
cdef int _finish(Workspace workspace, list pending, int steps, Reader reader, list all_results) except -1
@cython.locals(word=Py_ssize_t, sentence=list, pairs=list)
cpdef list tag_one(Pool pool, words)
@cython.locals(done=Py_ssize_t, position=Py_ssize_t, all_tags=list, upcoming=list)
cpdef list tag_all(Pool pool, sentences, int steps, fixed)
@cython.locals(listed=list, position=Py_ssize_t)
cdef void _prefetch_words(words) noexcept
@cython.locals(word=Py_ssize_t, number=Py_ssize_t, position=Py_ssize_t, tags=list)
cdef int _tag_batch(Workspace workspace, int steps, fixed, list all_tags, Py_ssize_t first) except -1
@cython.locals(reader=TokenReader, word=Py_ssize_t, sentence=Py_ssize_t, tokens=list)
cpdef list annotate_words(Pool pool, list passages, int steps, fixed)
@cython.locals(word=Py_ssize_t)
cdef int _run_on_words(
    Workspace workspace, int steps, fixed, Py_ssize_t first, Py_ssize_t end
) except -1
