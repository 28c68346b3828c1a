"""The counts that scores are made from. Every score is a fraction from 0 to 1."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

CONTEXT_WORDS = 12
EXAMPLES_PER_MISTAKE = 3
MAX_KINDS_OF_MISTAKE = 100_000  # This bounds the memory. The common kinds turn up early.
# The CoNLL 2018 scorer compares only these features, and none that belongs to a single language.
SCORED_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person "  # noqa: SIM905
    "Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()
)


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


class ColumnTally:
    """Counts the cells of a column that equal the gold ones, or that are `as_good`."""

    def __init__(self, as_good: Callable[[str, str], bool] = str.__eq__) -> None:
        self.correct = 0
        self._as_good = as_good
        self._has_gold = self._has_found = False

    def add(self, gold: str, found: str) -> None:
        self._has_gold |= bool(gold)
        self._has_found |= bool(found)
        self.correct += gold == found or self._as_good(gold, found)

    def f1(self, words: Matches) -> float | None:
        """Return the column's F1 over `words`, or None unless both sides fill the column."""
        is_scored = self._has_gold and self._has_found
        return words._replace(correct=self.correct).f1 if is_scored else None


def _any_lemma_will_do(gold: str, _found: str) -> bool:
    return not gold


def _scored_features_agree(gold: str, found: str) -> bool:
    differing = set(gold.split("|")) ^ set(found.split("|"))
    return SCORED_FEATURES.isdisjoint(feature.partition("=")[0] for feature in differing)


class Example(NamedTuple):
    """A mistake in its sentence: the words before it, the word itself and the words after."""

    before: list[str]
    word: str
    after: list[str]


class Mistake(NamedTuple):
    """A gold tag or gold words, what came out instead, how often, and the first cases."""

    gold: str
    predicted: str
    times: int
    examples: list[Example]

    def to_dict(self) -> dict[str, str | int]:
        return {"gold": self.gold, "predicted": self.predicted, "count": self.times}


class WordScores:
    """What is counted of words, whether they were given or were found in raw text."""

    def __init__(self) -> None:
        self.tallies = SentenceTallies()
        self.familiarity = ByFamiliarity()
        self.lemmas = ColumnTally(_any_lemma_will_do)
        self.features = ColumnTally(_scored_features_agree)
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._examples: defaultdict[tuple[str, str], list[Example]] = defaultdict(list)

    def mistakes(self, limit: int = 10) -> list[Mistake]:
        """Return the `limit` commonest mistakes, with examples."""
        commonest = sorted(self._mistakes, key=self._rank)[:limit]
        return [Mistake(*pair, self._mistakes[pair], self._examples[pair]) for pair in commonest]

    def _rank(self, pair: tuple[str, str]) -> Any:
        return -self._mistakes[pair]

    def _note(self, pair: tuple[str, str], words: Sequence[str], start: int, end: int) -> None:
        """Count a mistake, as (gold, predicted), in the `words` from `start` to `end`."""
        if pair in self._mistakes or len(self._mistakes) < MAX_KINDS_OF_MISTAKE:
            self._mistakes[pair] += 1
            if len(self._examples[pair]) < EXAMPLES_PER_MISTAKE:
                before = list(words[max(0, start - CONTEXT_WORDS) : start])
                after = list(words[end : end + CONTEXT_WORDS])
                self._examples[pair].append(Example(before, " ".join(words[start:end]), after))
