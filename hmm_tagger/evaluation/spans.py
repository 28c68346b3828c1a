"""Scores of chunks or entities. A span is right if its type and both of its ends are."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from hmm_tagger.evaluation.measures import Matches, SentenceTallies
from hmm_tagger.tagging.spans import Span


class SpanScores:
    """Counts the right, found and expected spans of each type, a sentence at a time."""

    def __init__(self) -> None:
        self.tallies = SentenceTallies()
        self._correct: Counter[str] = Counter()
        self._found: Counter[str] = Counter()
        self._expected: Counter[str] = Counter()

    def add(self, gold: Iterable[Span], predicted: Iterable[Span]) -> None:
        expected, found = set(gold), set(predicted)
        correct = expected & found
        self._correct.update(span.type for span in correct)
        self._found.update(span.type for span in found)
        self._expected.update(span.type for span in expected)
        self.tallies.add(2 * len(correct), len(expected) + len(found))

    @property
    def matches(self) -> Matches:
        return Matches(self._correct.total(), self._found.total(), self._expected.total())

    @property
    def precision(self) -> float:
        return self.matches.precision

    @property
    def recall(self) -> float:
        return self.matches.recall

    @property
    def f1(self) -> float:
        return self.matches.f1

    def per_type(self) -> dict[str, Matches]:
        """Return each type's precision, recall and F1, the commonest gold type first."""
        types = sorted(self._expected | self._found, key=lambda x: (-self._expected[x], x))
        return {x: Matches(self._correct[x], self._found[x], self._expected[x]) for x in types}

    def to_dict(self) -> dict[str, Any]:
        per_type = {name: matches.to_dict() for name, matches in self.per_type().items()}
        return {**self.matches.to_dict(), "per_type": per_type}
