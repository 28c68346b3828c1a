"""Turns what a workspace found into Python values, for one piece of one text at a time."""

from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.runtime.steps import CONFIDENCE, TAG
from hmm_tagger.runtime.workspace import Workspace


class Reader:
    """Walks through a workspace's words. Each subclass makes one kind of result.

    The piece at hand is `string`. It starts at `base` in the workspace's text and at `offset` in
    the text that it is a piece of, and its words are those from `first` up to `end`.
    """

    def start(self, workspace: Workspace, steps: int) -> None:
        """Begin with the first word that the workspace has just found."""
        self.workspace = workspace
        self.words = workspace.words
        self.steps = steps
        self.end = self.name = 0

    def read(self, string: str, base: int, offset: int, results: list[Any]) -> None:
        """Add the results of the next piece."""
        self.string = string
        self.base = base
        self.offset = offset
        self.first = self.end
        limit = base + len(string)
        while self.end < self.words.count and self.words.starts[self.end] < limit:
            self.end += 1
        self.collect(results)

    def collect(self, results: list[Any]) -> None:
        raise NotImplementedError

    def between(self, start: int, end: int) -> str:
        return self.workspace.strings.between(self.string, start - self.base, end - self.base)


class CutReader(Reader):
    """The words and the white space between them."""

    def collect(self, results: list[Any]) -> None:
        position = self.base
        for word in range(self.first, self.end):
            if self.words.starts[word] > position:
                results.append(self.between(position, self.words.starts[word]))
            position = self.words.ends[word]
            results.append(self.between(self.words.starts[word], position))
        if position < self.base + len(self.string):
            results.append(self.between(position, self.base + len(self.string)))


class SentenceReader(Reader):
    """A list of words for each sentence."""

    def collect(self, results: list[Any]) -> None:
        for word in range(self.first, self.end):
            if self.words.opens[word]:
                results.append([])
            sentence = results[len(results) - 1]
            sentence.append(self.between(self.words.starts[word], self.words.ends[word]))


class TokenReader(Reader):
    def collect(self, results: list[Any]) -> None:
        sentence = results[len(results) - 1].sentence if results else -1
        shift = self.offset - self.base
        is_expanded = self.steps & TAG and self.workspace.is_expanded
        for word in range(self.first, self.end):
            sentence += self.words.opens[word]
            start, end = self.words.starts[word], self.words.ends[word]
            token = self.token(word, self.between(start, end), start + shift, end + shift, sentence)
            if is_expanded and self.workspace.expander.parts[word] >= 0:
                self._add_part(word, token, results)
            else:
                results.append(token)

    def token(self, word: int, text: str, start: int, end: int, sentence: int) -> Token:
        token = Token.__new__(Token)
        token.text = text
        token.start = start
        token.end = end
        token.sentence = sentence
        token.confidence = token.lemma_source = token.features = None
        token.words = ()
        if not self.steps & TAG:
            token.tag = ""
            return token
        token.tag = self.workspace.tag_names[self.workspace.tagger.tags[word]]
        token.lemma_source = self.workspace.lemmatizer
        if self.steps & CONFIDENCE:
            token.confidence = min(self.workspace.tagger.confidences[word], 1.0)
        if self.workspace.has_features:
            token.features = self.workspace.features.names[self.workspace.features.fine.tags[word]]
        return token

    def _add_part(self, word: int, part: Token, results: list[Any]) -> None:
        """The first word of a multiword token starts that token, and the others are added to it."""
        written, part.text = (
            part.text,
            self.workspace.expander.names[self.workspace.expander.parts[word]],
        )
        if word == self.first or self.words.starts[word - 1] != self.words.starts[word]:
            part.text = part.text.capitalize() if written.istitle() else part.text
            results.append(self.token(word, written, part.start, part.end, part.sentence))
        whole: Token = results[len(results) - 1]
        part.text = part.text.upper() if written.isupper() else part.text
        if whole.words:
            whole.tag += "+" + part.tag
            if whole.features is not None:
                whole.features += f"+{part.features}"
            if whole.confidence is not None and part.confidence is not None:
                whole.confidence = min(whole.confidence, part.confidence)
        whole.words += (part,)
