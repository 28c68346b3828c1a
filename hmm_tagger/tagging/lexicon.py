"""Each training word's counts and spelling, as the columns that the estimator works on."""

from typing import Any

import numpy as np

from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, find, pack
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.features import Form
from hmm_tagger.tagging.layout import MAX_TAGS
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import Text

MIN_LOWERED_COUNT = 5
LISTED_COUNT = 0.1  # what a dictionary's entry is worth


class Lexicon:
    """Arrays by entry and by word. In each, place 0 is the sentence boundary's.

    The capital that starts a sentence says nothing of a word's tag. So there, a word counts as its
    lower-case form if that is one of the common words in `lowered`.
    """

    def __init__(self, counts: TagCounts) -> None:
        self.tags = sorted({tag for _, tag in counts.entries})
        if len(self.tags) > MAX_TAGS:
            raise LimitError(
                f"The corpus has {len(self.tags):,} distinct tags, and the limit is {MAX_TAGS:,}. "
                "Check that words come before tags, or use a coarser tagset."
            )
        self.tag_count = len(self.tags) + 1
        self.words = list(dict.fromkeys(word for word, _ in counts.entries))
        tag_ids = {tag: number for number, tag in enumerate(self.tags, 1)}
        word_ids = {word: number for number, word in enumerate(self.words, 1)}
        self.entry_words = np.array([0, *(word_ids[word] for word, _ in counts.entries)])
        self.entry_tags = np.array([0, *(tag_ids[tag] for _, tag in counts.entries)])
        self._read_forms()
        observed, expected = counts.observed, counts.expected
        if not len(observed):  # learnt from raw text alone
            observed, expected = expected, observed
        listed = counts.listed.keys
        listed_pairs = self.entry_words[listed] * self.tag_count + self.entry_tags[listed]
        self.is_listed = np.bincount(self.entry_words[listed], minlength=len(self.words) + 1) > 0
        self.opening_forms = self._opening_forms(observed)
        observed, expected = self._lower_openings(observed, expected)
        # Entries are sorted, so a word's are those from its first to the next word's first.
        self.first_entries = np.searchsorted(self.entry_words, np.arange(len(self.words) + 2))

        self.triples = TrigramCounts.total([observed, expected]) if len(expected) else observed
        self.entry_counts = self._by_entry(self.triples)
        self.entry_counts += LISTED_COUNT * np.isin(
            self.entry_words * self.tag_count + self.entry_tags, listed_pairs
        )
        self.word_counts = self.by_word(self.entry_counts)
        self.observed_counts = self.by_word(self._by_entry(observed))
        self.mostly_opens = (
            2 * self.by_word(self._by_entry(self.triples, opening=True)) > self.word_counts
        )

    def by_word(self, by_entry: Array) -> Array:
        return np.bincount(self.entry_words, by_entry)

    def read(self, form: Form, word: int) -> None:
        """Load a word, by its number, into `form`."""
        form.read(self._text, self._starts[word - 1], self._starts[word])

    def _by_entry(self, triples: TrigramCounts, *, opening: bool = False) -> Array:
        _, previous, entries = triples.columns()
        counted = (entries != 0) & (previous == 0) if opening else entries != 0
        return np.bincount(entries[counted], triples.values[counted], len(self.entry_words)) + 0.0

    def _opening_forms(self, observed: TrigramCounts) -> Array:
        """The word that each word counts as at the start of a sentence."""
        forms = np.arange(len(self.words) + 1)
        is_common = self.by_word(self._by_entry(observed))[1:] >= MIN_LOWERED_COUNT
        self.lowered = np.flatnonzero(is_common & (self.keys == self.lower_keys[1:])) + 1
        if self.is_listed.any():  # a dictionary tells the two forms apart
            self.lowered = self.lowered[:0]
        by_key = self.lowered[np.argsort(self.lower_keys[self.lowered])]
        positions, found = find(self.lower_keys[by_key], self.lower_keys)
        found &= self.capitalised != 0
        forms[found] = by_key[positions[found]]
        return forms

    def _lower_openings(self, *tables: TrigramCounts) -> list[TrigramCounts]:
        """The same counts with each opening word in its opening form, which may add entries."""
        openings: Any = sum(self._by_entry(table, opening=True) for table in tables)
        mostly_opens: Array = 2 * openings > sum(self._by_entry(table) for table in tables)
        words = np.where(openings > 0, self.opening_forms[self.entry_words], self.entry_words)
        if (words == self.entry_words).all():
            return list(tables)
        pairs = np.stack([self.entry_words, words]) * self.tag_count + self.entry_tags
        distinct, ids = np.unique(pairs, return_inverse=True)
        self.entry_words, self.entry_tags = np.divmod(distinct, self.tag_count)
        ids = ids.reshape(2, -1)  # [whether it opens a sentence, old entry]
        lowered = []
        for table in tables:
            first, second, third = table.columns()
            # A triple does not show whether its first word opens a sentence: the majority decides.
            opens = mostly_opens[first], first == 0, second == 0
            columns = (
                ids[o.astype(int), c] for o, c in zip(opens, (first, second, third), strict=True)
            )
            lowered.append(TrigramCounts.of(pack(*columns), table.values))
        return lowered

    def _read_forms(self) -> None:
        self._text, self._starts = Text(), [0]
        for spelling in self.words:
            self._text.append(spelling)
            self._starts.append(self._text.length)
        form = Form()
        keys, facts = [form.relative_keys()], [(False, 0, 0)]
        for word in range(1, len(self.words) + 1):
            self.read(form, word)
            keys.append(form.relative_keys())
            facts.append((form.is_capitalised(), form.script, form.ending()))
        self.relative_keys = np.array(keys, np.uint64)
        self.lower_keys = self.relative_keys[:, 0]
        self.capitalised, self.scripts, self.endings = np.array(facts).T
        self.keys = np.asarray(keys_of(self.words))
