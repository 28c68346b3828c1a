"""jieba's two keyword extractors: its words, filters and results, with this package's weights."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.textrank import ranks
from hmm_tagger.integrations.jieba import files, posseg
from hmm_tagger.integrations.jieba.analyse.stop_words import FOR_KEYWORDS
from hmm_tagger.integrations.jieba.tokenizer import dt
from hmm_tagger.integrations.jieba.vocabulary import shipped_model


@cache
def _shipped_frequencies() -> Frequencies:
    return Frequencies.of_model(shipped_model())


class KeywordExtractor:
    STOP_WORDS = set(FOR_KEYWORDS)  # noqa: RUF012  (programs add to it)

    def __init__(self) -> None:
        self.stop_words = set(self.STOP_WORDS)
        self.postokenizer = posseg.dt

    def set_stop_words(self, stop_words_path: Any) -> None:
        """Also leave out the word on each line of a file."""
        lines = files.lines_of(files.existing_path(stop_words_path))
        self.stop_words.update(word for _, word in lines)

    def _may_be_keyword(self, word: str) -> bool:
        return len(word.strip()) > 1 and word.lower() not in self.stop_words


class TFIDF(KeywordExtractor):
    def __init__(self, idf_path: Any = None) -> None:
        super().__init__()
        self.tokenizer = dt
        self._frequencies: Frequencies | None = None
        if idf_path:
            self.set_idf_path(idf_path)

    def set_idf_path(self, idf_path: Any) -> None:
        """Use a file of `word IDF` lines. A word that it lacks gets the median."""
        rows = files.numbered_words(files.existing_path(idf_path), "IDF")
        # A word in most documents can have a negative IDF by BM25's formula, and is no keyword.
        self._frequencies = Frequencies({word: max(idf, 0.0) for word, idf, _ in rows})

    def extract_tags(
        self,
        sentence: Any,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """The best words, or pairs if `withFlag` goes with `allowPOS`. No `topK` gives all."""
        allowed = frozenset(allowPOS or ())
        counts: Counter[Any]
        if allowed:
            pairs = (x for x in self.postokenizer.cut(sentence) if x.flag in allowed)
            counts = Counter(pairs if withFlag else (x.word for x in pairs))
        else:
            counts = Counter(self.tokenizer.cut(sentence))
        words = {item: getattr(item, "word", item) for item in counts}
        kept = [item for item in counts if self._may_be_keyword(words[item])]
        total = sum(counts[item] for item in kept)
        idf = self._frequencies or _shipped_frequencies()
        return _best({x: counts[x] * idf[words[x]] / total for x in kept}, topK, withWeight)


class TextRank(KeywordExtractor):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer

    def textrank(
        self,
        sentence: Any,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        """As `TFIDF.extract_tags`. The best word has the weight 1."""
        allowed = frozenset(allowPOS)
        tagged = self.tokenizer.cut(sentence)
        pairs = [x for x in tagged if x.flag in allowed and self._may_be_keyword(x.word)]
        weights = ranks([x.word for x in pairs])
        highest = max(weights.values(), default=1.0)
        items = {x.word: x if withFlag else x.word for x in pairs}
        return _best({items[word]: x / highest for word, x in weights.items()}, topK, withWeight)

    extract_tags = textrank


def _best(weights: Mapping[Any, float], count: int | None, with_weights: bool) -> list[Any]:
    best = sorted(weights, key=weights.__getitem__, reverse=True)[: count or None]
    return [(item, weights[item]) for item in best] if with_weights else best
