"""Word classes, which let what is learnt of one word carry over to words that are used alike."""

from array import array
from collections.abc import Mapping

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import Index, build_index
from hmm_tagger.spans.layout import CLASS_BITS, CLASS_KEY_SHIFT, FINE_BITS
from hmm_tagger.spans.observing import word_keys_of


class WordClasses:
    """An index from the key of a word in lower case to its coarse and its fine class.

    All of a model's layers of entities share it. It holds no words, but only their hashes.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.index = Index(arrays, "classes", CLASS_BITS)

    @classmethod
    def of(cls, classes: Mapping[str, tuple[int, int]]) -> "WordClasses":
        """Build it from each word's coarse class, under 128, and its fine one, under 1,024."""
        keys = array("Q", [key >> CLASS_KEY_SHIFT for key in word_keys_of(list(classes))])
        values = array("Q", [coarse << FINE_BITS | fine for coarse, fine in classes.values()])
        return cls(build_index("classes", keys, values, CLASS_BITS))

    def validate(self) -> None:
        """Accept any classes: they are only ever hashed, so none can be out of bounds."""
