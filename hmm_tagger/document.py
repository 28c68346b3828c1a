"""What goes into a model and what comes out: `Passage`, `Token`, and the one check of input."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise
from numbers import Integral
from typing import Any, NamedTuple

import cython

from hmm_tagger.errors import InputError, InputTypeError

NO_BREAK_SPACE = "\xa0"
MAX_SEED = 0xFFFF_FFFF_FFFF_FFFF

Entry = tuple[str, float | None, str | None]  # a user word, its frequency and its tag


class Passage(NamedTuple):
    """A line, a paragraph, a table's cell or a corpus's sentence: raw text, given words, or both.

    tags      one for each word, where "" is a tag that was left open
    spans     each word's start and end in `text`, if the source gives them
    breaks    the numbers of the words that start its second and later sentences
    line      where it starts in its file
    source    what a writer needs to hand the rest back, such as the other cells of its row
    lemmas, features   one for each word, as a treebank has them; "" is none
    multiwords         the tokens that stand for several words: (first word, last word, token)
    """

    text: str | None = None
    words: Sequence[str] = ()
    tags: list[str] | None = None
    spans: list[tuple[int, int]] | None = None
    breaks: tuple[int, ...] = ()
    line: int = 0
    source: Any = None
    lemmas: list[str] | None = None
    features: list[str] | None = None
    multiwords: tuple[tuple[int, int, str], ...] = ()

    def sentences(self) -> list["Passage"]:
        """Return a passage for each sentence of the given words."""
        if not self.words or not self.breaks:
            return [self] if self.words else []
        return [self._part(*ends) for ends in pairwise((0, *self.breaks, len(self.words)))]

    def _part(self, start: int, end: int) -> "Passage":
        multiwords = self.multiwords[
            bisect_left(self.multiwords, (start,)) : bisect_left(self.multiwords, (end,))
        ]
        return Passage(
            words=self.words[start:end],
            tags=self.tags and self.tags[start:end],
            line=self.line,
            lemmas=self.lemmas and self.lemmas[start:end],
            features=self.features and self.features[start:end],
            multiwords=tuple([(first - start, last - start, x) for first, last, x in multiwords]),
        )

    def items(self) -> list[Any]:
        """Return the (word, tag) pairs, or the words if there are no tags."""
        return list(self.words if self.tags is None else zip(self.words, self.tags, strict=True))

    def written(self) -> list[tuple[str, Sequence[str]]]:
        """Return each token as it is written, with the words that it stands for."""
        tokens = [(word, self.words[n : n + 1]) for n, word in enumerate(self.words)]
        for first, last, token in reversed(self.multiwords):
            tokens[first : last + 1] = [(token, self.words[first : last + 1])]
        return tokens

    def placed(self) -> "Passage":
        """Return it with a text and `spans`. Words that spell no text are joined by spaces."""
        if not self.words or self.spans is not None:
            return self
        text = self.text
        try:
            spans = None if text is None else spans_in(text, self.words)
            if spans is None:
                text, spans = " ".join(self.words), _spans_when_joined(self.words)
        except (TypeError, AttributeError):
            as_words(self.words)  # which names the word that is no string
            raise
        return Passage._make((text, self.words, self.tags, spans, *self[4:]))  # a fast `_replace`


@cython.no_gc  # it can be part of no cycle, and a collector that tracked millions would be slow
@cython.cclass
class Token:
    """`text` is the source's `[start:end]`, and `sentence` counts from 0.

    confidence   the probability of the tag, or None unless it was asked for
    features     as in CoNLL-U's FEATS, "" for none, or None unless the model learnt them
    words        those that a token such as French `au` stands for; its tag joins theirs with "+"
    """

    __match_args__ = ("text", "tag", "start", "end", "sentence", "confidence")

    def __init__(
        self,
        text: str,
        tag: str,
        start: int,
        end: int,
        sentence: int,
        confidence: float | None = None,
        lemma: str | None = None,
        features: str | None = None,
        words: tuple["Token", ...] = (),
    ) -> None:
        self.text = text
        self.tag = tag
        self.start = start
        self.end = end
        self.sentence = sentence
        self.confidence = confidence
        self.lemma_source: Any = lemma  # the lemma, or what finds it from the text and the tag
        self.features = features
        self.words = words

    @property
    def lemma(self) -> str | None:
        """The dictionary form, if the model learnt those. It is found only when it is asked for."""
        if self.words and self.lemma_source is not None:
            return "+".join([word.lemma or "" for word in self.words])
        source = self.lemma_source
        return source if source is None or type(source) is str else source(self.text, self.tag)

    def _fields(self) -> tuple[Any, ...]:
        return self.text, self.tag, self.start, self.end, self.sentence, self.confidence

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return Token, (*self._fields(), self.lemma, self.features, self.words)

    def __repr__(self) -> str:
        fields = zip(self.__match_args__, self._fields(), strict=True)
        shown = [f"{name}={value!r}" for name, value in fields if value is not None]
        return f"Token({', '.join(shown)})"


def sentences_of(tokens: Iterable[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    sentence: list[Token] = []
    number = 0
    for token in tokens:
        if not sentence or token.sentence != number:
            sentence, number = [], token.sentence
            sentences.append(sentence)
        sentence.append(token)
    return sentences


def spans_in(text: str, words: Sequence[str]) -> list[tuple[int, int]] | None:
    """Return each word's offsets, or None unless the words are all of the text but its spaces."""
    spaced = text.replace(NO_BREAK_SPACE, " ")
    spans, end = [], 0
    for word in words:
        plain = word.replace(NO_BREAK_SPACE, " ")
        start = end
        while not spaced.startswith(plain, start):
            if start == len(spaced) or not spaced[start].isspace():
                return None
            start += 1
        end = start + len(word)
        spans.append((start, end))
    return None if text[end:].strip() else spans


