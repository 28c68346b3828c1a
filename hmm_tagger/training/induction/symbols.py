"""The symbols of a first-order model: common words themselves, and classes for the rest."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, groupby

import numpy as np

from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.text.text import fold, fold_all

MIN_WORD_COUNT = 10  # A word that is this common is a symbol. A short text asks for less.
WORDS_PER_MIN_COUNT = 5000
MAX_WORDS = 10_000
MIN_CLASS_SIZE = 30  # An ending is a class if this many rare words share it.
MAX_SHAPES = 30
LONGEST_ENDING = 3
LONGEST_SHAPE = 3
CAPITALISED_RATIO = 10  # A first word is lowered unless it is capitalised this much more often.
OTHER = ("", "")  # This is symbol 0, the class of every word that fits no other.

Dictionary = Mapping[str, Sequence[str]]


def shape_of(word: str) -> str:
    """Return the kinds of a word's first runs of characters: "Aa" for Paris, "0.0" for 3.5."""
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else "." for c in word
    )
    return "".join(kind for kind, _ in groupby(kinds))[:LONGEST_SHAPE]


class Symbols:
    """`names[symbol]` is a word, a (shape, ending) or the set of tags that a dictionary allows."""

    def __init__(self, counts: Mapping[str, int], dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._counts: Counter[str] = Counter()
        for word, count in zip(fold_all(list(counts)), counts.values(), strict=True):
            self._counts[word] += count
        least = min(MIN_WORD_COUNT, 2 + self._counts.total() // WORDS_PER_MIN_COUNT)
        self._common = {word for word, n in self._counts.most_common(MAX_WORDS) if n >= least}
        rare = [word for word in self._counts if word not in self._common]
        sizes = Counter(chain.from_iterable(map(_spelling_classes, rare)))
        shapes = Counter(map(shape_of, rare)).most_common(MAX_SHAPES)
        self._classes = {name for name, size in sizes.items() if size >= MIN_CLASS_SIZE and name[1]}
        self._classes.update((shape, "") for shape, _ in shapes)

        names = {word: self._name(word) for word in chain(self._counts, dictionary)}
        self.names: list[Hashable] = list(dict.fromkeys([OTHER, *names.values()]))
        self._ids = {name: number for number, name in enumerate(self.names)}
        self._by_word = {word: self._ids[names[fold(word)]] for word in counts}

    def __len__(self) -> int:
        return len(self.names)

    def spelling_class(self, word: str) -> tuple[str, str]:
        return next((name for name in _spelling_classes(word) if name in self._classes), OTHER)

    def class_of(self, word: str) -> Hashable:
        """Return the tags that the dictionary allows a word or, failing that, its spelling."""
        if word in self.dictionary:
            return frozenset(self.dictionary[word])
        return self.spelling_class(word)

    def encode(self, sentences: Iterable[Sequence[str]]) -> Batch:
        symbols, lengths = [], []
        for first, *rest in sentences:
            lower = first.lower()
            is_usually_lower = CAPITALISED_RATIO * self._counts[lower] >= self._counts[first] > 0
            if is_usually_lower and first not in self.dictionary:
                first = lower
            symbols += [self._by_word.get(word) or self._id(word) for word in (first, *rest)]
            lengths.append(1 + len(rest))
        return Batch.of(np.array(symbols), lengths)

    def _id(self, word: str) -> int:
        return self._ids.get(self._name(fold(word)), 0)

    def _name(self, word: str) -> Hashable:
        return word if word in self._common else self.class_of(word)


def _spelling_classes(word: str) -> list[tuple[str, str]]:
    """Return the (shape, ending) classes that a word fits, from the narrowest to the widest."""
    shape = shape_of(word)
    if shape != "a":  # Only the endings of lower-case words say much.
        return [(shape, "")]
    sizes = range(min(LONGEST_ENDING, len(word) - 2), 0, -1)
    return [*((shape, word[-size:]) for size in sizes), (shape, "")]
