"""Each training word's counts and spelling, as the columns that the estimator works on."""

from typing import Any

import numpy as np

from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.sparse.counts import TransitionCounts
from hmm_tagger.hmm.trigram_counts import MAX_ID, Array, TrigramCounts, find, pack
from hmm_tagger.tagging.counts import STAND_INS, TagCounts
from hmm_tagger.tagging.cues import Form
from hmm_tagger.tagging.layout import MAX_TAGS, NAME_TAG
from hmm_tagger.tagging.marks import plain
from hmm_tagger.text.keys import keys_of
from hmm_tagger.text.text import Text, fold_all

MIN_LOWERED_COUNT = 5
LISTED_COUNT = 0.1  # what a dictionary's word is worth with each of its tags


class Vocabulary:
    """The training words, as arrays by word and by *use*, which is a word with a tag.

    Index 0 of each array is the sentence boundary's, but `words` and `keys` start with word 1.

    seen[use]               its count, observed and expected; `use_counts` adds a dictionary's
    observed_counts[word]   its count in tagged text alone; `word_counts` sums `use_counts`
    openings[use]           how often it starts a sentence, and `name_starts` a name
    corrected[use]          how often it is in the corrections

    The capital that starts a sentence says nothing of a word's tag. So there, a word counts as its
    lower-case form if that is one of the common words in `lowered`.
    """

    def __init__(self, counts: TagCounts) -> None:
        self.tags = sorted({tag for _, tag in counts.tagged_words})
        if len(self.tags) > MAX_TAGS:
            raise LimitError(
                f"The corpus has {len(self.tags):,} distinct tags, and the limit is {MAX_TAGS:,}. "
                "Check that words come before tags, or use a coarser tagset."
            )
        self.tag_count = len(self.tags) + 1
        self.words = list(dict.fromkeys(word for word, _ in counts.tagged_words))
        tag_ids = {tag: number for number, tag in enumerate(self.tags, 1)}
        word_ids = {word: number for number, word in enumerate(self.words, 1)}
        self.use_words = np.array([0, *(word_ids[word] for word, _ in counts.tagged_words)])
        self.use_tags = np.array([0, *(tag_ids[tag] for _, tag in counts.tagged_words)])
        self.is_stand_in = np.array([False, *(word in STAND_INS for word in self.words)])
        self._read_forms()
        self.is_listed = self.by_word(self._by_use(counts.listed)) > 0
        observed, expected = counts.observed, counts.expected
        if not counts.observed_mass():  # learnt from raw text alone
            observed, expected = expected, observed
        opening_forms = self._opening_forms(self._by_use(observed) + self._by_use(counts.totals))
        usual, observed, expected = self._lower_openings(opening_forms, observed, expected)
        # Uses are sorted, so a word's are those from its first to the next word's first.
        self.first_uses = np.searchsorted(self.use_words, np.arange(len(self.words) + 2))

        def column(table: TrigramCounts) -> Array:
            return self._by_use(table.renumbered(usual))

        self.triples = TrigramCounts.total([observed, expected])
        self.summary = TransitionCounts(
            *(getattr(counts, x) for x in TransitionCounts._fields)
        ).renumbered(usual)
        self.listed = column(counts.listed) > 0
        self.seen = self._by_use(self.triples) + column(counts.totals)
        self.use_counts = self.seen + LISTED_COUNT * self.listed
        self.word_counts = self.by_word(self.use_counts)
        self.observed_counts = self.by_word(self._by_use(observed) + column(counts.totals))
        self.openings = self._by_use(self.triples, opening=True) + column(counts.openings)
        self.mostly_opens = 2 * self.by_word(self.openings) > self.word_counts
        self.name_starts = self._name_starts() + column(counts.name_starts)
        self.corrected = np.zeros(len(self.use_words))
        use_keys = self.use_words * self.tag_count + self.use_tags
        for sentence in counts.corrections:
            words = [word_ids.get(plain(x), 0) for x in fold_all([word for word, _ in sentence])]
            words[0] = opening_forms[words[0]]
            keys = np.array(words) * self.tag_count + [tag_ids[tag] for _, tag in sentence]
            uses, found = find(use_keys, keys)
            np.add.at(self.corrected, uses[found], 1)

    def by_word(self, by_use: Array) -> Array:
        """Sum an array by use into one by word."""
        return np.bincount(self.use_words, by_use)

    def read(self, form: Form, word: int) -> None:
        """Load a word, by its number, into `form`."""
        form.read(self._text, self._starts[word - 1], self._starts[word], False)

    def _by_use(self, triples: TrigramCounts, *, opening: bool = False) -> Array:
        if opening:
            triples = triples.where(triples.columns()[1] == 0)
        sums = np.bincount(triples.keys & MAX_ID, triples.values, len(self.use_words)) + 0.0
        sums[0] = 0
        return sums

    def _name_starts(self) -> Array:
        """Count how often each use is the first of two words with the tag of names."""
        if NAME_TAG not in self.tags:
            return np.zeros(len(self.use_words))
        is_name = self.use_tags == self.tags.index(NAME_TAG) + 1
        first, second, third = self.triples.columns()
        starts_name = ~is_name[first] & is_name[second] & is_name[third]
        return np.bincount(second, self.triples.values * starts_name, len(self.use_words))

    def _opening_forms(self, observed: Array) -> Array:
        """Return the word that each word counts as at the start of a sentence."""
        forms = np.arange(len(self.words) + 1)
        is_common = self.by_word(observed)[1:] >= MIN_LOWERED_COUNT
        self.lowered = np.flatnonzero(is_common & (self.keys == self.lower_keys[1:])) + 1
        if self.is_listed.any():  # a dictionary tells the two forms apart
            self.lowered = self.lowered[:0]
        by_key = self.lowered[np.argsort(self.lower_keys[self.lowered])]
        positions, found = find(self.lower_keys[by_key], self.lower_keys)
        found &= self.capitalised != 0
        forms[found] = by_key[positions[found]]
        return forms

    def _lower_openings(self, forms: Array, *tables: TrigramCounts) -> list[Any]:
        """Put each opening word in its opening form, which may add uses and so renumbers them.

        Returns the new ids of the old uses, and then the new tables.
        """
        openings: Any = sum(self._by_use(table, opening=True) for table in tables)
        mostly_opens = 2 * openings > sum(self._by_use(table) for table in tables)
        words = np.where(openings > 0, forms[self.use_words], self.use_words)
        if (words == self.use_words).all():
            return [np.arange(len(words)), *tables]
        pairs = np.stack([self.use_words, words]) * self.tag_count + self.use_tags
        distinct, ids = np.unique(pairs, return_inverse=True)
        self.use_words, self.use_tags = np.divmod(distinct, self.tag_count)
        usual, opening = ids.reshape(2, -1)
        lowered = []
        for table in tables:
            first, second, third = table.columns()
            third = np.where(second == 0, opening[third], usual[third])
            second = np.where(first == 0, opening[second], usual[second])
            # A triple does not show whether its first word opens a sentence: the majority decides.
            first = np.where(mostly_opens, opening, usual)[first]
            lowered.append(TrigramCounts.of(pack(first, second, third), table.values))
        return [usual, *lowered]

    def _read_forms(self) -> None:
        self._text, self._starts = Text(), [0]
        for spelling in self.words:
            self._text.append(spelling)
            self._starts.append(self._text.length)
        form = Form()
        keys, facts = [form.relative_keys()], [(False, 0, 0, 0)]
        is_alphanumeric = [False]
        for word in range(1, len(self.words) + 1):
            self.read(form, word)
            keys.append(form.relative_keys())
            facts.append((form.is_capitalised(), form.script, form.ending(), form.sign_kind()))
            is_alphanumeric.append(form.is_alphanumeric())
        self.relative_keys = np.array(keys, np.uint64)
        self.lower_keys = self.relative_keys[:, 0]
        self.capitalised, self.scripts, self.endings, self.sign_kinds = np.array(facts).T
        self.is_alphanumeric = np.array(is_alphanumeric)
        self.keys = np.asarray(keys_of(self.words))
