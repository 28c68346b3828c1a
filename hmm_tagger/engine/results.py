"""Turns what a workspace found into Python values, for one piece of one text at a time."""

from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.engine.steps import CONFIDENCE, TAG
from hmm_tagger.engine.workspace import Workspace


class Reader:
    """Walks through a workspace's words. Each subclass makes one kind of result.

    The piece at hand is `string`. It starts at `base` in the workspace's text and at `offset` in
    the text that it is a piece of, and its words are those from `first` up to `end`. A result that
    is not just those words is first listed in `spans`.
    """

    def start(self, workspace: Workspace, steps: int) -> None:
        """Begin with the first word that the workspace has just found."""
        self.workspace = workspace
        self.words = workspace.words
        self.spans = workspace.spans
        self.steps = steps
        self.end = 0

    def read(self, string: str, base: int, offset: int) -> list[Any]:
        """The results of the next piece."""
        self.string = string
        self.base = base
        self.offset = offset
        self.first = end = self.end
        limit = base + len(string)
        if limit == self.workspace.text.length:
            end = self.words.count
        while end < self.words.count and self.words.starts[end] < limit:
            end += 1
        self.end = end
        self.spans.count = 0
        return self.collect()

    def collect(self) -> list[Any]:
        raise NotImplementedError

    def word_strings(self) -> list[str]:
        return self.workspace.strings.of(self.string, self.base, self.words, self.first, self.end)

    def span_strings(self) -> list[str]:
        return self.workspace.strings.of(self.string, self.base, self.spans, 0, self.spans.count)


class CutReader(Reader):
    """The words and the white space between them."""

    def collect(self) -> list[Any]:
        self.spans.reserve(2 * (self.end - self.first) + 1)
        position, count = self.base, 0
        for word in range(self.first, self.end):
            start, end = self.words.starts[word], self.words.ends[word]
            self.spans.starts[count], self.spans.ends[count] = position, start
            count += start > position  # an empty gap is overwritten
            self.spans.starts[count], self.spans.ends[count] = start, end
            position, count = end, count + 1
        self.spans.count = count
        if position < self.base + len(self.string):
            self.spans.add(position, self.base + len(self.string))
        return self.span_strings()


class SentenceReader(Reader):
    """A list of words for each sentence."""

    def collect(self) -> list[Any]:
        texts = self.word_strings()
        sentences = []
        first = self.first
        while first < self.end:
            end = self.words.sentence_end(first, self.end - first - 1)
            sentences.append(texts[first - self.first : end - self.first])
            first = end
        return sentences


class TokenReader(Reader):
    """`sentence` is the number of the latest token's, and goes on through the pieces of a text."""

    sentence: int

    def collect(self) -> list[Any]:
        texts = self.word_strings()
        tokens: list[Token] = []
        sentence = self.sentence if self.offset else -1
        shift = self.offset - self.base
        is_expanded = self.steps & TAG and self.workspace.is_expanded
        for word in range(self.first, self.end):
            sentence += self.words.opens[word]
            start, end = self.words.starts[word] + shift, self.words.ends[word] + shift
            token = self.token(word, texts[word - self.first], start, end, sentence)
            if is_expanded and self.workspace.expander.parts[word] >= 0:
                self._add_part(word, token, tokens)
            else:
                tokens.append(token)
        self.sentence = sentence
        return tokens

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

    def _add_part(self, word: int, part: Token, tokens: list[Token]) -> None:
        """The first word of a multiword token starts that token, and the others are added to it."""
        written = part.text
        part.text = self.workspace.expander.names[self.workspace.expander.parts[word]]
        if word == self.first or self.words.starts[word - 1] != self.words.starts[word]:
            part.text = part.text.capitalize() if written.istitle() else part.text
            tokens.append(self.token(word, written, part.start, part.end, part.sentence))
        whole: Token = tokens[len(tokens) - 1]
        part.text = part.text.upper() if written.isupper() else part.text
        if whole.words:
            whole.tag += "+" + part.tag
            if whole.features is not None:
                whole.features += f"+{part.features}"
            if whole.confidence is not None and part.confidence is not None:
                whole.confidence = min(whole.confidence, part.confidence)
        whole.words += (part,)
