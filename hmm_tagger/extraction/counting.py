"""Counting the content words of any amount of text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from hmm_tagger.base.pieces import BATCH_LENGTH, pieces_of
from hmm_tagger.document import Passage, as_passages
from hmm_tagger.engine import engine_of
from hmm_tagger.extraction.content import ContentWords
from hmm_tagger.extraction.forgetting import forget_rarest
from hmm_tagger.extraction.roles import (
    ADDRESS,
    NAMES,
    OTHER_CONTENT,
    VERBS,
    is_auxiliary,
    is_content_term,
)

if TYPE_CHECKING:
    from hmm_tagger import Model

MAX_WORDS = 1_000_000  # different ones, with their tags
MAX_WORD_LENGTH = 100  # characters


class WordCounter:
    """Counts each word as typed, with its tag, so that only different words are looked into."""

    def __init__(
        self,
        content: ContentWords,
        tags: Iterable[str] | None,
        stop_words: Iterable[str] | None,
        lemmas: bool,
        terms: bool,
    ) -> None:
        self.model = model = content.model
        self.roles = content.roles
        self.terms = terms
        self.lemmatizer: Any = content.lemmatizer if lemmas else None
        self.stopped = set(map(_key, content.stopped(stop_words, tags)))
        self.needs_letter = tags is None
        if tags is not None:
            self.tags = set(content.checked_tags(tags))
        else:
            self.tags = {*content.roles, *OTHER_CONTENT} if content.roles else {"", *model.labels}
        self.typed: Counter[tuple[str, str, bool]] = Counter()  # a word, its tag, and if given
        self.has_forgotten = False

    def add(self, passages: Iterable[Passage | str]) -> None:
        for batch in _batches(self.model, passages):
            analyses = self.model.annotate(batch, tags=bool(self.model.tags), terms=self.terms)
            self.typed.update(
                (word.text, word.tag, is_given)
                for passage, tokens in zip(batch, analyses, strict=True)
                for is_given in [bool(passage.words)]
                for token in tokens
                for word in token.words or (token,)
                if len(word.text) <= MAX_WORD_LENGTH
            )
            self.has_forgotten |= len(self.typed) > MAX_WORDS
            forget_rarest(self.typed, MAX_WORDS, int)

    def forms(self) -> Iterator[tuple[str, str, int]]:
        """Each content word's lemma or spelling, with its tag and count. A name has no lemma."""
        for (typed, typed_tag, is_given), count in self.typed.items():
            words = [] if is_given else self._wrongly_joined(typed)
            for word, tag in words or [(typed, typed_tag)]:
                if self._is_content(word, tag):
                    is_kept = self.lemmatizer is None or tag in NAMES
                    form = word if is_kept else self.lemmatizer.lemma_of(word, tag)
                    if _key(form) not in self.stopped:
                        yield form, tag, count

    def _wrongly_joined(self, word: str) -> list[tuple[str, str]]:
        """The tagged words of a listed term such as 一碗 or 很大, or else none."""
        if not (self.terms and self.roles and self.model.is_term(word)) or self.model.knows(word):
            return []
        parts = self.model.analyze(word)
        first, last = parts[0], parts[-1]
        if len(parts) == 1 or is_content_term(self.roles, first.tag, last.tag, len(last.text)):
            return []
        return [(part.text, part.tag) for part in parts]

    def _is_content(self, word: str, tag: str) -> bool:
        if tag not in self.tags or _key(word) in self.stopped:
            return False
        if self.needs_letter and (not any(map(str.isalpha, word)) or ADDRESS.search(word)):
            return False
        return not (tag in VERBS and is_auxiliary(word))


def merged(counters: Iterable[WordCounter], by_tag: bool) -> Counter[Any]:
    """Commonest first. Words that differ only in case or width take their commonest spelling."""
    groups: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for counter in counters:
        for form, tag, count in counter.forms():
            groups[_key(form), tag if by_tag else ""][form] += count
    rows = sorted(
        (-forms.total(), max(sorted(forms, reverse=True), key=forms.__getitem__), tag)
        for (_, tag), forms in groups.items()
    )
    return Counter({(form, tag) if by_tag else form: -negated for negated, form, tag in rows})


def _batches(model: Model, passages: Iterable[Passage | str]) -> Iterator[list[Passage]]:
    """Short passages go together and a long text in pieces, so few tokens are ever in memory."""
    piece_end = engine_of(model).piece_ends()
    batch, length = [], 0
    for passage in as_passages(passages):
        pieces = (Passage(piece) for _, piece in pieces_of(passage.text or "", piece_end))
        for part in (passage,) if passage.words else pieces:
            batch.append(part)
            length += len(part.text or part.words)
            if length >= BATCH_LENGTH:
                yield batch
                batch, length = [], 0
    yield batch


def _key(word: str) -> str:
    return normalize("NFKC", word).casefold()
