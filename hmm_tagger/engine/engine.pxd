cimport cython

from hmm_tagger.base.index cimport prefetch_string
from hmm_tagger.engine.stage cimport Plan
from hmm_tagger.engine.workspace cimport Workspace

ctypedef Py_ssize_t Offset

cdef const Offset BATCH_WORDS, MAX_IDLE_LENGTH
cdef Offset BATCH_LENGTH

@cython.final
cdef class Engine:
    cdef readonly object parts
    cdef readonly object lemmatizer
    cdef object spelling
    cdef set idle

    @cython.locals(string=str, results=list)
    cpdef list read(self, Plan plan, text, request=*)
    @cython.locals(string=str, offset=Offset, pending=list, all_results=list)
    cpdef list read_all(self, Plan plan, texts, request=*)
    @cython.locals(sentence=list, results=list)
    cpdef list read_sentence(self, Plan plan, words)
    @cython.locals(position=Offset, all_results=list, counts=list, upcoming=list)
    cpdef list read_sentences(self, Plan plan, sentences, fixed=*)
    cpdef list read_passages(self, Plan plan, list passages, fixed=*)
    cpdef ReaderContext on_text(self, Plan plan, str text)
    cpdef ReaderContext on_words(self, Plan plan, sentences, fixed=*)
    @cython.locals(workspace=Workspace)
    cdef Workspace _take(self, Plan plan)
    cdef int _give_back(self, Workspace workspace) except -1

@cython.final
cdef class ReaderContext:
    cdef Engine engine
    cdef Workspace workspace

cdef int _finish_texts(Workspace workspace, list pending, list all_results) except -1
cdef int _finish_given(Workspace workspace, list counts, passages, list all_results) except -1
@cython.locals(listed=list, position=Offset)
cdef void _prefetch_words(words) noexcept