def _spans_when_joined(words: Sequence[str]) -> list[tuple[int, int]]:
    spans, start = [], 0
    for word in words:
        spans.append((start, start + len(word)))
        start += len(word) + 1
    return spans


def as_corpus(sentences: Any, role: str = "the corpus") -> Iterator[Passage]:
    """Yield a passage for each sentence that is not empty. Either all have tags, or none has.

    A sentence is a list of words, a list of (word, tag) pairs or a `Passage`. Blank words are left
    out, since `cut` gives them. Whatever has a method `passages` is asked for those instead.
    """
    if isinstance(sentences, str | os.PathLike):
        raise InputTypeError(
            f"Got {_described(sentences)} as {role}. Give lists of (word, tag) pairs, or read a "
            "file with read_corpus."
        )
    if hasattr(sentences, "passages"):
        sentences = sentences.passages()
    has_tags = None
    for number, item in enumerate(as_list(sentences, role, "lists of (word, tag) pairs"), 1):
        passage = item if type(item) is Passage else _as_passage(item, number, role)
        for sentence in passage.sentences():
            if has_tags is (sentence.tags is None):
                raise InputError(
                    f"Sentence {number} of {role}, which starts {sentence.items()[:3]!r:.80}: only "
                    "some sentences have tags. Tag all of them, or none."
                )
            has_tags = sentence.tags is not None
            yield sentence
    if has_tags is None:
        raise InputError(f"{role.capitalize()} is empty. Give at least one sentence.")


def as_passages(passages: Any) -> Iterator[Passage]:
    """A string stands for a passage of raw text."""
    listed = enumerate(as_list(passages, "passages", "Passage objects or strings"))
    return (item if type(item) is Passage else Passage(as_text(item, n)) for n, item in listed)


def as_text(value: Any, position: int = -1) -> str:
    """Return a plain string. `position` is its index in a batch."""
    if not isinstance(value, str):
        raise _not_a_string("The text" if position < 0 else f"Text {position + 1}", value)
    return str.__str__(value)


