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
        for word in range(self.first, self.end):
            sentence += self.words.opens[word]
            token = Token.__new__(Token)
            token.text = self.between(self.words.starts[word], self.words.ends[word])
            token.tag = self.workspace.tag_names[
                self.workspace.tagger.tags[word] if self.steps & TAG else 0
            ]
            token.start = self.words.starts[word] + shift
            token.end = self.words.ends[word] + shift
            token.sentence = sentence
            token.confidence = None
            if self.steps & CONFIDENCE:
                token.confidence = min(self.workspace.tagger.confidences[word], 1.0)
            results.append(token)
