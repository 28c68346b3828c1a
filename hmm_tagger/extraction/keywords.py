"""Chooses a text's keywords: the runs of content words that are rare, early and recurring."""

import sys
from collections import Counter
from operator import attrgetter
from typing import Any

import cython

from hmm_tagger.base.pieces import pieces_of
from hmm_tagger.document import as_count, as_text
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.content import key_of
from hmm_tagger.extraction.forgetting import forget_rarest
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.roles import ADJECTIVE, MODIFIER, NAME, NOUN, SUFFIX
from hmm_tagger.extraction.runs import Part, RunFinder
from hmm_tagger.extraction.textrank import ranks

if not cython.compiled:
    from math import pow, sqrt

MAX_TERMS = 1_000_000  # past this, the rarer half is forgotten
USER_WORD = 2.25  # how much more a user word weighs

# For spaced text. These were chosen on the English sets of docs/benchmarks.md.
MOST_SPACED_PARTS = 4
ENDING = 0.15  # what an occurrence counts for if its run has more words before it
LENGTH_POWER = 0.25
EARLY, EARLY_WORDS = 3.0, 35.0  # the most that a term gains by coming early, and for how long

# For Chinese. These were chosen on the even rows of CSL's dev set.
MOST_CHINESE_PARTS = 3
NOT_A_NOUN = 0.4  # what an occurrence counts for if it starts with a verb, or has no noun
CUT_SHORT = 0.65  # and for each end at which it stops inside its run
PASSING_PHRASE = 0.6  # for a phrase that occurs once
SHORT, LONG = 4.0, 5  # characters: a term weighs less below the one, and a phrase above the other
FURTHER_CHARACTER = 0.65
SPREAD, SPREAD_WORDS = 3.5, 80.0  # the most that it gains by recurring far away, and how far
OPENING_WORDS, CLOSING = 16.0, 1.2  # it also gains by opening the text, or by closing it


@cython.no_gc
@cython.cclass
class Term:
    """A candidate, which first occurs as `run[start:end]`, and last at the word index `latest`.

    `support` adds up its occurrences, each by how much it looks like a whole term.
    """

    key: str
    run: list[Part]
    start: int
    end: int
    count: int
    latest: int
    support: float
    weight: float


def keywords(
    finder: Any,
    text: str,
    count: int,
    method: str,
    tags: Any,
    stop_words: Any,
    frequencies: Frequencies | None,
    phrases: bool,
) -> list[tuple[str, float]]:
    """Do the work of `Model.keywords` with a model's `WordFinder`."""
    text, count = as_text(text), as_count(count, "count", 0, sys.maxsize)
    _check(method, frequencies)
    choice = finder.choice(tags, stop_words, True)
    reads_grammar = phrases and tags is None
    plan = finder.part_plans[reads_grammar]
    reader = RunFinder(choice, frequencies or finder.frequencies, not frequencies, reads_grammar)
    terms: dict[str, Term] = {}
    keys: list[str] = []  # of all parts in order, for TextRank
    total = 0
    for offset, piece in pieces_of(text, finder.piece_ends):
        forget_rarest(terms, MAX_TERMS, attrgetter("count"))
        for run in reader.runs(finder.engine.read(plan, piece, choice)):
            for part in run:
                part.start, part.end, total = part.start + offset, part.end + offset, total + 1
                if method == "textrank":
                    keys.append(part.key)
                if not phrases and len(part.key) > 1:
                    _add(terms, [part], 0, 1, 1.0)
            if phrases and reader.is_spaced:
                _add_endings(terms, run)
            elif phrases:
                _add_every_phrase(terms, run)
    rank = _ranks_per_occurrence(keys) if keys else None
    for term in terms.values():
        term.weight = _weight(term, rank, reader, phrases) / total
    return _best(text, terms, count, reader.choice.stopped)


def _check(method: str, frequencies: Any) -> None:
    if method not in ("tfidf", "textrank"):
        raise InputError(f'method is {method!r}. Give "tfidf" or "textrank".')
    if frequencies is not None and not isinstance(frequencies, Frequencies):
        raise InputTypeError(
            f"Got a {type(frequencies).__name__} as frequencies. Give Frequencies.of(texts, "
            "model), or Frequencies(idf) for a dict."
        )
    if frequencies is not None and method == "textrank":
        raise InputError('TextRank uses no frequencies. Leave them out, or use "tfidf".')


