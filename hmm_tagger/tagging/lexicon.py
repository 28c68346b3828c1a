"""Each training word's counts and spelling, as the columns that the estimator works on."""

import numpy as np

from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.features import Form
from hmm_tagger.tagging.layout import MAX_TAGS
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import Text


class Lexicon:
    """Arrays by entry and by word. In each, place 0 is the sentence boundary's."""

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
        # Entries are sorted, so a word's are those from its first to the next word's first.
        self.first_entries = np.searchsorted(self.entry_words, np.arange(len(self.words) + 2))

        self.triples = counts.observed
        if len(counts.expected):
            self.triples = TrigramCounts.total([counts.observed, counts.expected])
        self.entry_counts = self._by_entry(self.triples)
        self.word_counts = self.by_word(self.entry_counts)
        self.observed_counts = self.by_word(self._by_entry(counts.observed))
        self.mostly_opens = (
            2 * self.by_word(self._by_entry(self.triples, opening=True)) > self.word_counts
        )
        self._read_forms()

    def by_word(self, by_entry: Array) -> Array:
        return np.bincount(self.entry_words, by_entry)

    def read(self, form: Form, word: int) -> None:
        """Load a word, by its number, into `form`."""
        form.read(self._text, self._starts[word - 1], self._starts[word])

    def _by_entry(self, triples: TrigramCounts, *, opening: bool = False) -> Array:
        _, previous, entries = triples.columns()
        counted = (entries != 0) & (previous == 0) if opening else entries != 0
        return np.bincount(entries[counted], triples.values[counted], len(self.entry_words))

    def _read_forms(self) -> None:
        self._text, self._starts = Text(), [0]
        for word in self.words:
            self._text.append(word)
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
