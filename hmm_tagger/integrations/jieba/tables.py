"""jieba's tables of frequencies, tags and IDF, with the model's words in them."""

from collections import Counter
from collections.abc import Iterator, MutableMapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from hmm_tagger.errors import InputError
from hmm_tagger.extraction.frequencies import Frequencies, tagged_counts
from hmm_tagger.integrations.jieba.readers import flag_of
from hmm_tagger.model import Model
from hmm_tagger.text.text import fold

if TYPE_CHECKING:
    from hmm_tagger.integrations.jieba.tokenizer import Tokenizer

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
def flags_of(model: Model) -> dict[str, str]:
    """The commonest of each word."""
    rows = sorted(tagged_counts(model), key=lambda row: row[2])
    return {word: flag_of(word, tag) for word, tag, _ in rows}


class WordFrequencies(MutableMapping[str, int]):
    """`Tokenizer.FREQ`: the added words and the model's. To change it is to add or delete a word.

    The model has many words without their spellings or counts. They are 1, and cannot be listed.
    """

    def __init__(self, tokenizer: "Tokenizer") -> None:
        self.tokenizer = tokenizer

    def __getitem__(self, word: str) -> int:
        if word in self.tokenizer.added:
            return self.tokenizer.added[word]
        model = self.tokenizer.model
        if isinstance(word, str) and (count := counts_of(model)[fold(word)]):
            return count
        if isinstance(word, str) and (model.knows(word) or model.is_term(word)):
            return 1
        raise KeyError(word)

    def __setitem__(self, word: str, frequency: int) -> None:
        self.tokenizer.add_word(word, frequency)

    def __delitem__(self, word: str) -> None:
        if word in self.tokenizer.added:
            self.tokenizer.forget(word)
        elif self[word]:
            self.tokenizer.del_word(word)

    def __iter__(self) -> Iterator[str]:
        return iter(counts_of(self.tokenizer.model).keys() | self.tokenizer.added.keys())

    def __len__(self) -> int:
        counts = counts_of(self.tokenizer.model)
        return len(counts) + sum(word not in counts for word in self.tokenizer.added)

    def clear(self) -> None:
        raise InputError("The model's words cannot be cleared. Train one, and give it as model=.")


class ModelIdf(dict[str, float]):
    """`TFIDF.idf_freq`, unless a program gives its own. `get` also answers for joined terms.

    The model counted a term such as 不是 as two words, so its own count would make it look rare.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        frequencies, flags = Frequencies.of_model(model), flags_of(model)
        self.most = frequencies.default
        for word, idf in frequencies.values.items():
            self[word] = idf * WEIGHTS.get(flags.get(word, "n").replace("eng", "n")[0], 1.0)
        terms = [word for word in self if not word.isascii()]
        for term, words in zip(terms, model.cut_batch(terms), strict=True):
            if len(words) > 1:
                self[term] = min(self[term], self._joined(words))

    def get(self, word: str, default: Any = None) -> Any:
        for spelling in (word, fold(word).lower()):
            if spelling in self:
                return self[spelling]
        words = self.model.cut(word) if self.model.is_term(word) else []
        return self._joined(words) if len(words) > 1 else default

    def _joined(self, words: list[str]) -> float:
        """Halfway between the rarest word's, and what it would be if the words met by chance."""
        values = [dict.get(self, fold(word), self.most) for word in words]
        return min((max(values) + sum(values)) / 2, self.most)
