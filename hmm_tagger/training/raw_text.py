"""Untagged text as Baum-Welch reads it: in shards, once for each pass."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import groupby
from typing import Any, NamedTuple

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import pieces_of, prose_end
from hmm_tagger.document import Passage, as_list, as_words
from hmm_tagger.engine import engine_of, parts_of
from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.model import Model
from hmm_tagger.text.text import fold
from hmm_tagger.tokens.wrapping import as_read
from hmm_tagger.training.history import Iteration

SHARD_CHARACTERS = 200_000
TYPICAL_WORD_LENGTH = 5  # characters
LONGEST_SENTENCE = 10_000  # words; a longer one is learnt from in parts


class Shards:
    """Raw text as lists of passages. An iterator can be read only once, so it is kept."""

    def __init__(self, raw: Any, base: Model | None = None) -> None:
        """A `base` knows where a very long line can be parted. Without one, that is guessed."""
        self._piece_end = prose_end if base is None else engine_of(base).piece_ends(True)
        if isinstance(raw, os.PathLike):
            raise InputTypeError(
                f"Got the path {raw} as raw text. Give RawText(path), or the text."
            )
        given = [raw] if isinstance(raw, str) else raw
        passages = as_list(given, "raw text", "texts or of lists of words")
        self._raw = list(passages) if iter(passages) is passages else passages
        if next(iter(self), None) is None:
            raise InputError("The raw text is empty. Give at least one sentence.")

    def __iter__(self) -> Iterator[list[Passage]]:
        return filter(None, map(_passages, shards_of(self._pieces(), SHARD_CHARACTERS, _size)))

    def _pieces(self) -> Iterator[str | list[str]]:
        """Yield texts that are short enough for a shard, and the words of given sentences."""
        for number, item in enumerate(self._raw):
            if isinstance(item, Passage) and item.words:
                yield from (sentence.items() for sentence in item._replace(tags=None).sentences())
                continue
            text = (item.text or "") if isinstance(item, Passage) else item
            if not isinstance(text, str):
                yield list(filter(str.strip, as_words(text, number)))
                continue
            for _, piece in pieces_of(str.__str__(text), self._piece_end):
                yield piece


class Run(NamedTuple):
    """The raw text, and the settings that every start shares."""

    shards: Shards
    dev: list[Passage] | None
    iterations: int | None
    executor: Executor | None
    on_iteration: Callable[[Iteration], object]


def sentences_of(model: Model, shard: Iterable[Passage]) -> list[list[str]]:
    """Return the words of each sentence, as `model` splits them. Lines may be hard-wrapped."""
    sentences, known = [], parts_of(model).word_tables()
    for passage in shard:
        if passage.text:
            for words in model.sentences(passage.text, paragraphs=True):
                is_plain = "".join(words).isprintable()  # or a word may hold a line break
                sentences.append(words if is_plain else [as_read(x, *known) for x in words])
        else:
            sentences.append(passage.items())
    return [
        words[start : start + LONGEST_SENTENCE]
        for words in sentences
        for start in range(0, len(words), LONGEST_SENTENCE)
    ]


def _passages(pieces: list[Any]) -> list[Passage]:
    """Join texts in a row as the paragraphs of one, which is split faster than many short ones."""
    passages = []
    for is_text, group in groupby(pieces, lambda piece: isinstance(piece, str)):
        if not is_text:
            passages += [Passage(None, words) for words in group if words]
        elif _has_words(text := "\n\n".join(group)):
            passages.append(Passage(text))
    return passages


def _has_words(text: str) -> bool:
    """Return whether a text has a visible character. The first few usually settle it."""
    return any(fold(part).strip() for part in (text[:8], text))


def _size(piece: str | list[str]) -> int:
    return len(piece) if isinstance(piece, str) else TYPICAL_WORD_LENGTH * len(piece)
