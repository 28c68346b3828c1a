"""The counts that scores are made from. Every score is a fraction from 0 to 1."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple


def fraction(part: float, whole: float) -> float | None:
    """Return `part` over `whole`, or None where there was nothing to get right."""
    return part / whole if whole else None


class Matches(NamedTuple):
    """How many things were found, how many the gold text has, and how many are in both."""

    correct: int
    found: int
    expected: int

    @property
    def precision(self) -> float:
        return fraction(self.correct, self.found) or 0.0

    @property
    def recall(self) -> float:
        return fraction(self.correct, self.expected) or 0.0

    @property
    def f1(self) -> float:
        return fraction(2 * self.correct, self.found + self.expected) or 0.0

    def plus(self, correct: int, found: int, expected: int) -> "Matches":
        return Matches(self.correct + correct, self.found + found, self.expected + expected)

    def to_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **self._asdict()}


class SentenceTallies:
    """A score that is sum(parts) / sum(wholes), kept sentence by sentence for resampling."""

    def __init__(self) -> None:
        self.parts = array("q")
        self.wholes = array("q")

    def __len__(self) -> int:
        return len(self.parts)

    def add(self, part: int, whole: int) -> None:
        self.parts.append(part)
        self.wholes.append(whole)

    @property
    def score(self) -> float:
        return fraction(sum(self.parts), sum(self.wholes)) or 0.0


class ByFamiliarity:
    """Counts the right answers for the words that a model knows, and for the others."""

    def __init__(self) -> None:
        self.words = {True: 0, False: 0}
        self._correct = {True: 0, False: 0}

    def add(self, is_known: bool, is_correct: bool) -> None:
        self.words[is_known] += 1
        self._correct[is_known] += is_correct

    def score(self, *, known: bool) -> float | None:
        return fraction(self._correct[known], self.words[known])


class Example(NamedTuple):
    """A mistake in its sentence: the words before it, the word itself and the words after."""

    before: list[str]
    word: str
    after: list[str]


CONTEXT_WORDS = 12
EXAMPLES_PER_MISTAKE = 3


def example_at(words: Sequence[str], start: int, end: int) -> Example:
    """Return the words from `start` to `end` with their context."""
    before = list(words[max(0, start - CONTEXT_WORDS) : start])
    return Example(before, " ".join(words[start:end]), list(words[end : end + CONTEXT_WORDS]))


class Mistake(NamedTuple):
    """A gold tag or gold words, what came out instead, how often, and the first cases."""

    gold: str
    predicted: str
    times: int
    examples: list[Example]

    def to_dict(self) -> dict[str, str | int]:
        return {"gold": self.gold, "predicted": self.predicted, "count": self.times}
