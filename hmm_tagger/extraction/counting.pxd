cimport cython

from hmm_tagger.extraction.content cimport Word

@cython.locals(word=Word, total=dict, names=dict, uses=dict)
cpdef dict merged(counters, bint by_tag)
