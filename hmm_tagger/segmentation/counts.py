"""What a segmenter learns from: counts of three units in a row, each with the cut after it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from hmm_tagger.buffers import Arrays, json_array
from hmm_tagger.hmm.histories import with_histories
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, pack
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.text.text import Text, fold_all
from hmm_tagger.text.traits import BOUNDARY, PADDING
from hmm_tagger.text.units import Units

# An id has 20 bits for a symbol, so the class symbols take the place of the private-use planes.
PRIVATE_PLANES = 0xF0000
ANY = PADDING  # stands for whatever comes before a dictionary's word
MIN_CASE_POSTERIOR = 0.05  # a less likely case is not counted


@dataclass(frozen=True, eq=False)
class CutCounts:
    """An id is a symbol and a bit for the cut after it. `words` are the folded known words.

    Counts `observed` in segmented text stay apart from those `expected` in raw text.
    """

    words: list[str]
    observed: TrigramCounts
    expected: TrigramCounts

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> Self:
        """Count segmented sentences."""
        keys = pack(*_ids(sentences))
        words = fold_all(list(set(chain.from_iterable(sentences))))
        return cls(sorted(set(words)), TrigramCounts.of(keys), TrigramCounts.empty())

    @classmethod
    def of_vocabulary(cls, weights: Mapping[str, float]) -> Self:
        """Count the inside of each word alone, as if it were seen in that many contexts."""
        words = list(weights)
        first, second, third = ids = _ids([[word] for word in words])
        is_boundary = [symbols_of(column) == BOUNDARY for column in ids]
        owners = np.cumsum(is_boundary[2]) - is_boundary[2]
        first = np.where(is_boundary[0], ids_of(np.array(ANY), 1), first)
        inside = ~is_boundary[1] & ~is_boundary[2]
        values = np.array(list(weights.values()), float)[owners[inside]]
        counts = TrigramCounts.of(pack(first, second, third)[inside], values)
        return cls(sorted(set(fold_all(words))), counts, TrigramCounts.empty())

    @classmethod
    def expected_in(cls, units: Units, posteriors: CutPosteriors) -> Self:
        """The E-step's counts: the posteriors of each unit's cases, joined to its symbols."""
        weights = np.asarray(posteriors.case_buffer).reshape(-1, 8)
        places, cases = np.nonzero(weights >= MIN_CASE_POSTERIOR)
        histories = with_histories(np.asarray(units.symbols)[: len(weights)], BOUNDARY)
        columns = (
            ids_of(symbols[places], cases >> shift & 1 | (symbols[places] == BOUNDARY))
            for symbols, shift in zip(histories, (2, 1, 0), strict=True)
        )
        expected = TrigramCounts.of(pack(*columns), weights[places, cases])
        return cls([], TrigramCounts.empty(), expected)

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """The sum of several sets of counts."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            sorted(dict.fromkeys(chain.from_iterable(part.words for part in parts))),
            TrigramCounts.total([part.observed for part in parts]),
            TrigramCounts.total([part.expected for part in parts]),
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tables = (TrigramCounts.from_arrays(arrays, name) for name in ("observed", "expected"))
        return cls(json.loads(bytes(arrays["vocabulary"])), *tables)

    def arrays(self) -> Arrays:
        return {
            "vocabulary": json_array(self.words),
            **self.observed.arrays("observed"),
            **self.expected.arrays("expected"),
        }

    def __len__(self) -> int:
        return len(self.observed) + len(self.expected)

    def with_expected(self, expected: TrigramCounts) -> Self:
        return type(self)(self.words, self.observed, expected)


def ids_of(symbols: Array, cuts: Array | int) -> Array:
    symbols = symbols.astype(np.int64)
    classes = symbols - PADDING + PRIVATE_PLANES
    return np.where(symbols >= PADDING, classes, symbols.clip(max=PRIVATE_PLANES - 1)) << 1 | cuts


def symbols_of(ids: Array) -> Array:
    symbols: Array = ids >> 1
    return np.where(symbols >= PRIVATE_PLANES, symbols - PRIVATE_PLANES + PADDING, symbols)


def _ids(sentences: Sequence[Sequence[str]]) -> tuple[Array, Array, Array]:
    """The triples of ids. Units are found in the unspaced text, as they will be in use."""
    pieces = list(chain.from_iterable((*words, "\n") for words in sentences))
    text, units = Text(), Units()
    text.append("".join(pieces))
    units.read(text)
    ends_word = np.zeros(text.length + 1, bool)
    ends_word[np.cumsum(np.fromiter(map(len, pieces), np.int64))] = True
    symbols = np.asarray(units.symbols)[: units.count]
    cuts = ends_word[np.asarray(units.starts)[1 : units.count + 1]] | (symbols == BOUNDARY)
    cuts[:-1] |= symbols[1:] == BOUNDARY
    return with_histories(ids_of(symbols, cuts), int(ids_of(np.array(BOUNDARY), 1)))
