"""A list of user words that keeps changing, over a model that never does."""

from collections.abc import Iterable
from functools import cache
from math import exp, log
from threading import RLock
from typing import Any

from hmm_tagger.document import Entry
from hmm_tagger.engine import parts_of
from hmm_tagger.integrations.jieba.tables import log_chance_frequency
from hmm_tagger.lexicon.user_words import (
    CLEAR_PREFERENCE,
    MAX_ENTRY_LENGTH,
    TERM_LIST_SIZE,
    TYPICAL_FREQUENCY,
    WordList,
)
from hmm_tagger.loading import load
from hmm_tagger.model import Model
from hmm_tagger.text.text import fold_all

FORCING_FREQUENCY = 10**8  # more than all of jieba's dictionary
SHARPNESS = 1.3  # nats of extra cost in the model to one of jieba's, which sees no context

# Rough costs, in units of what one entry costs when a model is built.
MODEL_COST = 200
LOOK_UP_COST = 0.1


@cache
def shipped_model() -> Model:
    return load("zh")


def strength_of(word: str, frequency: int | None, model: Model) -> float | None:
    """Return the frequency of a user word that acts as this one does in jieba.

    There, what a word can overrule is how much likelier it is than its parts meeting by chance.
    """
    if not frequency or frequency >= FORCING_FREQUENCY:
        return frequency
    if not word.isalnum():
        return None  # only that is strong enough to join across a mark, as in .NET
    nats = SHARPNESS * (log(frequency) - log_chance_frequency(word, model))
    log_frequency = log(TYPICAL_FREQUENCY) + nats - CLEAR_PREFERENCE
    return exp(min(log_frequency, log(FORCING_FREQUENCY - 1)))


def model_with(base: Model, entries: list[Entry]) -> Model:
    """Add the entries in short lists, since a long one would be weakened as a general lexicon."""
    starts = range(0, len(entries), TERM_LIST_SIZE)
    lists = [WordList(entries[start : start + TERM_LIST_SIZE], False) for start in starts]
    if forced := [entry for entry in entries if (entry[1] or 0) >= FORCING_FREQUENCY]:
        lists.append(WordList(forced, True))
    return Model(parts_of(base).with_word_lists(*lists)) if lists else base


class Vocabulary:
    """Gives a model that has the words as they now stand.

    Building one with every word after each change would take quadratic time. So after a change a
    text gets a small model with only the words that occur in it, which cuts it the same way. The
    whole model is built again once the small ones have cost as much as it will.
    """

    def __init__(self, base: Model | None = None, entries: Iterable[Entry] = ()) -> None:
        self.base = base  # None for `zh`, which is loaded at first use
        self.whole: Model | None = None  # None while it is out of date
        self._lock = RLock()
        self._changes = list(entries)
        self._entries: dict[str, dict[str, Entry]] = {}  # by folded spelling, then by spelling
        self._lengths: set[int] = set()
        self._spent = 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, (self.base, self.entries())

    def entries(self) -> list[Entry]:
        with self._lock:
            self._apply_changes()
            return [entry for same in self._entries.values() for entry in same.values()]

    def put(self, entry: Entry) -> None:
        """Add a word or replace it. A frequency of 0 takes it out."""
        with self._lock:
            self._changes.append(entry)
            self.whole = None

    def bare_model(self) -> Model:
        return self.base or shipped_model()

    def model_for(self, text: str) -> Model:
        """Return a model with at least those words that occur in `text`."""
        with self._lock:
            self._apply_changes()
            self._spent += MODEL_COST + LOOK_UP_COST * len(text) * len(self._lengths)
            if self.whole is None and self._spent >= len(self._entries):
                self.whole, self._spent = model_with(self.bare_model(), self.entries()), 0.0
            if self.whole:
                return self.whole
            (read,) = _spellings_of([text])
            substrings = {read[at : at + n] for n in self._lengths for at in range(len(read))}
            found = filter(None, map(self._entries.get, substrings))
            return model_with(self.bare_model(), [x for same in found for x in same.values()])

    def _apply_changes(self) -> None:
        spellings = _spellings_of([word for word, _, _ in self._changes])
        for folded, entry in zip(spellings, self._changes, strict=True):
            word, frequency, _ = entry
            if folded and len(word) <= MAX_ENTRY_LENGTH:
                same = self._entries.setdefault(folded, {})
                same.pop(word, None)  # the latest goes last, and so counts
                if frequency != 0:
                    same[word] = entry
                    self._lengths.add(len(folded))
        self._changes.clear()


def _spellings_of(texts: list[str]) -> list[str]:
    """Return texts as user words are matched: folded, and with one space for any run of them."""
    return [" ".join(folded.split()) for folded in fold_all(texts)]
