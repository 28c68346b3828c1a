"""Runs a model over texts for the words that a call chooses."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from hmm_tagger.document import Passage
from hmm_tagger.engine import engine_of
from hmm_tagger.extraction.content import Word, WordChoice, as_strings
from hmm_tagger.extraction.content_readers import ContentReader, SpellingReader, word_plan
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
        self.finds_names = bool(self.engine.parts.entities)
        self._kept_choice = lru_cache(KEPT_CHOICES)(self._new_choice)

    @cached_property
    def frequencies(self) -> Frequencies:
        return Frequencies.of_model(self.model)

    def choice(self, tags: Any, stop_words: Any, lemmas: bool) -> WordChoice:
        """Check these arguments of a call, and return the choice that they make."""
        wanted = None if tags is None else as_strings(tags, "tags")
        stopped = frozenset() if stop_words is None else as_strings(stop_words, "stop_words")
        return self._kept_choice(wanted, stopped, bool(lemmas))

    def find(
        self,
        texts: list[Passage | str],
        choice: WordChoice,
        terms: bool,
        paragraphs: bool,
        as_spellings: bool = False,
    ) -> list[list[Any]]:
        """Return the chosen words of each text, as `Word` objects or as their spellings."""
        reader = SpellingReader if as_spellings else ContentReader
        plan = word_plan(reader, bool(terms), bool(paragraphs))
        raw = [x if isinstance(x, str) else "" if x.words else x.text or "" for x in texts]
        found = self.engine.read_all(plan, raw, choice)
        split = {n: x for n, x in enumerate(texts) if not isinstance(x, str) and x.words}
        for number, words in zip(split, self._of_given(split.values(), choice), strict=True):
            found[number] = [word.spelling for word in words] if as_spellings else words
        return found

    def _of_given(self, passages: Iterable[Passage], choice: WordChoice) -> Iterable[list[Word]]:
        """Yield the chosen words of passages that are already split. None are joined."""
        if listed := list(passages):
            for tokens in self.model.annotate(listed, tags=bool(self.model.tags)):
                parts = [part for token in tokens for part in token.words or (token,)]
                words = [choice.word(x.text, choice.tag_names.index(x.tag)) for x in parts]
                yield [word for word in words if word.role]

    def _new_choice(
        self, tags: frozenset[str] | None, stop_words: frozenset[str], lemmas: bool
    ) -> WordChoice:
        model, parts = self.model, self.engine.parts
        if tags is None and not roles_of(model.tags, model.labels):
            limit = min(COMMONEST_IDF, self.frequencies.default / 2)
            stop_words |= {word for word, idf in self.frequencies.values.items() if idf < limit}
        return WordChoice(parts, self.engine.lemmatizer if lemmas else None, tags, stop_words)
