"""Choosing a text's keywords."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.pieces import pieces_of
from hmm_tagger.document import as_count, as_list, as_text
from hmm_tagger.engine import engine_of
from hmm_tagger.engine.plans import TAGGING, TERMS
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.phrases import Phrases, Term
from hmm_tagger.extraction.ranking import best_terms
from hmm_tagger.extraction.roles import NOUN, Role, roles_of
from hmm_tagger.extraction.textrank import ranks

if TYPE_CHECKING:
    from hmm_tagger import Model

TAGGED_TERMS = Plan((*TERMS, *TAGGING), TagReader)
METHODS = ("tfidf", "textrank")
MAX_TERMS = 1_000_000  # past this, the rarer half is forgotten
FUNCTION_WORD_IDF = 1.5  # without familiar tags, a word this common is not a content word


class KeywordFinder:
    """What one model needs for `Model.keywords`, each part made when it is first wanted."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.roles = roles_of(model.tags, model.labels, model.segments)
        self.engine = engine_of(model)
        self.piece_ends = self.engine.piece_ends()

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
        listed = [] if stop_words is None else _strings(stop_words, "stop_words")
        stopped = {word.lower() for word in listed}
        roles = self.roles if tags is None else self._roles_of(_strings(tags, "tags"))
        if tags is None and not roles:
            roles = dict.fromkeys(["", *self.model.labels], NOUN)
            stopped |= self.function_words
        found = Phrases(text)
        words: list[Term] = []  # for TextRank, in the order of the text
        for offset, piece in pieces_of(text, self.piece_ends):
            if len(found.terms) > MAX_TERMS:
                found.forget_rarer_half()
            with self.engine.on_text(TAGGED_TERMS, piece) as reader:
                found.add_words(reader, offset, roles, stopped)
                found.look_up(*(frequencies or self.frequencies).table)
                if phrases:
                    found.add_phrases()
            if method == "textrank":
                words += [place.word for place in found.places]
        if words:
            for word, rank in ranks(words).items():
                word.value = rank / word.count
        return best_terms(found, count, stopped, bool(phrases))

    def _roles_of(self, tags: list[str]) -> dict[str, Role]:
        """A tag that was asked for can make a keyword by itself."""
        if unknown := sorted(set(tags).difference(self.model.labels)):
            raise InputError(
                f"The model has no tag {unknown[0]!r}. Its tags are: "
                f"{' '.join(self.model.labels) or 'none, as it only segments'}."
            )
        return dict.fromkeys(tags, NOUN)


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
