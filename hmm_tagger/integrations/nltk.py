"""A model as NLTK's `TaggerI` and `TokenizerI`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nltk.tag.sequential import SequentialBackoffTagger
from nltk.tokenize.api import TokenizerI

from hmm_tagger.document import as_sentences
from hmm_tagger.model import Model


class Tagger(SequentialBackoffTagger):  # type: ignore[misc]
    """Brings `accuracy`, `confusion` and the rest of NLTK's measures, and can be a `backoff`."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self._latest: tuple[Any, Any, list[tuple[str, str]]] = (None, None, [])

    def choose_tag(self, tokens: Sequence[str], index: int, history: list[str]) -> str:
        """NLTK asks word by word, so the sentence's tags are kept from one call to the next."""
        latest_tokens, latest_history, tagged = self._latest
        is_same_pass = tokens is latest_tokens and history is latest_history
        if not is_same_pass or index >= len(tagged) or tagged[index][0] != tokens[index]:
            if [word for word, _ in tagged] != list(tokens):
                tagged = self.tag(tokens)
            self._latest = tokens, history, tagged
        return tagged[index][1]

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
