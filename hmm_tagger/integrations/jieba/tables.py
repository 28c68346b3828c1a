"""A model's counts, tags and IDF, as the tables that jieba has for them."""

from collections import Counter, UserDict
from functools import lru_cache
from math import log
from operator import itemgetter
from typing import Any

from hmm_tagger.extraction.frequencies import Frequencies, tagged_counts
from hmm_tagger.integrations.jieba.readers import flag_of
from hmm_tagger.model import Model
from hmm_tagger.text.text import fold

# By a flag's first letter: however rare, function words say little, and verbs less than nouns.
WEIGHTS = {**dict.fromkeys("cdefmpqruy", 0.5), "v": 0.85}


@lru_cache(2)
def counts_of(model: Model) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, _, count in tagged_counts(model):
        if word.isprintable():  # the others stand for classes of unknown words
            counts[word] += max(round(count), 1)
    return counts


@lru_cache(2)
def total_of(model: Model) -> int:
    return counts_of(model).total()


def log_chance_frequency(word: str, model: Model) -> float:
    """Return the log of how often the parts of `word` would meet by chance in the model's text."""
    counts, total = counts_of(model), total_of(model) or 1
    seen = [counts.get(part) or counts.get(fold(part), 1) for part in model.cut(word)]
    return sum(map(log, seen)) - (len(seen) - 1) * log(total)


@lru_cache(2)
def tags_of(model: Model) -> dict[str, str]:
    """Return the commonest tag of each word."""
    return {word: tag for word, tag, _ in sorted(tagged_counts(model), key=itemgetter(2))}


@lru_cache(2)
def flags_of(model: Model) -> dict[str, str]:
    return {word: flag_of(word, tag) for word, tag in tags_of(model).items()}


class ModelIdf(UserDict[str, Any]):
    """`TFIDF.idf_freq`, unless a program gives its own. `get` also answers for joined terms.

    The model counted a term such as 不是 as two words, so its own count would make it look rare.
    Finding those takes a cut of each word, so a value in `data` is None until it is wanted.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.counted = Frequencies.of_model(model)
        self.data = dict.fromkeys(self.counted.values)

    def __getitem__(self, word: str) -> float:
        idf = self.data[word]
        if idf is None:
            idf = self._alone(word)
            if not word.isascii() and len(words := self.model.cut(word)) > 1:
                idf = min(idf, self._joined(words))
            self.data[word] = idf
        return idf

    def copy(self) -> Any:
        return dict(self)

    def get(self, word: str, default: Any = None) -> Any:
        spelling = word if word in self.data else fold(word).lower()
        if spelling in self.data:
            return self[spelling]
        words = self.model.cut(word) if self.model.is_term(word) else []
        return self._joined(words) if len(words) > 1 else default

    def _alone(self, word: str) -> float:
        tag = tags_of(self.model).get(word)
        flag = flag_of(word, tag).replace("eng", "n") if tag else "n"
        return self.counted[word] * WEIGHTS.get(flag[0], 1.0)

    def _joined(self, words: list[str]) -> float:
        """Return an IDF halfway between the rarest word's and that of their meeting by chance."""
        values = [self._alone(fold(word)) for word in words]
        return min((max(values) + sum(values)) / 2, self.counted.default)