def as_list(values: Any, name: str, items: str) -> Iterable[Any]:
    """Return anything with an order that can be walked through, except a string or a table."""
    if hasattr(type(values), "columns"):  # Walking through a data frame gives its columns' names.
        raise InputTypeError(
            f'Got a table as {name}. Give one of its columns, such as frame["text"].'
        )
    if hasattr(type(values), "to_pylist"):  # An Arrow array would give scalars of its own.
        return values.to_pylist()
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise InputTypeError(f"Got {_described(values)} as {name}. Give a list of {items}.")
    return values


def as_words(words: Any, position: int = -1) -> list[str]:
    """Return a list of plain strings. `position` is the sentence's index in a batch."""
    sentence = "the sentence" if position < 0 else f"sentence {position + 1}"
    advice = "words, or call `analyze` to tag raw text" if isinstance(words, str) else "words"
    checked = []
    for number, word in enumerate(as_list(words, sentence, advice), 1):
        if not isinstance(word, str):
            raise _not_a_string(f"Word {number} of {sentence}", word)
        checked.append(str.__str__(word))
    return checked


def as_sentences(sentences: Any) -> list[list[str]]:
    listed = as_list(sentences, "sentences", "lists of words")
    return [as_words(words, position) for position, words in enumerate(listed)]


def as_aligned(sentences: list[list[str]], rows: Any, name: str) -> list[list[Any]]:
    """Return a list for each sentence, with an item for each word. None gives a list of None."""
    listed = list(as_list(rows, name, "lists of tags, one for each sentence"))
    if len(listed) != len(sentences):
        raise InputError(
            f"{name} has {len(listed)} lists for {len(sentences)} sentences. Give one each."
        )
    aligned = []
    for number, (words, row) in enumerate(zip(sentences, listed, strict=True), 1):
        tags = [None] * len(words) if row is None else list(as_list(row, name, "lists of tags"))
        if len(tags) != len(words):
            raise InputError(
                f"{name} has {len(tags)} tags for the {len(words)} words of sentence {number}. "
                "Give one each."
            )
        aligned.append(tags)
    return aligned


def as_count(value: Any, name: str, least: int, most: int) -> int:
    if not isinstance(value, Integral):
        raise InputTypeError(f"{name} is {_described(value)}. Give a whole number.")
    if not least <= int(value) <= most:
        raise InputError(f"{name} is {value}. Give a number from {least} to {most:,}.")
    return int(value)


def as_seed(seed: Any) -> int:
    """Return a seed that NumPy's generators take."""
    return as_count(seed, "seed", 0, MAX_SEED)


def _as_passage(sentence: Any, number: int, role: str) -> Passage:
    if type(sentence) is not list:
        sentence = list(as_list(sentence, f"sentence {number} of {role}", "(word, tag) pairs"))
    try:
        if not sentence or isinstance(sentence[0], str):
            return Passage(None, list(filter(str.strip, sentence)))
        words, tags = [], []
        for pair in sentence:
            if not isinstance(pair, (tuple, list)):
                raise TypeError
            word, tag = pair
            if not _is_blank(word):
                if _is_blank(tag):
                    raise ValueError
                words.append(word)
                tags.append(tag)
    except (TypeError, ValueError, AttributeError):
        raise InputTypeError(
            f"Sentence {number} of {role} starts {sentence[:3]!r:.80}. Make all of its items "
            "words, or all (word, tag) pairs of strings with no tag empty."
        ) from None
    return Passage(None, words, tags)


def _is_blank(text: Any) -> bool:
    return str.isspace(text) or not text


def _not_a_string(subject: str, value: Any) -> InputTypeError:
    advice = "Give a string."
    if isinstance(value, bytes | bytearray):
        advice = "Decode it to a string first."
    elif value is None or (isinstance(value, float) and value != value):
        advice = "Drop missing values, or replace them with empty strings."
    return InputTypeError(f"{subject} is {_described(value)}. {advice}")


def _described(value: Any) -> str:
    return f"{value!r:.40} ({type(value).__name__})"
