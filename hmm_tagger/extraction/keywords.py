"""Chooses a text's keywords: the runs of content words that are rare, early and recurring."""

import sys
from collections import Counter
from operator import attrgetter
from typing import Any

from hmm_tagger.base.pieces import pieces_of
from hmm_tagger.document import as_count, as_text
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.content import key_of
from hmm_tagger.extraction.content_readers import OffsetReader, word_plan
from hmm_tagger.extraction.forgetting import forget_rarest
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.roles import ADJECTIVE, MODIFIER, NAME, NOUN, SUFFIX
from hmm_tagger.extraction.runs import Part, RunFinder
from hmm_tagger.extraction.textrank import ranks

MAX_TERMS = 1_000_000  # past this, the rarer half is forgotten
USER_WORD = 2.25  # how much more a user word weighs

# For spaced text. These were chosen on the English sets of docs/benchmarks.md.
MOST_SPACED_PARTS = 6
ENDING = 0.1  # what an occurrence counts for if its run has more words before it
LENGTH_POWER = 0.3
EARLY, EARLY_OFFSET = 3.0, 200.0  # the most that a term gains by coming early, and for how long

# For Chinese. These were chosen on the even rows of CSL's dev set.
MOST_CHINESE_PARTS = 3
NOT_A_NOUN = 0.4  # what an occurrence counts for if it starts with a verb, or is no noun at all
CUT_SHORT = 0.65  # and for each end at which it stops inside its run
PASSING_PHRASE = 0.6  # for a phrase that occurs once
USUAL_LENGTH = 4  # characters: a shorter term weighs less, and so does one of over five
FURTHER_CHARACTER = 0.65
SPREAD, SPREAD_OFFSET = 3.5, 150.0  # the most that it gains by recurring far away, and how far
OPENING_OFFSET, CLOSING = 30.0, 1.2  # it also gains by opening the text, or by closing it


class Term:
    """A candidate. `parts` are those of its first occurrence, and `latest` is where its last starts.

    `support` adds up its occurrences, each by how much it looks like a whole term.
    """

    def __init__(self, key: str, parts: list[Part], offset: int) -> None:
        first, last = parts[0], parts[len(parts) - 1]
        self.key, self.parts = key, parts
        self.start, self.end = offset + first.start, offset + last.end
        self.count = self.latest = 0
        self.support = self.weight = 0.0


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
    reader = RunFinder(choice, frequencies or finder.frequencies, bool(phrases) and tags is None)
    terms: dict[str, Term] = {}
    sequence: list[str] = []  # for TextRank, the keys of all parts in order
    total = 0
    for offset, piece in pieces_of(text, finder.piece_ends):
        forget_rarest(terms, MAX_TERMS, attrgetter("count"))
        parts = _parts_of(finder, piece, reader)
        total += len(parts)
        if method == "textrank":
            sequence += [part.key for part in parts]
        for run in reader.runs(piece, parts):
            if not phrases:
                _add_words(terms, run, offset)
            elif reader.is_spaced:
                _add_endings(terms, run, offset)
            else:
                _add_every_phrase(terms, run, offset)
    rank = _ranks_per_occurrence(sequence) if sequence else None
    for term in terms.values():
        term.weight = _weight(term, rank, phrases, reader.is_spaced, len(text)) / total
    return _best(text, terms, count, choice.stopped)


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


def _parts_of(finder: Any, text: str, reader: RunFinder) -> list[Part]:
    model, plan = finder.model, word_plan(OffsetReader, True, False)
    (words,) = finder.engine.read_all(plan, [text], reader.choice)
    names = model.entities(text) if reader.reads_grammar and finder.finds_names else ()
    has_phrases = reader.reads_grammar and reader.is_spaced and model.has_noun_phrases
    phrases = model.noun_phrases(text) if has_phrases else ()
    modifiers = {offset for x in phrases if " " in x.text for offset in range(x.start, x.end)}
    return reader.parts(words, {name.start: name for name in names}, modifiers)


def _add_words(terms: dict[str, Term], run: list[Part], offset: int) -> None:
    for part in run:
        if part.end - part.start > 1:
            _add(terms, [part], offset, 1.0)


