"""What a tagger learns from: counts of three tagged words in a row."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, fields, replace
from itertools import chain, compress, count, pairwise
from typing import Any, Self, TypeVar

import numpy as np

from hmm_tagger.base.buffers import Arrays, Buffer, deflated_json, inflated_json
from hmm_tagger.base.tallies import MAX_COUNT
from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.trigram_counts import (
    MAX_ID,
    NO_COUNTS,
    Array,
    TrigramCounts,
    pack,
    with_histories,
)
from hmm_tagger.tagging.layout import MAX_TAGS, TAG_BITS
from hmm_tagger.tagging.marks import plain
from hmm_tagger.text.text import fold_all

Item = TypeVar("Item")
TaggedWord = tuple[str, str]
TaggedSentence = list[TaggedWord]

# In a summary these two stand for all the words without a state of their own, by capitalisation.
STAND_INS = ("\x1f", "A\x1f")
MAX_CORRECTED_WORDS = 20_000  # past this, the oldest corrections are left to their counts
MAX_EMPHASIS = 3.0
BASE_WORDS_PER_EMPHASIS = 4  # for each new word
MIN_EMPHASISED_BASE = 5000  # words; a smaller base is no match for any correction


@dataclass(frozen=True, eq=False)
class TagCounts:
    """Ids count the sorted `tagged_words` from 1; 0 is the sentence boundary. Words are folded.

    Counts that were `observed` in tagged text stay apart from those `expected` in raw text, so
    that Baum-Welch can weigh the second kind against the first. What a dictionary allows is
    `listed`, each id as the last of a triple. `corrections` are the sentences adapted to.

    A large corpus is kept only as its `summary`: the `TransitionCounts`, in which a state stands
    as its commonest word, and how often each tagged word was seen in all, at the start of a
    sentence, and at the start of a name.
    """

    tagged_words: list[TaggedWord]
    observed: TrigramCounts = NO_COUNTS
    expected: TrigramCounts = NO_COUNTS
    listed: TrigramCounts = NO_COUNTS
    totals: TrigramCounts = NO_COUNTS
    openings: TrigramCounts = NO_COUNTS
    name_starts: TrigramCounts = NO_COUNTS
    after_states: TrigramCounts = NO_COUNTS
    after_mixed: TrigramCounts = NO_COUNTS
    pairs: TrigramCounts = NO_COUNTS
    arrivals: TrigramCounts = NO_COUNTS
    corrections: Sequence[TaggedSentence] = ()

    @classmethod
    def of_dictionary(cls, dictionary: Mapping[str, Iterable[str]]) -> Self:
        """Return no counts, but only the tags that some folded words are limited to."""
        tagged_words, ids = numbered((word, tag) for word in dictionary for tag in dictionary[word])
        return cls(tagged_words, listed=TrigramCounts.of(ids[1:]))

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]], tags: Iterable[Iterable[str]]) -> Self:
        """Count sentences, none of them empty, with the tags of each."""
        numbers: dict[TaggedWord, int] = defaultdict(count(1).__next__)
        pairs = zip(chain.from_iterable(sentences), chain.from_iterable(tags), strict=True)
        ids = np.fromiter(map(numbers.__getitem__, pairs), np.int64)
        ends = np.cumsum([len(sentence) for sentence in sentences])
        padded = np.insert(ids, np.concatenate([[0, 0], ends.repeat(2)]), 0)
        first, second, third = padded[:-2], padded[1:-1], padded[2:]
        between_sentences = (second == 0) & ((first != 0) | (third == 0))
        words = fold_all([word for word, _ in numbers])
        tagged_words, new_ids = numbered(list(zip(words, (tag for _, tag in numbers), strict=True)))
        keys = pack(new_ids[first], new_ids[second], new_ids[third])[~between_sentences]
        return cls(tagged_words, TrigramCounts.of(keys))

    @classmethod
    def expected_in(
        cls, sentences: Sequence[Sequence[str]], items: Iterable[Buffer], tags: Sequence[str]
    ) -> Self:
        """Return the E-step's counts, given the `Expectation.items` of these sentences."""
        positions, triples, weights = map(np.asarray, items)
        numbers: dict[str | None, int] = defaultdict(count(1).__next__, {None: 0})
        stream = chain.from_iterable((*words, None) for words in sentences)
        histories = with_histories(np.fromiter(map(numbers.__getitem__, stream), np.int64), 0)
        tag_count = len(tags) + 1
        pairs = np.stack(
            [
                words[positions] * tag_count + (triples >> shift * TAG_BITS & MAX_TAGS)
                for words, shift in zip(histories, (2, 1, 0), strict=True)
            ]
        )
        is_used = np.zeros(len(numbers) * tag_count, bool)
        is_used[pairs] = True
        word_ids, tag_ids = np.divmod(np.flatnonzero(is_used)[1:], tag_count)
        spellings = fold_all([word or "" for word in numbers])
        used_words = map(spellings.__getitem__, word_ids.tolist())
        used_tags = map(tags.__getitem__, (tag_ids - 1).tolist())
        tagged_words, ids = numbered(zip(used_words, used_tags, strict=True))
        expected = TrigramCounts.of(pack(*ids[np.cumsum(is_used)[pairs] - 1]), weights)
        return cls(tagged_words, expected=expected)

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """Return the sum of several sets of counts."""
        if len(parts) == 1:
            return parts[0]
        tagged_words, new_ids = numbered([x for part in parts for x in part.tagged_words])
        tables, offset = [], 1
        for part in parts:
            ids = np.concatenate([[0], new_ids[offset : offset + len(part.tagged_words)]])
            tables.append([table.renumbered(ids) for table in part.tables()])
            offset += len(part.tagged_words)
        sums = map(TrigramCounts.total, zip(*tables, strict=True))
        corrected = [sentence for part in parts for sentence in part.corrections]
        corrections = latest_within(MAX_CORRECTED_WORDS, corrected, _words_of)
        return cls(tagged_words, corrections=corrections).with_tables(sums)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tagged_words = list(zip(*inflated_json(arrays["tagged_words"]), strict=True))
        tables = {x: TrigramCounts.from_arrays(arrays, x) for x in TABLES if x in arrays}
        ids = (column for table in tables.values() for column in table.columns())
        if max(column.max(initial=0) for column in ids) > len(tagged_words):
            raise ValueError("its counts name words that it lacks")
        corrections = inflated_json(arrays["corrections"]) if "corrections" in arrays else ()
        return cls(tagged_words, **tables, corrections=[list(map(tuple, x)) for x in corrections])

    def arrays(self) -> Arrays:
        arrays = {"tagged_words": deflated_json(list(zip(*self.tagged_words, strict=True)))}
        for name, table in zip(TABLES, self.tables(), strict=True):
            arrays |= table.arrays(name) if len(table) else {}
        if self.corrections:
            arrays["corrections"] = deflated_json(self.corrections)
        return arrays

    def validate(self, tags: tuple[str, ...]) -> None:
        """Raise ValueError if no corpus with these `tags` could have given these counts."""
        corrected = list(chain.from_iterable(self.corrections))
        of_words = self.observed, self.expected, self.totals
        of_summary = self.totals, self.after_mixed, self.arrivals
        checks = {
            "words": all(type(word) is str for word, _ in [*self.tagged_words, *corrected])
            and all(a < b for a, b in pairwise(self.tagged_words)),
            "tags": tuple(sorted({tag for _, tag in self.tagged_words})) == tags,
            "numbers": all((table.values < MAX_COUNT).all() for table in self.tables())
            and any(table.columns()[2].any() for table in of_words),
            "sums": all(of_summary) or not any(of_summary),
            "totals": (self.totals.keys <= len(self.tagged_words)).all(),  # They have no history.
            "corrections": all(self.corrections) and {tag for _, tag in corrected} <= set(tags),
        }
        for what, is_sound in checks.items():
            if not is_sound:
                raise ValueError(f"the {what} in its counts are not valid")

    def with_tables(self, tables: Iterable[TrigramCounts]) -> Self:
        named: dict[str, Any] = dict(zip(TABLES, tables, strict=True))
        return replace(self, **named)

    def tables(self) -> list[TrigramCounts]:
        return [getattr(self, name) for name in TABLES]

    def __len__(self) -> int:
        return len(self.observed) + len(self.expected)

    def observed_mass(self) -> float:
        """Return how many words of tagged text the counts are worth."""
        return float(self.observed.values.sum() + self.totals.values.sum())

    def scaled(self, weight: float) -> Self:
        return replace(self, observed=self.observed.scaled(weight))

    def adapted_to(self, new: Self, sentences: list[TaggedSentence]) -> Self:
        """Return the sum with `new`, which is weighed up if these counts would outvote it.

        The last of its `sentences` then become corrections, as all do if they are few enough.
        """
        own, added = self.observed_mass(), new.observed_mass()
        emphasis = round(min(own / BASE_WORDS_PER_EMPHASIS / added, MAX_EMPHASIS))
        if own > MIN_EMPHASISED_BASE and (emphasis > 1 or added <= min(own, MAX_CORRECTED_WORDS)):
            new = replace(new.scaled(max(emphasis, 1)), corrections=sentences)
        return self.total([self, new])

    def with_tags_renamed(self, names: Mapping[str, str]) -> Self:
        renamed = self._renumbered(*numbered((word, names[tag]) for word, tag in self.tagged_words))
        corrections = [[(word, names[tag]) for word, tag in x] for x in self.corrections]
        return replace(renamed, corrections=corrections)

    def with_plain_spellings(self) -> Self:
        """Return the counts with `-LRB-` counted as `(`, and so on."""
        words = [word for word, _ in self.tagged_words]
        folded = zip(words, fold_all(words), strict=True)  # an older model's were folded less
        spellings = [word if word in STAND_INS else plain(new) for word, new in folded]
        if spellings == words:
            return self
        tags = (tag for _, tag in self.tagged_words)
        return self._renumbered(*numbered(zip(spellings, tags, strict=True)))

    def _renumbered(self, tagged_words: list[TaggedWord], new_ids: Array) -> Self:
        tables = (table.renumbered(new_ids) for table in self.tables())
        return replace(self, tagged_words=tagged_words).with_tables(tables)

    def with_expected(self, expected: TrigramCounts) -> Self:
        return replace(self, expected=expected).trimmed()

    def trimmed(self) -> Self:
        """Return the counts without the tagged words that no table uses."""
        used = np.zeros(len(self.tagged_words) + 1, bool)
        used[0] = True
        for column in chain.from_iterable(table.columns() for table in self.tables()):
            used[column] = True
        kept = list(compress(self.tagged_words, used[1:].tolist()))
        return self._renumbered(kept, np.cumsum(used) - 1)


TABLES = [column.name for column in fields(TagCounts)[1:-1]]


def latest_within(room: int, items: Sequence[Item], key: Callable[[Item], Sized]) -> list[Item]:
    """Return the last item with each key, as far back as the keys' lengths fit in `room`."""
    kept: dict[Sized, Item] = {}
    for item in reversed(items):
        if (own := key(item)) not in kept and (room := room - len(own)) >= 0:
            kept[own] = item
    return list(reversed(kept.values()))


def _words_of(sentence: TaggedSentence) -> tuple[str, ...]:
    return tuple(word for word, _ in sentence)


def numbered(tagged_words: Iterable[TaggedWord]) -> tuple[list[TaggedWord], Array]:
    """Return the distinct tagged words in order, and the ids of the boundary and of those given."""
    tagged_words = list(tagged_words)
    distinct = sorted(dict.fromkeys(tagged_words))
    if len(distinct) > MAX_ID:
        raise LimitError(
            f"The corpus has over {MAX_ID:,} distinct tagged words, the limit. Train on part of it."
        )
    ids = dict(zip(distinct, count(1)))
    return distinct, np.array([0, *map(ids.__getitem__, tagged_words)])
