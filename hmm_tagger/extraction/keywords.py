"""Choosing a text's keywords."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.pieces import pieces_of
from hmm_tagger.document import as_count, as_text
from hmm_tagger.engine import engine_of
from hmm_tagger.engine.joining import JoinNames
from hmm_tagger.engine.plans import READY, TAGGING, TERMS
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.extraction.content import ContentWords
from hmm_tagger.extraction.forgetting import forget_rarest
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.groups import GROUPING
from hmm_tagger.extraction.phrases import Phrases, Term
from hmm_tagger.extraction.places import PlaceReader
from hmm_tagger.extraction.ranking import best_terms
from hmm_tagger.extraction.roles import NOUN, Role
from hmm_tagger.extraction.textrank import ranks

if TYPE_CHECKING:
    from hmm_tagger import Model

GROUPED = Plan((*READY, JoinNames, *TAGGING, *GROUPING), PlaceReader)
JOINED = Plan((*TERMS, *TAGGING), PlaceReader)
METHODS = ("tfidf", "textrank")
MAX_TERMS = 1_000_000  # past this, the rarer half is forgotten
COUNT_OF = attrgetter("count")


class KeywordFinder:
    """What one model needs for `Model.keywords`."""

    def __init__(self, model: Model) -> None:
        self.content = ContentWords(model)
        self.engine = engine_of(model)
        self.piece_ends = self.engine.piece_ends()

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
        roles, stopped = self._roles(tags), self.content.stopped(stop_words, tags)
        reads_grammar = bool(phrases) and tags is None
        plan = GROUPED if reads_grammar else JOINED
        lemmatizer, found = self.content.lemmatizer, Phrases(text)
        words: list[Term] = []  # for TextRank, in the order of the text
        for offset, piece in pieces_of(text, self.piece_ends):
            forget_rarest(found.terms, MAX_TERMS, COUNT_OF)
            with self.engine.on_text(plan, piece) as reader:
                places = reader.places(piece, roles, stopped, lemmatizer, reads_grammar)
                found.add_words(reader, offset, places)
                found.look_up(*(frequencies or self.content.frequencies).table)
                if phrases:
                    found.add_phrases()
            if method == "textrank":
                words += found.words
        if words:
            for word, rank in ranks(words).items():
                word.value = rank / word.count
        return best_terms(found, count, stopped, bool(phrases))

    def _roles(self, tags: Iterable[str] | None) -> dict[str, Role]:
        """A tag that was asked for can make a keyword by itself."""
        if tags is not None:
            return dict.fromkeys(self.content.checked_tags(tags), NOUN)
        return self.content.roles or dict.fromkeys(["", *self.content.model.labels], NOUN)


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
