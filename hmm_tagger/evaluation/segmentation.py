"""Scores of words found in raw text, as the CoNLL 2018 scorer counts them.

A word is right if it covers the same characters as a gold word. Whitespace is not counted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from hmm_tagger.evaluation.measures import (
    EXAMPLES_PER_MISTAKE,
    ByFamiliarity,
    Example,
    Matches,
    Mistake,
    SentenceTallies,
    example_at,
)

MAX_KINDS_OF_MISTAKE = 100_000  # keeps memory bounded; the common kinds turn up early


class Cutting(NamedTuple):
    """A sentence's words, their tags if it has any, and the offset of the first character."""

    words: Sequence[str]
    tags: Sequence[str] | None
    offset: int = 0

    def boundaries(self) -> list[int]:
        return list(accumulate(map(len, map(without_spaces, self.words)), initial=self.offset))


def without_spaces(text: str) -> str:
    return "".join(text.split())


class SegmentationScores:
    """Counts that grow a sentence at a time."""

    def __init__(self) -> None:
        self.words = Matches(0, 0, 0)
        self.tallies = SentenceTallies()
        self.familiarity = ByFamiliarity()
        self._correct_with_tag: int | None = None
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._examples: defaultdict[tuple[str, str], list[Example]] = defaultdict(list)

    def add(self, gold: Cutting, found: Cutting, knows: Callable[[str], bool] | None) -> None:
        gold_cuts, found_cuts = gold.boundaries(), found.boundaries()
        position_of = {span: position for position, span in enumerate(pairwise(found_cuts))}
        matches = [position_of.get(span) for span in pairwise(gold_cuts)]
        correct = len(matches) - matches.count(None)
        self.words = Matches(
            self.words.correct + correct,
            self.words.found + len(found.words),
            self.words.expected + len(gold.words),
        )
        self.tallies.add(2 * correct, len(found.words) + len(gold.words))
        if knows:
            for word, match in zip(gold.words, matches, strict=True):
                self.familiarity.add(bool(knows(word)), match is not None)
        if gold.tags and found.tags:
            self._correct_with_tag = (self._correct_with_tag or 0) + sum(
                match is not None and found.tags[match] == tag
                for tag, match in zip(gold.tags, matches, strict=True)
            )
        if correct < len(gold.words):
            self._note_mistakes(gold.words, gold_cuts, found.words, found_cuts)

    @property
    def precision(self) -> float:
        return self.words.precision

    @property
    def recall(self) -> float:
        return self.words.recall

    @property
    def f1(self) -> float:
        return self.words.f1

    @property
    def known_recall(self) -> float | None:
        return self.familiarity.score(known=True)

    @property
    def unknown_recall(self) -> float | None:
        return self.familiarity.score(known=False)

    @property
    def joint_f1(self) -> float | None:
        """F1 where a word must also have the right tag."""
        if self._correct_with_tag is None:
            return None
        return self.words._replace(correct=self._correct_with_tag).f1

    def mistakes(self, limit: int = 10) -> list[Mistake]:
        """The stretches most often cut wrongly."""
        commonest = self._mistakes.most_common(limit)
        return [Mistake(*pair, count, self._examples[pair]) for pair, count in commonest]

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.words.to_dict(),
            "known_recall": self.known_recall,
            "unknown_recall": self.unknown_recall,
            "unknown_words": self.familiarity.words[False],
            "joint_f1": self.joint_f1,
            "mistakes": [mistake.to_dict() for mistake in self.mistakes(20)],
        }

    def _note_mistakes(
        self, gold: Sequence[str], gold_cuts: list[int], found: Sequence[str], found_cuts: list[int]
    ) -> None:
        """Between two cuts that both sides make, more than one word on a side is a mistake."""
        found_at = {cut: position for position, cut in enumerate(found_cuts)}
        shared = [(at, found_at[cut]) for at, cut in enumerate(gold_cuts) if cut in found_at]
        for (start, found_start), (end, found_end) in pairwise(shared):
            if end - start == found_end - found_start == 1:
                continue
            pair = " ".join(gold[start:end]), " ".join(found[found_start:found_end])
            if pair in self._mistakes or len(self._mistakes) < MAX_KINDS_OF_MISTAKE:
                self._mistakes[pair] += 1
                if len(self._examples[pair]) < EXAMPLES_PER_MISTAKE:
                    self._examples[pair].append(example_at(gold, start, end))
