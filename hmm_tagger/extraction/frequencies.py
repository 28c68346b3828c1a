"""Says how rare each word is, in a collection or in the text that a model learnt from."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import inf, log
from numbers import Real
from statistics import median
from typing import TYPE_CHECKING, Any, Self

from hmm_tagger.document import as_list, as_text
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.content import key_of
from hmm_tagger.tagging.seen import SeenTags

if TYPE_CHECKING:
    from hmm_tagger import Model

DOCUMENT_WORDS = 100  # a model's text is taken for documents of this length
MAX_MODEL_IDF = 7.0  # rarer words, among them those that a model pruned, are all alike


class Frequencies:
    """The inverse document frequency (IDF) of each word, whatever its case, width or script.

    A word that `idf` lacks gets `default`, or else the median.
    """

    def __init__(self, idf: Mapping[str, float], default: float | None = None) -> None:
        if not isinstance(idf, Mapping):
            raise InputTypeError(
                f"Got a {type(idf).__name__} as IDF values. Give a dict of words and numbers, or "
                "count documents with Frequencies.of(texts, model)."
            )
        for word, value in [*idf.items(), ("default", 0 if default is None else default)]:
            is_number = type(value) is float or isinstance(value, Real)
            if not (isinstance(word, str) and is_number and 0 <= value < inf):
                raise InputError(
                    f"The IDF of {word!r:.40} is {value!r:.40}. Give each word a number from 0 up."
                )
        self.values = dict(zip(map(key_of, idf), map(float, idf.values()), strict=True))
        self.default = float(median(self.values.values() or [1]) if default is None else default)

    @classmethod
    def of(cls, texts: Iterable[str], model: Model) -> Self:
        """Count in how many of `texts` each of `model`'s words occurs. They are read once."""
        listed = enumerate(as_list(texts, "texts", "strings"))
        return cls.of_words(model.cut(as_text(text, number), terms=True) for number, text in listed)

    @classmethod
    def of_words(cls, documents: Iterable[Iterable[str]]) -> Self:
        """Count in how many `documents`, which are lists of words, each word occurs."""
        counts: Counter[str] = Counter()
        total = 0
        for words in documents:
            counts.update(set(map(key_of, set(words))))
            total += 1
        if not total:
            raise InputError("There are no documents to count words in. Give at least one.")
        return cls({word: _idf(count, total) for word, count in counts.items()}, _idf(1, total))

    @classmethod
    def of_model(cls, model: Model) -> Self:
        """Estimate frequencies from `model`'s tagger. Without a tagger, all words are alike."""
        counts: dict[str, float] = defaultdict(float)
        for word, _, count in tagged_counts(model):
            counts[word.casefold()] += count
        if not counts:
            return cls({})
        documents = max(sum(counts.values()) / DOCUMENT_WORDS, 1)
        frequencies = cls({}, min(_idf(1, documents), MAX_MODEL_IDF))
        frequencies.values = {
            word: min(_idf(max(n, 1), documents), MAX_MODEL_IDF) for word, n in counts.items()
        }
        return frequencies

    def __reduce__(self) -> tuple[Any, ...]:
        return Frequencies, (self.values, self.default)

    def __getitem__(self, word: str) -> float:
        return self.values.get(key_of(as_text(word)), self.default)

    def __contains__(self, word: str) -> bool:
        return key_of(as_text(word)) in self.values

    def __repr__(self) -> str:
        return f"<Frequencies of {len(self.values):,} words>"


def tagged_counts(model: Model) -> Iterable[tuple[str, str, float]]:
    """Return each folded word and tag that a model's tagger saw, and how often."""
    tagger = parts_of(model).tagger
    return () if tagger is None else SeenTags(tagger.arrays)


def _idf(count: float, documents: float) -> float:
    """Return an IDF that is never 0, so that a collection of one document has keywords."""
    return log(1 + documents / count)
