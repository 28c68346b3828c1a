cimport cython

from hmm_tagger.base.index cimport Index
from hmm_tagger.morphology.features cimport FeatureDecoder
from hmm_tagger.morphology.expanding cimport Expander
from hmm_tagger.lexicon.joining cimport Joiner
from hmm_tagger.extraction.listing cimport Listing
from hmm_tagger.lexicon.names cimport NameFinder
from hmm_tagger.lexicon.overlay cimport Overlay
from hmm_tagger.engine.strings cimport Strings
from hmm_tagger.segmentation.decoder cimport CutDecoder
from hmm_tagger.tagging.decoder cimport TagDecoder
from hmm_tagger.text.keys cimport key_of
from hmm_tagger.tokens.revising cimport Reviser
from hmm_tagger.tokens.sentences cimport SentenceMarker
from hmm_tagger.text.text cimport Text
from hmm_tagger.tokens.tokenizer cimport Tokenizer
from hmm_tagger.text.units cimport Units
from hmm_tagger.text.words cimport Words

cdef int CONFIDENCE, NAMES, PARAGRAPHS, POSTERIOR, SENTENCES, SPLIT, TAG, WHOLE_NAMES
cdef int FEATURES, INNER_WORDS, MOST_PARTS, TERMS, WHOLE_TERMS
cdef const Py_ssize_t MAX_IDLE_LENGTH, MIN_THREADED_LENGTH

@cython.final
cdef class Workspace:
    cdef readonly Text text
    cdef readonly Units units
    cdef readonly Words words
    cdef readonly TagDecoder tagger
    cdef readonly CutDecoder segmenter
    cdef Tokenizer tokenizer
    cdef Reviser reviser
    cdef SentenceMarker marker
    cdef bint has_reviser
    cdef Overlay overlay
    cdef NameFinder names
    cdef Joiner joiner
    cdef Listing listing
    cdef Expander expander
    cdef FeatureDecoder features
    cdef object lemmatizer
    cdef bint has_multiwords, has_features, is_expanded
    cdef int[::1] no_tags
    cdef Words spans
    cdef Strings strings
    cdef Index known
    cdef int[::1] outside_labels
    cdef readonly tuple tag_names
    cdef bint has_tagger, has_segmenter, has_overlay, has_labels, has_terms

    cpdef void load(self, str string)
    cpdef void load_sentences(self, list sentences)
    cdef void clear(self) noexcept
    @cython.locals(first=Py_ssize_t)
    cdef Py_ssize_t add_sentence(self, given, Py_ssize_t position) except -1
    cpdef void run(self, int steps)
    @cython.locals(uses_tagger=bint)
    cdef int _run(self, int steps) except -1 nogil
    cdef int _tag(self, int steps) except -1 nogil
    cdef int _split(self, Words words, bint is_wrapped) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cdef int _find_names(self, int steps) except -1 nogil
    @cython.locals(word=Py_ssize_t)
    cdef int _decode(self, int steps) except -1 nogil
    cdef int _label(self, Py_ssize_t word) noexcept nogil
    cpdef bint is_term(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef bint is_user_word(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef bint lists(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cpdef bint knows(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil

@cython.final
cdef class Pool:
    cdef object parts, lemmatizer
    cdef list idle

    cpdef Workspace take(self)
    cpdef void give_back(self, Workspace workspace)
