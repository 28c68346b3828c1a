"""A trained segmenter: read-only tables, which any number of decoders can share."""

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import Index
from hmm_tagger.base.tallies import MAX_COUNT
from hmm_tagger.segmentation.layout import BASE_BITS, ORDERS, WORD_KEY_BITS


class CutTables:
    """`arrays` holds λ and the counts that it is estimated from; docs/model-file.md lists them."""

    COUNTS = ("observed", "expected")

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.orders = [Index(arrays, name, BASE_BITS, width=2) for name in ORDERS]
        self.words = Index(arrays, "words", 64 - WORD_KEY_BITS, key_bits=WORD_KEY_BITS)

    def validate(self) -> None:
        """Accept any values: none is used as an index, so none can lead outside the tables."""

    def validate_counts(self) -> None:
        """Raise ValueError if no corpus could have given the counts."""
        from hmm_tagger.hmm.trigram_counts import TrigramCounts  # it needs NumPy

        tables = (TrigramCounts.from_arrays(self.arrays, name) for name in self.COUNTS)
        if not 0 < max(table.values.max(initial=0) for table in tables) < MAX_COUNT:
            raise ValueError("the numbers in its counts are not valid")
