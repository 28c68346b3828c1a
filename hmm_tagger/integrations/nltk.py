"""A model as NLTK's `TaggerI` and `TokenizerI`, and its tags as WordNet's."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nltk.tag.sequential import SequentialBackoffTagger
from nltk.tokenize.api import TokenizerI

from hmm_tagger.document import as_sentences
from hmm_tagger.model import Model

HYPHENS = {"-", "\N{HYPHEN}", "\N{NON-BREAKING HYPHEN}"}
WORDNET_TAGS = {
    **dict.fromkeys(["NOUN", "PROPN", "NN", "NNS", "NNP", "NNPS"], "n"),
    **dict.fromkeys(["VERB", "AUX", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "v"),
    **dict.fromkeys(["ADJ", "JJ", "JJR", "JJS"], "a"),
    **dict.fromkeys(["ADV", "RB", "RBR", "RBS"], "r"),
}


def wordnet_pos(tag: str) -> str | None:
    """Return WordNet's part of speech for a universal or Penn tag, or None if it has none."""
    return WORDNET_TAGS.get(tag)


class Tagger(SequentialBackoffTagger):  # type: ignore[misc]
    """An NLTK tagger, with `accuracy` and NLTK's other measures. It can be a `backoff`."""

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
    """Gives the words of a text, without white space. `keep_hyphens` keeps `well-known` whole."""

    def __init__(self, model: Model, *, keep_hyphens: bool = False) -> None:
        self.model = model
        self.keep_hyphens = keep_hyphens

    def tokenize(self, s: str) -> list[str]:
        return [s[start:end] for start, end in self.span_tokenize(s)]

    def span_tokenize(self, s: str) -> Iterator[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for token in self.model.tokenize(s):
            start = token.start
            if self.keep_hyphens and spans and spans[-1][1] == start and _is_hyphenated(s, start):
                start = spans.pop()[0]
            spans.append((start, token.end))
        return iter(spans)


def _is_hyphenated(text: str, cut: int) -> bool:
    """Whether a cut falls beside a hyphen that has a letter or a digit on both sides."""
    return any(
        0 < at < len(text) - 1 and text[at] in HYPHENS and (text[at - 1] + text[at + 1]).isalnum()
        for at in (cut - 1, cut)
    )
