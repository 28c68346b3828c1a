"""Choosing a text's keywords."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Set
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import as_count, as_list, as_text
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.vocabulary.frequencies import Frequencies
from hmm_tagger.vocabulary.phrases import Candidates, Term
from hmm_tagger.vocabulary.roles import NOUN, Role, roles_of
from hmm_tagger.vocabulary.textrank import ranks

if TYPE_CHECKING:
    from hmm_tagger import Model

METHODS = ("tfidf", "textrank")
OVERLAP = 0.7  # the factor for a term that is inside a better one, or around it
FUNCTION_WORD_IDF = 1.5  # without familiar tags, a word this common is not a content word


class KeywordFinder:
    """What one model needs for `Model.keywords`, each part made when it is first wanted."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.roles = roles_of(model.tags, model.labels, model.segments)

    @cached_property
    def frequencies(self) -> Frequencies:
        return Frequencies.of_model(self.model)

    @cached_property
    def function_words(self) -> frozenset[str]:
        limit = min(FUNCTION_WORD_IDF, self.frequencies.default / 2)
        return frozenset(word for word, idf in self.frequencies.values.items() if idf < limit)

    def find(
        self,
        text: str,
        count: int,
        method: str,
        tags: Iterable[str] | None,
        stop_words: Iterable[str] | None,
        frequencies: Frequencies | None,
        phrases: bool,
    ) -> list[tuple[str, float]]:
        text, count = as_text(text), as_count(count, "count", 0, sys.maxsize)
        _check(method, frequencies)
        stopped = (
            set() if stop_words is None else {x.lower() for x in _strings(stop_words, "stop_words")}
        )
        roles = self.roles if tags is None else self._roles_of(_strings(tags, "tags"))
        if tags is None and not roles:
            roles = dict.fromkeys(["", *self.model.labels], NOUN)
            stopped |= self.function_words
        split = self.model.analyze if self.model.tags else self.model.tokenize
        found = Candidates(text)
        found.add_words(split(text, terms=True), roles, stopped)
        frequencies = frequencies or self.frequencies
        found.look_up(frequencies.values, frequencies.default)
        if phrases:
            found.add_phrases()
        if method == "textrank":
            for key, rank in ranks([place.word.key for place in found.places]).items():
                found.terms[key].value = rank / found.terms[key].count
        if not phrases:
            return [(x.text, -cost) for cost, _, x in sorted(found.weigh_words())[:count]]
        return _varied(found.weigh_phrases(self.model.is_term), count, stopped)

    def _roles_of(self, tags: list[str]) -> dict[str, Role]:
        """A tag that was asked for can make a keyword by itself."""
        if unknown := sorted(set(tags).difference(self.model.labels)):
            raise InputError(
                f"The model has no tag {unknown[0]!r}. Its tags are: "
                f"{' '.join(self.model.labels) or 'none, as it only segments'}."
            )
        return dict.fromkeys(tags, NOUN)


def _varied(
    weighed: list[tuple[float, int, Term]], count: int, stopped: Set[str]
) -> list[tuple[str, float]]:
    """The best terms, of which one that overlaps a better one goes back into the queue for less."""
    heapify(weighed)
    best: list[tuple[str, float]] = []
    chosen: set[Term] = set()
    covered: set[Term] = set()
    lowered: set[Term] = set()
    while weighed and len(best) < count:
        cost, number, term = heappop(weighed)
        if term.key in stopped:
            continue
        parts = _parts(term)
        if term not in lowered and (term in covered or not chosen.isdisjoint(parts)):
            lowered.add(term)
            heappush(weighed, (cost * OVERLAP, number, term))
        else:
            best.append((term.text, -cost))
            chosen.add(term)
            covered.update(parts)
    return best


def _parts(term: Term) -> list[Term]:
    if term.words == 1:
        return []
    return [term.head, term.tail, *_parts(term.head), *_parts(term.tail)]


def _check(method: str, frequencies: Any) -> None:
    if method not in METHODS:
        raise InputError(f'method is {method!r}. Give "tfidf" or "textrank".')
    if frequencies is not None and not isinstance(frequencies, Frequencies):
        raise InputTypeError(
            f"Got a {type(frequencies).__name__} as frequencies. Give Frequencies.of(texts, "
            "model), or Frequencies(idf) for a dict."
        )
    if frequencies is not None and method == "textrank":
        raise InputError('TextRank uses no frequencies. Leave them out, or use "tfidf".')


def _strings(values: Any, name: str) -> list[str]:
    listed = list(values if isinstance(values, Set) else as_list(values, name, "strings"))
    if not all(isinstance(value, str) for value in listed):
        raise InputTypeError(f"{name} holds something other than strings. Give a list of strings.")
    return listed