def _add_endings(terms: dict[str, Term], run: list[Part]) -> None:
    """In spaced text, a run up to its last noun is one phrase, and its endings are broader ones."""
    end = len(run)
    while end and run[end - 1].role < NOUN:
        end -= 1
    for start in range(max(end - MOST_SPACED_PARTS, 0), end):
        first, before = run[start], run[max(start - 1, 0)]
        parts_a_name = start > 0 and before.role == first.role == NAME
        if not parts_a_name and (end - start > 1 or len(first.key) > 1):
            _add(terms, run, start, end, ENDING if start else 1.0)


def _add_every_phrase(terms: dict[str, Term], run: list[Part]) -> None:
    """In Chinese, nothing shows where one phrase of a run ends and the next starts."""
    for start in range(len(run)):
        for end in range(start + 1, min(start + MOST_CHINESE_PARTS, len(run)) + 1):
            first, last, is_phrase = run[start], run[end - 1], end - start > 1
            if (
                first.role == SUFFIX
                or last.role == MODIFIER
                or (is_phrase and last.role == ADJECTIVE)
            ):
                continue
            fit = 1.0 if first.role >= (MODIFIER if is_phrase else NOUN) else NOT_A_NOUN
            fit *= (CUT_SHORT if start else 1.0) * (CUT_SHORT if end < len(run) else 1.0)
            _add(terms, run, start, end, fit)


def _add(terms: dict[str, Term], run: list[Part], start: int, end: int, fit: float) -> None:
    first, key = run[start], _key(run, start, end)
    term = terms.get(key)
    if term is None:
        terms[key] = term = Term.__new__(Term)
        term.key, term.count, term.support = key, 0, 0.0
        term.run, term.start, term.end = run, start, end
    term.count += 1
    term.support += fit
    term.latest = first.index


def _key(run: list[Part], start: int, end: int) -> str:
    key = ""
    for index in range(start, end):
        part = run[index]
        key += part.key
    return key


def _ranks_per_occurrence(keys: list[str]) -> dict[str, float]:
    """Return what stands for IDF in TextRank. A word's rank already grows with its count."""
    counts = Counter(keys)
    return {key: rank / counts[key] for key, rank in ranks(keys).items()}


def _weight(term: Term, rank: dict[str, float] | None, reader: RunFinder, phrases: bool) -> float:
    first, is_phrase = term.run[term.start], term.end - term.start > 1
    weight, word_count = 0.0, 0.0
    for index in range(term.start, term.end):
        part = term.run[index]
        rarity = part.idf if rank is None else float(rank[part.key]) * part.word_count
        weight += term.support * rarity
        word_count += part.word_count
    if not phrases:
        return weight
    weight *= USER_WORD if first.is_own and not is_phrase else 1.0
    if reader.is_spaced:
        return (
            weight / pow(word_count, LENGTH_POWER) * (1 + EARLY / (1 + first.index / EARLY_WORDS))
        )
    if is_phrase:
        weight *= pow(FURTHER_CHARACTER, max(len(term.key) - LONG, 0))
        weight *= PASSING_PHRASE if term.count == 1 else 1.0
    spread = term.latest - first.index
    weight *= pow(min(len(term.key) / SHORT, 1.0), 2) * (
        1 + SPREAD * spread / (spread + SPREAD_WORDS)
    )
    weight *= 1 + 1 / (1 + first.index / OPENING_WORDS)
    weight *= 1 + CLOSING * term.latest / reader.word_count
    return weight / word_count / sqrt(term.count)


def _best(text: str, terms: dict[str, Term], count: int, stopped: set[str]) -> list[Any]:
    """Leave out a term that is stopped, or that is no commoner than a better phrase around it."""
    best: list[tuple[str, float]] = []
    covered: dict[str, int] = {}
    for term in sorted(terms.values(), key=attrgetter("weight"), reverse=True):
        if len(best) == count:
            break
        first, last = term.run[term.start], term.run[term.end - 1]
        if covered.get(term.key, 0) >= term.count:
            continue
        typed = text[first.start : last.end]
        if not (stopped and key_of(typed) in stopped):
            best.append((typed, term.weight))
        for start in range(term.start, term.end):
            for end in range(start + 1, term.end + 1):
                key = _key(term.run, start, end)
                covered[key] = max(covered.get(key, 0), term.count)
    return best
