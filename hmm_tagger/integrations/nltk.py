"""A model as NLTK's `TaggerI` and `TokenizerI`."""

from collections.abc import Iterable, Iterator

from nltk.tag.api import TaggerI
from nltk.tokenize.api import TokenizerI

from hmm_tagger.document import as_sentences
from hmm_tagger.model import Model


class Tagger(TaggerI):  # type: ignore[misc]
    """Brings `accuracy`, `confusion` and the rest of NLTK's measures."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        return self.model.tag(tokens)

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, str]]]:
        checked = as_sentences(sentences)
        tagged = zip(checked, self.model.predict(checked), strict=True)
        return [list(zip(words, tags, strict=True)) for words, tags in tagged]


class Tokenizer(TokenizerI):  # type: ignore[misc]
    """The words of a text, without its white space."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def tokenize(self, s: str) -> list[str]:
        return [token.text for token in self.model.tokenize(s)]

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        return ((token.start, token.end) for token in self.model.tokenize(s))
