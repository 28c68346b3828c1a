"""Counts the content words of any amount of text, in all or within groups."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import repeat
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.document import Passage
from hmm_tagger.engine.passages import as_documents
from hmm_tagger.extraction.content import Word
from hmm_tagger.extraction.forgetting import forget_rarest

if TYPE_CHECKING:
    from hmm_tagger import Model

MAX_WORDS = 1_000_000  # different ones, with their tags and groups

Tally = dict[Hashable, Counter[Word]]


class WordCounter:
    """Takes the arguments of `Model.count_words`. `tally` holds the words of each group so far."""

    def __init__(
        self,
        model: Model,
        tags: Iterable[str] | None = None,
        stop_words: Iterable[str] | None = None,
        lemmas: bool = True,
        terms: bool = True,
        paragraphs: bool = False,
    ) -> None:
        self.finder = model._word_finder
        self.choice = self.finder.choice(tags, stop_words, lemmas)
        self.terms, self.paragraphs = terms, paragraphs
        self.tally: Tally = defaultdict(Counter)
        self.has_forgotten = False

    def add(self, texts: Iterable[Any], groups: Iterable[Hashable] | None = None) -> None:
        """Count the words of `texts`, each in its own of `groups` or else in the group None."""
        upcoming = repeat(None) if groups is None else iter(groups)
        for batch in _batches(as_documents(texts)):
            by_group: dict[Hashable, list[Word]] = defaultdict(list)
            for words in self.finder.find(batch, self.choice, self.terms, self.paragraphs):
                by_group[next(upcoming)] += words
            self.absorb(by_group)

    def absorb(self, tally: dict[Hashable, Any]) -> None:
        """Add the `tally` of another counter."""
        for group, words in tally.items():
            self.tally[group].update(words)
        if sum(map(len, self.tally.values())) > MAX_WORDS:
            self._forget()

    def _forget(self) -> None:
        self.has_forgotten = True
        counts = {(group, x): n for group, words in self.tally.items() for x, n in words.items()}
        forget_rarest(counts, MAX_WORDS, int)
        for words in self.tally.values():
            words.clear()
        for (group, word), count in counts.items():
            self.tally[group][word] = count


def merged(counters: Iterable[WordCounter], by_tag: bool) -> dict[Hashable, Counter[Any]]:
    """Return each group's counts, commonest first. A word has its commonest spelling in all."""
    totals: dict[Hashable, dict[Any, int]] = {}
    uses: dict[Any, int] = {}  # of each spelling
    names: dict[Any, Any] = {}
    for group, words in [item for counter in counters for item in counter.tally.items()]:
        total = totals.setdefault(group, {})
        for word, count in words.items():
            entry = (word.key, word.tag) if by_tag else word.key
            name = (word.shown, word.tag) if by_tag else word.shown
            total[entry] = total.get(entry, 0) + count
            uses[name] = uses.get(name, 0) + count
            usual = names.setdefault(entry, name)
            if usual is not name and (uses[name], name) > (uses[usual], usual):
                names[entry] = name
    return {group: _ranked(total, names) for group, total in totals.items()}


def _ranked(counts: dict[Any, int], names: dict[Any, Any]) -> Counter[Any]:
    named = {names[entry]: count for entry, count in counts.items()}
    order = sorted(sorted(named), key=named.__getitem__, reverse=True)
    return Counter({name: named[name] for name in order})


def _batches(texts: Iterable[Passage | str]) -> Iterator[list[Passage | str]]:
    """Yield a few batches' worth of texts at a time, so that memory stays bounded."""
    batch, length = [], 0
    for text in texts:
        batch.append(text)
        length += 1 + len(text if isinstance(text, str) else text.text or text.words)
        if length >= 4 * BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    yield batch