def _add_endings(terms: dict[str, Term], run: list[Part], offset: int) -> None:
    """In spaced text, a run up to its last noun is one phrase, and its endings are broader ones."""
    end = len(run)
    while end and run[end - 1].role < NOUN:
        end -= 1
    for start in range(max(end - MOST_SPACED_PARTS, 0), end):
        first, last = run[start], run[end - 1]
        parts_a_name = start > 0 and first.role == NAME and run[start - 1].role == NAME
        if last.end - first.start > 1 and not parts_a_name:
            _add(terms, run[start:end], offset, ENDING if start else 1.0)


def _add_every_phrase(terms: dict[str, Term], run: list[Part], offset: int) -> None:
    """In Chinese, nothing shows where one phrase of a run ends and the next starts."""
    for start in range(len(run)):
        first = run[start]
        for end in range(start + 1, min(start + MOST_CHINESE_PARTS, len(run)) + 1):
            last, is_phrase = run[end - 1], end - start > 1
            if first.role == SUFFIX or last.role == MODIFIER:
                continue
            if is_phrase and last.role == ADJECTIVE:
                continue
            is_nominal = first.role >= (MODIFIER if is_phrase else NOUN)
            fit = (1.0 if is_nominal else NOT_A_NOUN) * (CUT_SHORT if start else 1.0)
            _add(terms, run[start:end], offset, fit * CUT_SHORT if end < len(run) else fit)


def _add(terms: dict[str, Term], parts: list[Part], offset: int, fit: float) -> None:
    first, key = parts[0], _key(parts)
    term = terms.get(key)
    if term is None:
        term = terms[key] = Term(key, parts, offset)
    term.count += 1
    term.support += fit
    term.latest = offset + first.start


def _key(parts: list[Part]) -> str:
    key = ""
    for part in parts:
        key += part.key
    return key


def _ranks_per_occurrence(sequence: list[str]) -> dict[str, float]:
    """Return what stands for IDF: a word's rank already grows with its count."""
    counts = Counter(sequence)
    return {key: rank / counts[key] for key, rank in ranks(sequence).items()}


def _weight(
    term: Term, rank: dict[str, float] | None, phrases: bool, is_spaced: bool, text_length: int
) -> float:
    rarity, word_count, is_own = 0.0, 0, False
    for part in term.parts:
        rarity += part.idf if rank is None else rank[part.key] * part.word_count
        word_count += part.word_count
        is_own = part.is_own and len(term.parts) == 1
    if not phrases:
        return term.count * rarity
    weight = term.support * rarity * (USER_WORD if is_own else 1.0)
    if is_spaced:
        return weight / word_count**LENGTH_POWER * (1 + EARLY / (1 + term.start / EARLY_OFFSET))
    length, spread = term.end - term.start, term.latest - term.start
    weight *= PASSING_PHRASE if term.count == 1 and len(term.parts) > 1 else 1.0
    weight *= min(length / float(USUAL_LENGTH), 1.0) ** 2
    if len(term.parts) > 1:
        weight *= FURTHER_CHARACTER ** max(length - USUAL_LENGTH - 1, 0)
    weight *= 1 + SPREAD * spread / (spread + SPREAD_OFFSET)
    weight *= (1 + 1 / (1 + term.start / OPENING_OFFSET)) * (
        1 + CLOSING * term.latest / text_length
    )
    return weight / word_count / term.count**0.5


def _best(
    text: str, terms: dict[str, Term], count: int, stopped: set[str]
) -> list[tuple[str, float]]:
    """Leave out a term that is stopped, or that is no commoner than a better phrase around it."""
    best: list[tuple[str, float]] = []
    covered: dict[str, int] = {}
    for term in sorted(terms.values(), key=attrgetter("weight"), reverse=True):
        if len(best) == count:
            break
        typed = text[term.start : term.end]
        if covered.get(term.key, 0) >= term.count or (stopped and key_of(typed) in stopped):
            continue
        best.append((typed, term.weight))
        for start in range(len(term.parts)):
            for end in range(start + 1, len(term.parts) + 1):
                key = _key(term.parts[start:end])
                covered[key] = max(covered.get(key, 0), term.count)
    return best
