"""What a segmenter learns from: counts of three units in a row, each with the cut after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.hmm.trigram_counts import NO_COUNTS, TrigramCounts, pack, with_histories
from hmm_tagger.segmentation.adapting import adaptation_weight, corrections
from hmm_tagger.segmentation.ids import ANY, SplitSentences, ids_of, read_sentences, symbols_of
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.segmentation.pruning import Budget, pruned
from hmm_tagger.segmentation.words import ALWAYS, WordCounts
from hmm_tagger.text.traits import BOUNDARY
from hmm_tagger.text.units import Units

# While a corpus is counted, so that memory stops growing. It is far more than a model keeps.
COUNTING_BUDGET = Budget(triples=12_000_000, trigrams=2_000_000, bigrams=1_500_000, words=3_000_000)
MAX_EXAMPLE_WORDS = 200_000
MIN_CASE_POSTERIOR = 0.05  # a less likely case is not counted


@dataclass(frozen=True, eq=False)
class CutCounts:
    """A segmenter's counts. Those `observed` in segmented text stay apart from the `expected`.

    Baum-Welch makes the expected ones from raw text. The sentences of a small corpus stay as
    `examples` for `adapted_to`, and a larger one has None. No file holds them.
    """

    words: WordCounts
    observed: TrigramCounts = NO_COUNTS
    expected: TrigramCounts = NO_COUNTS
    examples: SplitSentences | None = ()

    @classmethod
    def of(cls, sentences: SplitSentences) -> Self:
        """Count segmented sentences."""
        *_, triples = read_sentences(sentences)
        words = WordCounts.of(chain.from_iterable(sentences))
        return cls(words, TrigramCounts.of(pack(*triples)), examples=_as_examples([sentences]))

    @classmethod
    def of_vocabulary(cls, weights: Mapping[str, float]) -> Self:
        """Count the inside of each word alone, as if it were seen in that many contexts."""
        words = list(weights)
        first, second, third = ids = read_sentences([[word] for word in words])[-1]
        is_boundary = [symbols_of(column) == BOUNDARY for column in ids]
        owners = np.cumsum(is_boundary[2]) - is_boundary[2]
        first = np.where(is_boundary[0], ids_of(np.array(ANY), 1), first)
        inside = ~is_boundary[1] & ~is_boundary[2]
        values = np.array(list(weights.values()), float)[owners[inside]]
        counts = TrigramCounts.of(pack(first, second, third)[inside], values)
        return cls(WordCounts.of(words).scaled(ALWAYS), counts)

    @classmethod
    def expected_in(cls, units: Units, posteriors: CutPosteriors) -> Self:
        """Return the E-step's counts: the posteriors of each unit's cases, with its symbols."""
        weights = np.asarray(posteriors.case_buffer).reshape(-1, 8)
        positions, cases = np.nonzero(weights >= MIN_CASE_POSTERIOR)
        histories = with_histories(np.asarray(units.symbols)[: len(weights)], BOUNDARY)
        columns = (
            ids_of(symbols[positions], cases >> shift & 1 | (symbols[positions] == BOUNDARY))
            for symbols, shift in zip(histories, (2, 1, 0), strict=True)
        )
        expected = TrigramCounts.of(pack(*columns), weights[positions, cases])
        return cls(WordCounts.of([]), expected=expected)

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """Return the sum of several sets of counts."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            WordCounts.total([part.words for part in parts]),
            TrigramCounts.total([part.observed for part in parts]),
            TrigramCounts.total([part.expected for part in parts]),
            _as_examples([part.examples for part in parts]),
        ).within(COUNTING_BUDGET)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        observed, expected = (
            TrigramCounts.from_arrays(arrays, x) for x in ("observed", "expected")
        )
        return cls(WordCounts.from_arrays(arrays), observed, expected)

    def arrays(self) -> Arrays:
        tables = self.observed.arrays("observed") | self.expected.arrays("expected")
        return {**self.words.arrays(), **tables}

    def __len__(self) -> int:
        return len(self.observed) + len(self.expected)

    def observed_mass(self) -> float:
        """Return how many units of segmented text the counts are worth."""
        return float(self.observed.values.sum())

    def with_expected(self, expected: TrigramCounts) -> Self:
        return replace(self, expected=expected)

    def scaled(self, weight: float) -> Self:
        """Return the counts as if the text had been seen `weight` times."""
        tables = self.observed.scaled(weight), self.expected.scaled(weight)
        return type(self)(self.words.scaled(weight), *tables, self.examples)

    def triples(self) -> TrigramCounts:
        """Return the observed and the expected counts together."""
        return TrigramCounts.total([self.observed, self.expected])

    def within(self, budget: Budget) -> Self:
        """Return these counts or, if they exceed `budget`, the most useful of them."""
        counts = replace(self, words=self.words.commonest(budget.words))
        if len(self) <= budget.triples:
            return counts
        observed, expected = pruned([self.observed, self.expected], budget)
        words = counts.words.more_than(budget.word_count)
        return replace(self, words=words, observed=observed, expected=expected)

    def adapted_to(self, new: Self) -> Self:
        """Return the sum with `new`, which is weighed up if it is much the smaller."""
        weight = adaptation_weight(self.observed, new.observed)
        total = self.total([self, new.scaled(weight)])
        if weight == 1 or not new.examples:
            return total
        added = corrections(total.triples(), new.examples)
        return replace(total, observed=TrigramCounts.total([total.observed, added]))


def _as_examples(parts: list[SplitSentences | None]) -> SplitSentences | None:
    sentences = [sentence for part in parts for sentence in part or ()]
    is_small = None not in parts and sum(map(len, sentences)) <= MAX_EXAMPLE_WORDS
    return sentences if is_small else None
