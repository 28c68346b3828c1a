"""Counts of tuples of strings: what a model's small tables are estimated from. They add."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from hmm_tagger.base.buffers import Arrays, deflated_json, inflated_json
from hmm_tagger.document import Passage

Tally = Counter[tuple[str, ...]]

MAX_COUNT = 1e18  # No corpus gives more, and sums of such counts are far from overflowing.


class Tallied:
    """A part of a model. Its `arrays` hold its tally, so that adapting can add to it."""

    COUNTS = ("tally",)

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        """Return the sentences' tally, which is empty if they do not show what this part learns."""
        raise NotImplementedError

    @classmethod
    def estimate(cls, tally: Tally) -> Self:
        """Return the part that a tally gives."""
        return cls(packed(tally))

    def tally(self) -> Tally:
        rows = inflated_json(self.arrays["tally"])
        return Counter({tuple(row[:-1]): row[-1] for row in rows})

    def validate(self) -> None:
        """Raise ValueError or TypeError unless the arrays, which came from a file, are sound."""

    def validate_counts(self) -> None:
        """Raise ValueError unless the tally is sound. It is checked only when it is read."""
        for key, count in self.tally().items():
            if not (0 < count < MAX_COUNT and all(type(x) is str for x in key)):
                raise ValueError("its counts are not valid")


def packed(tally: Tally) -> Arrays:
    """Return the array that `Tallied.tally` reads."""
    return {"tally": deflated_json([[*key, count] for key, count in sorted(tally.items())])}
