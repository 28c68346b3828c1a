"""Untagged text as Baum-Welch reads it: in shards, once for each pass."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from hmm_tagger.document import as_list, as_words
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.model import Model
from hmm_tagger.runtime.batches import piece_end
from hmm_tagger.runtime.steps import PARAGRAPHS
from hmm_tagger.text.text import fold
from hmm_tagger.training.sentences import shards_of

Passage: TypeAlias = str | list[str]  # raw text, or one sentence's words

SHARD_CHARACTERS = 200_000
WORD_LENGTH = 5  # roughly, in characters
LONGEST_SENTENCE = 10_000  # words; a longer one is learnt from in parts


class Shards:
    """Lists of passages. An iterator can be read only once, so its text is kept in memory."""

    def __init__(self, raw: Any) -> None:
        if isinstance(raw, os.PathLike):
            raise InputTypeError(
                f"Got the path {raw} as raw text. Give RawText(path), or the text."
            )
        passages = (
            [raw]
            if isinstance(raw, str)
            else as_list(raw, "raw text", "texts or of lists of words")
        )
        self._raw = list(passages) if iter(passages) is passages else passages
        if next(self._passages(), None) is None:
            raise InputError("The raw text is empty. Give at least one sentence.")

    def __iter__(self) -> Iterator[list[Passage]]:
        return shards_of(self._passages(), SHARD_CHARACTERS, _size)

    def _passages(self) -> Iterator[Passage]:
        for number, passage in enumerate(self._raw):
            if not isinstance(passage, str):
                if words := [word for word in as_words(passage, number) if word.strip()]:
                    yield words
                continue
            start = 0
            while start < len(passage):
                piece = passage[start : piece_end(str.__str__(passage), start, PARAGRAPHS)]
                start += len(piece)
                if _has_words(piece):
                    yield piece


def sentences_of(model: Model, shard: Iterable[Passage]) -> list[list[str]]:
    """The words of each sentence, as `model` splits them. Lines may be hard-wrapped."""
    return [
        words[start : start + LONGEST_SENTENCE]
        for passage in shard
        for words in (
            model.sentences(passage, paragraphs=True) if isinstance(passage, str) else [passage]
        )
        for start in range(0, len(words), LONGEST_SENTENCE)
    ]


def _has_words(piece: str) -> bool:
    """Folding drops invisible characters. The first few usually settle it."""
    return any(fold(part).strip() for part in (piece[:8], piece))


def _size(passage: Passage) -> int:
    return len(passage) if isinstance(passage, str) else WORD_LENGTH * len(passage)
