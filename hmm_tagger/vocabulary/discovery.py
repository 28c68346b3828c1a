"""Finding the words of a text that a model lacks.

A model cuts a new word whole in some places and into pieces in others. So a string is taken for a
word if it recurs, and either often comes out whole or has pieces that seldom occur apart.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from hmm_tagger.document import Token, as_count, as_list, as_text
from hmm_tagger.errors import InputTypeError
from hmm_tagger.pieces import piece_end, pieces_of
from hmm_tagger.tagging.layout import NAME_TAG
from hmm_tagger.vocabulary.roles import roles_of

if TYPE_CHECKING:
    from hmm_tagger import Model

MIN_COUNT = 3
MAX_PIECES = 3
MAX_JOINED_LENGTH = 5  # characters
MAX_WORD_LENGTH = 40
MAX_TALLIES = 400_000  # past this, the rarer half is forgotten
CONTEXT = 15  # characters on each side of an example
MIN_WHOLE_SHARE = 0.5
MIN_COHESION = 0.6
MAX_NESTED_SHARE = 0.7  # of a string's occurrences that may be inside a longer new word


class NewWord(NamedTuple):
    """`score` is `occurrences`, less the doubt that the string is a word."""

    word: str
    score: float
    occurrences: int
    example: str


class _Tally:
    """A string's `count`, and how many of those times it came out `whole` and not in pieces."""

    __slots__ = ("count", "example", "is_name", "pieces", "whole")

    def __init__(self) -> None:
        self.count = self.whole = 0
        self.pieces: tuple[str, ...] = ()  # the latest that were all content words
        self.is_name = False
        self.example = ""


class _Tallies(dict[str, _Tally]):
    def note(self, text: str, start: int, end: int) -> _Tally:
        """Count one occurrence of a stretch of the text."""
        word = text[start:end]
        tally = self.get(word)
        if tally is None:
            if len(self) >= MAX_TALLIES:
                kept = nlargest(MAX_TALLIES // 2, self.items(), key=lambda item: item[1].count)
                self.clear()
                self.update(kept)
            tally = self[word] = _Tally()
        tally.count += 1
        if tally.count == 1 or len(tally.example) < len(word) + CONTEXT:
            before = text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]
            example = before + word + text[end : end + CONTEXT].partition("\n")[0]
            tally.example = max(tally.example, example, key=len)
        return tally


def discover_words(
    texts: Iterable[str], model: Model, *, min_count: int = MIN_COUNT
) -> list[tuple[str, float]]:
    """The words in `texts` that `model` lacks, with their scores, best first.

    `texts` is read once, in bounded memory. A word must occur `min_count` times.
    """
    return [(new.word, new.score) for new in new_words(texts, model, min_count)]


def new_words(texts: Iterable[str], model: Model, min_count: int = MIN_COUNT) -> list[NewWord]:
    """As `discover_words`, with a count and an example of each."""
    min_count = as_count(min_count, "min_count", 1, 10**9)
    if not hasattr(model, "analyze"):
        raise InputTypeError(f"The model is {model!r:.40}. Give one from `load` or `train`.")
    split = model.analyze if model.tags else model.tokenize
    content_tags = set(roles_of(model.tags, model.labels, model.segments) or ["", *model.labels])
    tallies = _Tallies()
    for text in _in_parts(texts):
        _count(tallies, text, split(text), content_tags, MAX_PIECES if model.segments else 1)
    beliefs = {
        word: belief
        for word, tally in tallies.items()
        if tally.count >= min_count
        and _is_new(word, model)
        and (belief := _belief(tally, tallies, model))
    }
    counts = {word: tallies[word].count for word in beliefs}
    nested = _nested_counts(counts) if model.segments else Counter()
    return _ranked(
        NewWord(word, beliefs[word] * count, count, tallies[word].example)
        for word, count in counts.items()
        if nested[word] <= MAX_NESTED_SHARE * count
    )


def learnt_words(texts: Iterable[str], before: Model, after: Model) -> list[NewWord]:
    """The words that `after` cuts whole where `before` did not, scored by how often that is."""
    tallies = _Tallies()
    for text in _in_parts(texts):
        old = {(token.start, token.end) for token in before.tokenize(text)}
        for token in after.tokenize(text):
            if _is_wordlike(token.text):
                tally = tallies.note(text, token.start, token.end)
                tally.whole += (token.start, token.end) in old  # as `before` cut it
    return _ranked(
        NewWord(word, float(tally.count - tally.whole), tally.count, tally.example)
        for word, tally in tallies.items()
        if tally.count > max(tally.whole, 1) and _is_new(word, before)
    )


def _in_parts(texts: Iterable[str]) -> Iterator[str]:
    """A long text goes in parts, so that its tokens are never all in memory."""
    for number, item in enumerate(as_list(texts, "texts", "strings")):
        for _, piece in pieces_of(as_text(item, number), piece_end):
            yield piece


def _count(
    tallies: _Tallies, text: str, tokens: list[Token], content_tags: set[str], max_pieces: int
) -> None:
    run: list[Token] = []  # the latest words, with nothing between them
    for token in tokens:
        if not _is_wordlike(token.text):
            continue
        tallies.note(text, token.start, token.end).whole += 1
        if run and run[-1].end != token.start:
            run = []
        run = [*run, token][-max_pieces:]
        for first in range(len(run) - 1):
            if token.end - run[first].start <= MAX_JOINED_LENGTH:
                tally = tallies.note(text, run[first].start, token.end)
                tags = {piece.tag for piece in run[first:]}
                tally.is_name |= tags == {NAME_TAG}
                if tags <= content_tags:
                    tally.pieces = tuple(piece.text for piece in run[first:])


def _belief(tally: _Tally, tallies: _Tallies, model: Model) -> float:
    """From 0 to 1, how sure it is that a recurring string is a word."""
    whole_share = tally.whole / tally.count
    cohesion = 0.0
    # Known words of several characters make a phrase, however often they meet. A name is left
    # in two by a model that always cuts it so, since that is its corpus's convention.
    has_fragment = any(len(piece) == 1 or not model.knows(piece) for piece in tally.pieces)
    if has_fragment and (tally.whole or not tally.is_name):
        apart = [
            tallies[piece].whole if piece in tallies else tally.count for piece in tally.pieces
        ]
        cohesion = min((tally.count - tally.whole) / max(*apart, 1), 1.0)
    if whole_share < MIN_WHOLE_SHARE and cohesion < MIN_COHESION:
        return 0.0
    return max(whole_share, cohesion)


def _nested_counts(counts: dict[str, int]) -> Counter[str]:
    """For each word, the count of the commonest other one that holds it."""
    nested: Counter[str] = Counter()
    for word, count in counts.items():
        for length in range(2, len(word)):
            for start in range(len(word) - length + 1):
                if (inner := word[start : start + length]) in counts and not inner.isascii():
                    nested[inner] = max(nested[inner], count)
    return nested


def _is_wordlike(text: str) -> bool:
    return len(text) <= MAX_WORD_LENGTH and text[0].isalpha() and text.isalnum()


def _is_new(word: str, model: Model) -> bool:
    return len(word) > 1 and not any(map(model.knows, (word, word.lower(), word.title())))


def _ranked(words: Iterable[NewWord]) -> list[NewWord]:
    return sorted(words, key=lambda new: (-new.score, new.word))
