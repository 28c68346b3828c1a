"""A trained segmenter: read-only tables, which any number of decoders can share."""

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import Index
from hmm_tagger.segmentation.layout import BASE_BITS, ORDERS, WORD_KEY_BITS


class CutTables:
    """`arrays` holds λ and the counts that it is estimated from; docs/model-file.md lists them."""

    COUNTS = ("observed", "expected")

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.orders = [Index(arrays, name, BASE_BITS, width=2) for name in ORDERS]
        self.words = Index(arrays, "words", 64 - WORD_KEY_BITS, key_bits=WORD_KEY_BITS)

    def validate(self) -> None:
        """No value in these tables is used as an index, so none can lead outside them."""

    def validate_counts(self) -> None:
        from hmm_tagger.segmentation.count_checks import check_counts  # it needs NumPy

        check_counts(self.arrays)
