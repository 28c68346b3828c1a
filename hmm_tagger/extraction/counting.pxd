cimport cython

from hmm_tagger.extraction.content cimport Word

@cython.locals(word=Word, total=dict, names=dict)
cpdef dict merged(counters, bint by_tag)
