"""jieba's two keyword extractors: its words, filters and results, with this package's weights."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from statistics import median_high
from typing import Any

from hmm_tagger.extraction.frequencies import MAX_MODEL_IDF
from hmm_tagger.extraction.textrank import ranks
from hmm_tagger.integrations.jieba import files, posseg
from hmm_tagger.integrations.jieba.analyse.stop_words import FOR_KEYWORDS
from hmm_tagger.integrations.jieba.tables import ModelIdf
from hmm_tagger.integrations.jieba.tokenizer import dt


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
        self._idf: Mapping[str, float] | None = None
        self.median_idf = MAX_MODEL_IDF  # for the words that `idf_freq` lacks
        if idf_path:
            self.set_idf_path(idf_path)

    @property
    def idf_freq(self) -> Mapping[str, float]:
        """From the counts of the tokenizer's model, until it is set."""
        if self._idf is None or isinstance(self._idf, ModelIdf):
            model = getattr(self.tokenizer, "model", None) or dt.model
            if self._idf is None or self._idf.model is not model:
                self._idf = ModelIdf(model)
        return self._idf

    @idf_freq.setter
    def idf_freq(self, idf: Mapping[str, float]) -> None:
        self._idf = idf

    def set_idf_path(self, idf_path: Any) -> None:
        """Use a file of `word IDF` lines. A word that it lacks gets the median."""
        rows = files.numbered_words(files.existing_path(idf_path), "IDF")
        # A word in most documents can have a negative IDF by BM25's formula, and is no keyword.
        self.idf_freq = {word: max(idf, 0.0) for word, idf, _ in rows}
        self.median_idf = median_high(self.idf_freq.values() or [1.0])

    def extract_tags(
        self,
        sentence: Any,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """Return the `topK` best words, or all. `withFlag` gives pairs if there is `allowPOS`."""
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
        idf = self.idf_freq
        weights = {x: counts[x] * idf.get(words[x], self.median_idf) / total for x in kept}
        return _best(weights, topK, withWeight)


class TextRank(KeywordExtractor):
    """Links the words that `pairfilter` passes, if they are fewer than `span` words apart."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer
        self.pos_filt = frozenset(("ns", "n", "vn", "v"))
        self.span = 5

    def pairfilter(self, wp: posseg.pair) -> bool:
        return wp.flag in self.pos_filt and self._may_be_keyword(wp.word)

    def textrank(
        self,
        sentence: Any,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        """Take the arguments of `TFIDF.extract_tags`, and give the best word the weight 1."""
        self.pos_filt = frozenset(allowPOS)
        pairs = [x if self.pairfilter(x) else None for x in self.tokenizer.cut(sentence)]
        words, window = [x.word if x else None for x in pairs], min(self.span - 1, len(pairs))
        linked = _linked(words, window)
        weights = {word: rank for word, rank in ranks(words, window).items() if word in linked}
        highest = max(weights.values(), default=1.0)
        items = {x.word: x if withFlag else x.word for x in pairs if x}
        return _best({items[word]: x / highest for word, x in weights.items()}, topK, withWeight)

    extract_tags = textrank


def _linked(words: list[str | None], window: int) -> set[str]:
    """Return the words that have another near them. jieba leaves out the rest."""
    indexed = [(index, word) for index, word in enumerate(words) if word]
    near = ((word, other) for (at, word), (to, other) in pairwise(indexed) if to - at <= window)
    return set(chain.from_iterable(near))


def _best(weights: Mapping[Any, float], count: int | None, with_weights: bool) -> list[Any]:
    best = sorted(weights, key=weights.__getitem__, reverse=True)[: count or None]
    return [(item, weights[item]) for item in best] if with_weights else best
