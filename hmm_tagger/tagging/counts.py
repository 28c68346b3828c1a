"""What a tagger learns from: counts of three (word, tag) entries in a row."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Self

import numpy as np

from hmm_tagger.buffers import Arrays, json_array
from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.histories import with_histories
from hmm_tagger.hmm.trigram_counts import MAX_ID, Array, TrigramCounts, pack
from hmm_tagger.tagging.expectation import Expectation
from hmm_tagger.tagging.layout import MAX_TAGS, TAG_BITS
from hmm_tagger.tagging.tables import entries_in
from hmm_tagger.text.text import fold_all

Entry = tuple[str, str]

TABLES = ("observed", "expected", "listed")


@dataclass(frozen=True, eq=False)
class TagCounts:
    """Ids count the sorted `entries` from 1; 0 is the sentence boundary. Words are folded.

    Counts that were `observed` in tagged text stay apart from those `expected` in raw text, so
    that Baum-Welch can weigh the second kind against the first. A dictionary's entries are
    `listed`, each as the last of a triple.
    """

    entries: list[Entry]
    observed: TrigramCounts
    expected: TrigramCounts
    listed: TrigramCounts = field(default_factory=TrigramCounts.empty)

    @classmethod
    def of_dictionary(cls, dictionary: Mapping[str, Iterable[str]]) -> Self:
        """No counts, but the tags that some folded words are limited to."""
        entries, ids = number_entries(
            (word, tag) for word in dictionary for tag in dictionary[word]
        )
        return cls(entries, TrigramCounts.empty(), TrigramCounts.empty(), TrigramCounts.of(ids[1:]))

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Entry]]) -> Self:
        """Count tagged sentences, none of them empty."""
        numbers: dict[Entry, int] = defaultdict(count(1).__next__)
        ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int64)
        ends = np.cumsum([len(sentence) for sentence in sentences])
        padded = np.insert(ids, np.concatenate([[0, 0], ends.repeat(2)]), 0)
        first, second, third = padded[:-2], padded[1:-1], padded[2:]
        between_sentences = (second == 0) & ((first != 0) | (third == 0))
        words = fold_all([word for word, _ in numbers])
        entries, new_ids = number_entries(
            list(zip(words, (tag for _, tag in numbers), strict=True))
        )
        keys = pack(new_ids[first], new_ids[second], new_ids[third])[~between_sentences]
        return cls(entries, TrigramCounts.of(keys), TrigramCounts.empty())

    @classmethod
    def expected_in(
        cls, sentences: Sequence[Sequence[str]], expectation: Expectation, tags: Sequence[str]
    ) -> Self:
        """The E-step's counts: the posteriors of these sentences' `tags`, joined to their words."""
        places, triples, weights = map(np.asarray, expectation.items())
        numbers: dict[str | None, int] = defaultdict(count(1).__next__, {None: 0})
        stream = chain.from_iterable((*words, None) for words in sentences)
        histories = with_histories(np.fromiter(map(numbers.__getitem__, stream), np.int64), 0)
        tag_count = len(tags) + 1
        pairs = np.stack(
            [
                words[places] * tag_count + (triples >> shift * TAG_BITS & MAX_TAGS)
                for words, shift in zip(histories, (2, 1, 0), strict=True)
            ]
        )
        is_used = np.zeros(len(numbers) * tag_count, bool)
        is_used[pairs] = True
        word_ids, tag_ids = np.divmod(np.flatnonzero(is_used)[1:], tag_count)
        spellings = fold_all([word or "" for word in numbers])
        entries, ids = number_entries(
            zip(
                map(spellings.__getitem__, word_ids.tolist()),
                map(tags.__getitem__, (tag_ids - 1).tolist()),
                strict=True,
            )
        )
        expected = TrigramCounts.of(pack(*ids[np.cumsum(is_used)[pairs] - 1]), weights)
        return cls(entries, TrigramCounts.empty(), expected)

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """The sum of several sets of counts."""
        if len(parts) == 1:
            return parts[0]
        entries, new_ids = number_entries([entry for part in parts for entry in part.entries])
        tables, offset = [], 1
        for part in parts:
            ids = np.concatenate([[0], new_ids[offset : offset + len(part.entries)]])
            tables.append([getattr(part, name).renumbered(ids) for name in TABLES])
            offset += len(part.entries)
        return cls(entries, *map(TrigramCounts.total, zip(*tables, strict=True)))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        entries = entries_in(arrays)
        tables = [TrigramCounts.from_arrays(arrays, name) for name in TABLES]
        if max(column.max(initial=0) for t in tables for column in t.columns()) > len(entries):
            raise ValueError("its counts name words that it lacks")
        return cls(entries, *tables)

    def arrays(self) -> Arrays:
        return {
            "entries": json_array(self.entries),
            **self.observed.arrays("observed"),
            **self.expected.arrays("expected"),
            **self.listed.arrays("listed"),
        }

    def __len__(self) -> int:
        return len(self.observed) + len(self.expected)

    def with_tags_renamed(self, names: Mapping[str, str]) -> Self:
        entries, ids = number_entries((word, names[tag]) for word, tag in self.entries)
        return type(self)(entries, *(getattr(self, name).renumbered(ids) for name in TABLES))

    def with_expected(self, expected: TrigramCounts) -> Self:
        """These observed counts with other expected ones, less the entries that neither uses."""
        used = np.zeros(len(self.entries) + 1, bool)
        for column in (*self.observed.columns(), *expected.columns(), *self.listed.columns(), [0]):
            used[column] = True
        ids = np.cumsum(used) - 1
        entries = [entry for entry, kept in zip(self.entries, used[1:], strict=True) if kept]
        return type(self)(
            entries, *(x.renumbered(ids) for x in (self.observed, expected, self.listed))
        )


def number_entries(entries: Iterable[Entry]) -> tuple[list[Entry], Array]:
    """The distinct entries in order, and the id there of the boundary and of each one given."""
    entries = list(entries)
    distinct = sorted(dict.fromkeys(entries))
    if len(distinct) > MAX_ID:
        raise LimitError(
            f"The corpus has over {MAX_ID:,} distinct tagged words, the limit. Train on part of it."
        )
    ids = dict(zip(distinct, count(1)))
    return distinct, np.array([0, *map(ids.__getitem__, entries)])
