"""The readers that make words, sentences, tags and tokens."""

from typing import Any

import cython

from hmm_tagger.document import Token, as_text
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import Decode

if not cython.compiled:
    from hmm_tagger.base.hints import untrack


class CutReader(Reader):
    """Gives the words and the white space between them."""

    def collect(self) -> list[Any]:
        self.spans.reserve(2 * (self.end - self.first) + 1)
        position, count = self.base, 0
        for word in range(self.first, self.end):
            start, end = self.written.starts[word], self.written.ends[word]
            self.spans.starts[count], self.spans.ends[count] = position, start
            count += start > position  # an empty gap is overwritten
            self.spans.starts[count], self.spans.ends[count] = start, end
            position, count = end, count + 1
        self.spans.count = count
        if position < self.base + len(self.string):
            self.spans.add(position, self.base + len(self.string))
        return self.strings.of(self.string, self.base, self.spans, 0, self.spans.count)


class SentenceReader(Reader):
    """Gives a list of words for each sentence."""

    def collect(self) -> list[Any]:
        texts = self.word_strings()
        sentences = []
        first = self.first
        while first < self.end:
            end = self.words.sentence_end(first, self.end - first - 1)
            sentences.append(texts[first - self.first : end - self.first])
            first = end
        return sentences


class SentenceTextReader(Reader):
    """Gives each sentence as it was typed, from its first word to its last."""

    def collect(self) -> list[Any]:
        first = self.first
        while first < self.end:
            end = self.words.sentence_end(first, self.end - first - 1)
            self.spans.append(self.words.starts[first], self.words.ends[end - 1])
            first = end
        return self.span_strings()


class TagReader(Reader):
    """Gives the tags of given words. Any reader that wants tags inherits from this one."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        decode = self.stage(Decode)
        self.decoder = None if decode is None else decode.decoder

    def tag_of(self, word: int) -> str:
        """Return a word's tag, or an empty string if the plan tags nothing."""
        return self.tag_names[0 if self.decoder is None else self.decoder.tags[word]]

    def collect_given(self, given: Any) -> list[Any]:
        tags = [""] * (self.end - self.first)
        for position in range(len(tags)):
            tags[position] = self.tag_of(self.first + position)
        return tags


class PairReader(TagReader):
    """Gives each given word with its tag."""

    def collect_given(self, given: Any) -> list[Any]:
        sentence = given
        pairs: list[Any] = [None] * (self.end - self.first)
        for position in range(len(pairs)):
            text, tag = sentence[position], self.tag_of(self.first + position)
            pairs[position] = pair = text if type(text) is str else as_text(text), tag
            untrack(pair)
        return pairs


class TokenReader(Reader):
    """Gives tokens. `sentence` numbers the latest one's, through all the pieces of a text."""

    sentence: int

    def collect(self) -> list[Any]:
        tokens: list[Any] = self.word_strings()
        sentence = self.sentence if self.offset else -1
        shift = self.offset - self.base
        for position in range(len(tokens)):
            word = self.first + position
            sentence += self.words.opens[word]
            start, end = self.written.starts[word] + shift, self.written.ends[word] + shift
            tokens[position] = _bare_token(tokens[position], start, end, sentence)
        self.sentence = sentence
        return self._described(tokens)

    def collect_given(self, given: Any) -> list[Any]:
        tokens: list[Token] = []
        sentence = -1
        for text, (start, end) in zip(given.words, given.spans, strict=True):
            sentence += self.words.opens[self.first + len(tokens)]
            tokens.append(_bare_token(str(text), start, end, sentence))
        return self._described(tokens)

    def _described(self, tokens: list[Token]) -> list[Token]:
        for stage in reversed(self.stages):
            tokens = stage.describe(tokens, self.first, self.plan)
        return tokens


def _bare_token(text: str, start: int, end: int, sentence: int) -> Token:
    """Return a token with no tag, more quickly than a call of `Token` would."""
    token = Token.__new__(Token)
    token.text, token.tag, token.words = text, "", ()
    token.start, token.end, token.sentence = start, end, sentence
    token.confidence = token.lemma_source = token.features = None
    return token
