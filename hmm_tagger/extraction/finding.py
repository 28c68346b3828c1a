"""Runs a model over texts for the words that a call chooses."""

from __future__ import annotations

import os
from collections.abc import Set
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import Passage, as_list
from hmm_tagger.engine import engine_of
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import InputTypeError
from hmm_tagger.extraction.content import WordChoice
from hmm_tagger.extraction.content_readers import SpellingReader, WordReader, word_plan
from hmm_tagger.extraction.frequencies import Frequencies
from hmm_tagger.extraction.roles import roles_of

if TYPE_CHECKING:
    from hmm_tagger import Model

KEPT_CHOICES = 8
COMMONEST_IDF = 1.5  # without familiar tags, a word this common is taken for a function word


class WordFinder:
    """Finds content words for one model. It keeps its latest choices, with what they remember."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.engine = engine_of(model)
        self.piece_ends = self.engine.piece_ends()
        self._kept_choice = lru_cache(KEPT_CHOICES)(self._new_choice)

    @cached_property
    def frequencies(self) -> Frequencies:
        return Frequencies.of_model(self.model)

    @cached_property
    def part_plans(self) -> dict[bool, Plan]:
        """The plans for keywords, without and with spans. Content words need neither."""
        from hmm_tagger.extraction.runs import part_plan

        return {x: part_plan(self.engine.parts, x) for x in (False, True)}

    def choice(self, tags: Any, stop_words: Any, lemmas: bool) -> WordChoice:
        """Check these arguments of a call, and return the choice that they make."""
        wanted = None if tags is None else _strings(tags, "tags")
        stopped = frozenset() if stop_words is None else _stop_words(stop_words)
        return self._kept_choice(wanted, stopped, bool(lemmas))

    def spellings(self, text: Any, choice: WordChoice, terms: bool, paragraphs: bool) -> list[str]:
        """Return the spellings of the chosen words of one text or passage."""
        if type(text) is Passage:
            return self.find([text], choice, terms, paragraphs, as_spellings=True)[0]
        return self.engine.read(word_plan(SpellingReader, terms, paragraphs), text, choice)

    def find(
        self,
        texts: list[Passage | str],
        choice: WordChoice,
        terms: bool,
        paragraphs: bool,
        as_spellings: bool = False,
    ) -> list[list[Any]]:
        """Return the chosen words of each text, as `Word` objects or as their spellings."""
        reader = SpellingReader if as_spellings else WordReader
        plan = word_plan(reader, bool(terms), bool(paragraphs))
        raw = [x if isinstance(x, str) else "" if x.words else x.text or "" for x in texts]
        found = self.engine.read_all(plan, raw, choice)
        split = {n: x for n, x in enumerate(texts) if not isinstance(x, str) and x.words}
        tagged = self.model.annotate(list(split.values()), tags=bool(self.model.tags))
        for number, tokens in zip(split, tagged, strict=True):  # Given words are never joined.
            parts = [part for token in tokens for part in token.words or (token,)]
            words = [choice.word(x.text, choice.tag_names.index(x.tag)) for x in parts]
            found[number] = [x.spelling if as_spellings else x for x in words if x.role]
        return found

    def _new_choice(
        self, tags: frozenset[str] | None, stop_words: frozenset[str], lemmas: bool
    ) -> WordChoice:
        model, parts = self.model, self.engine.parts
        if tags is None and not roles_of(model.tags, model.labels):
            limit = min(COMMONEST_IDF, self.frequencies.default / 2)
            stop_words |= {word for word, idf in self.frequencies.values.items() if idf < limit}
        return WordChoice(parts, self.engine.lemmatizer if lemmas else None, tags, stop_words)


def _stop_words(source: Any) -> frozenset[str]:
    """An open file is read from its start, since a vectorizer gives it again with every text."""
    if not (isinstance(source, str | os.PathLike) or hasattr(source, "read")):
        return _strings(source, "stop_words")
    from hmm_tagger.formats.word_lists import read_stop_words

    if hasattr(source, "seekable") and source.seekable():
        source.seek(0)
    return read_stop_words(source, encoding_option="open(path, encoding=...)")


def _strings(values: Any, name: str) -> frozenset[str]:
    listed = values if isinstance(values, Set) else list(as_list(values, name, "strings"))
    if not all(issubclass(kind, str) for kind in set(map(type, listed))):
        raise InputTypeError(f"{name} holds something other than strings. Give a list of strings.")
    return frozenset(listed)
