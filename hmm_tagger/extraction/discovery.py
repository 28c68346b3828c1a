"""Finds the words of a text that a model lacks.

A model cuts a new word whole in some contexts and into pieces in others. So a string is taken for a
word if it recurs, and either often comes out whole or has pieces that seldom occur apart.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import geometric_mean
from typing import TYPE_CHECKING, NamedTuple

from hmm_tagger.base.pieces import pieces_of
from hmm_tagger.document import as_count, as_list, as_text
from hmm_tagger.engine import engine_of
from hmm_tagger.errors import InputTypeError
from hmm_tagger.extraction.candidates import Candidate, Candidates, is_wordlike
from hmm_tagger.extraction.roles import OTHER, roles_of

if TYPE_CHECKING:
    from hmm_tagger import Model

MIN_COUNT = 3
LEARNT_MIN_COUNT = 2
MAX_PIECES = 3
MAX_CANDIDATES = 400_000
MIN_WHOLE_SHARE = 0.2
MIN_COHESION = 0.6  # its count in pieces, over the geometric mean of those pieces' counts
MAX_NESTED_SHARE = 0.7  # of a string's occurrences that may be inside a longer new word


class NewWord(NamedTuple):
    """A word that a model lacks. `score` is `occurrences`, less the doubt that it is a word."""

    word: str
    score: float
    occurrences: int
    example: str


def discover_words(
    texts: Iterable[str], model: Model, *, min_count: int = MIN_COUNT
) -> list[tuple[str, float]]:
    """Return the words in `texts` that `model` lacks, with their scores, best first.

    `texts` is read once, in bounded memory. A word must occur `min_count` times.
    """
    return [(new.word, new.score) for new in new_words(texts, model, min_count)]


def new_words(texts: Iterable[str], model: Model, min_count: int = MIN_COUNT) -> list[NewWord]:
    """Return what `discover_words` finds, with a count and an example of each word."""
    min_count = as_count(min_count, "min_count", 1, 10**9)
    if not hasattr(model, "analyze"):
        raise InputTypeError(f"The model is {model!r:.40}. Give one from `load` or `train`.")
    split = model.analyze if model.tags else model.tokenize
    roles = roles_of(model.tags, model.labels)
    content_tags = {tag for tag, role in roles.items() if role != OTHER} or {"", *model.labels}
    counted = Candidates(min_count, MAX_CANDIDATES)
    for text in _in_parts(texts, model):
        counted.add(text, split(text), content_tags, MAX_PIECES if model.segments else 1)
    candidates = counted.by_string
    beliefs = {
        word: belief
        for word, candidate in candidates.items()
        if candidate.count >= min_count
        and _is_new(word, model)
        and (belief := _belief(word, candidates, model))
    }
    counts = {word: candidates[word].count for word in beliefs}
    nested = _nested_counts(counts) if model.segments else Counter()
    return _ranked(
        NewWord(word, beliefs[word] * count, count, candidates[word].example)
        for word, count in counts.items()
        if nested[word] <= MAX_NESTED_SHARE * count
    )


def learnt_words(texts: Iterable[str], before: Model, after: Model) -> list[NewWord]:
    """Return the words that `after` cuts whole where `before` did not, scored by how often."""
    counted = Candidates(LEARNT_MIN_COUNT, MAX_CANDIDATES)
    for text in _in_parts(texts, after):
        old = {(token.start, token.end) for token in before.tokenize(text)}
        for token in after.tokenize(text):
            if is_wordlike(token.text):
                candidate = counted.note(token.text, text, token.start)
                candidate.whole += (token.start, token.end) in old  # as `before` cut it
    return _ranked(
        NewWord(word, float(gain), candidate.count, candidate.example)
        for word, candidate in counted.by_string.items()
        if candidate.count >= LEARNT_MIN_COUNT
        and (gain := candidate.count - candidate.whole) > 0
        and _is_new(word, before)
    )


def _in_parts(texts: Iterable[str], model: Model) -> Iterator[str]:
    """Yield each text in pieces, so that the tokens of a long one are never all in memory."""
    piece_end = engine_of(model).piece_ends()
    for number, item in enumerate(as_list(texts, "texts", "strings")):
        for _, piece in pieces_of(as_text(item, number), piece_end):
            yield piece


def _belief(string: str, candidates: dict[str, Candidate], model: Model) -> float:
    """Return how sure it is, from 0 to 1, that a recurring string is a word."""
    candidate = candidates[string]
    whole_share = candidate.whole / candidate.count
    cohesion = 0.0
    # Known words of several characters make a phrase, however often they meet. A name is left
    # in two by a model that always cuts it so, since that is its corpus's convention.
    pieces = candidate.pieces(string)
    has_fragment = any(len(piece) == 1 or not model.knows(piece) for piece in pieces)
    if has_fragment and (candidate.whole or not candidate.is_name):
        counts = [
            max(candidates[x].whole, 1) if x in candidates else candidate.count for x in pieces
        ]
        cohesion = min((candidate.count - candidate.whole) / geometric_mean(counts), 1.0)
    if whole_share < MIN_WHOLE_SHARE and cohesion < MIN_COHESION:
        return 0.0
    return max(whole_share, cohesion)


def _nested_counts(counts: dict[str, int]) -> Counter[str]:
    """Return, for each word, the count of the commonest other word that holds it."""
    nested: Counter[str] = Counter()
    for word, count in counts.items():
        for length in range(2, len(word)):
            for start in range(len(word) - length + 1):
                if (inner := word[start : start + length]) in counts and not inner.isascii():
                    nested[inner] = max(nested[inner], count)
    return nested


def _is_new(word: str, model: Model) -> bool:
    return len(word) > 1 and not any(map(model.knows, {word, word.lower(), word.title()}))


def _ranked(words: Iterable[NewWord]) -> list[NewWord]:
    return sorted(words, key=lambda new: (-new.score, new.word))
