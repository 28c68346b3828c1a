"""What a model has learnt from a treebank's raw text about where words and sentences end."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.tallies import Tallied, Tally, packed
from hmm_tagger.document import Passage
from hmm_tagger.tokens.boundary_counts import SENTENCE_ROWS, check_rows, count_boundaries
from hmm_tagger.tokens.weights import Weights


class Boundaries(Tallied):
    """The tally that `boundary_counts` describes, and the weights that it gives."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.weights = Weights(arrays)

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        return count_boundaries(sentences)

    @classmethod
    def estimate(cls, tally: Tally) -> Self:
        from hmm_tagger.tokens.boundary_estimation import estimate_weights  # it needs NumPy

        return cls(packed(tally) | estimate_weights(tally))

    def tally(self) -> Tally:
        tally = super().tally()
        check_rows(tally)
        return tally

    def of_sentences_only(self) -> Self:
        """Return only what was learnt of sentences, which leaves the words to the rules."""
        rows = self.tally().items()
        return self.estimate(Counter({row: n for row, n in rows if row[0] in SENTENCE_ROWS}))
