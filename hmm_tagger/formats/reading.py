"""What every reader takes: a stream that can be peeked at, and what is wanted of it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count, groupby, islice
from typing import NamedTuple, Self

from hmm_tagger.base.parallel import batches_of, shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH, pieces_of
from hmm_tagger.document import Passage
from hmm_tagger.formats.files import TextFile, split_lines, with_plain_ends
from hmm_tagger.formats.records import Piece

Batches = Iterator[Iterable[Passage]]  # lazy, so that a fault loses no passage before it

HEAD_LINES = 200
HEAD_LINE_LENGTH = 2000
TABLE_BATCH = 100  # passages
LONGEST_PASSAGE = 1 << 21  # characters; a longer line is read in pieces
TYPED_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)")
UP_TO_BLANK_LINE = re.compile(r"(?:.*\n)?[^\S\n]*\n", re.DOTALL)


class Reading(NamedTuple):
    """What the caller knows and wants.

    format      the one that the user named, if any
    is_corpus   the input is to be learnt from or scored against, so it is not prose
    has_words   plain lines are words with spaces between, and not prose
    keep_tags   some of those words may end in one of `tags`
    tags        those of the model at hand
    """

    format: str | None = None
    is_corpus: bool = False
    has_words: bool = False
    keep_tags: bool = False
    paragraphs: bool = False
    tags: Collection[str] = ()
    tagset: str = "upos"
    text_column: str | None = None
    tag_column: str | int | None = None

    @property
    def reads_tags(self) -> bool:
        return self.is_corpus or self.keep_tags


class Stream:
    """Text that arrives in blocks of whole lines. It can be peeked at often, and read once."""

    def __init__(self, name: str, suffix: str, blocks: Iterator[str]) -> None:
        self.name = name
        self.suffix = suffix
        self._peeked: list[str] = []
        self._rest = blocks

    @classmethod
    def of(cls, file: TextFile) -> Self:
        return cls(file.name, file.suffix, file.typed_blocks())

    def peek(self, *, typed: bool = False) -> Iterator[str]:
        """The first lines, with their ends if `typed`. Each is waited for when it is asked for."""
        lines = islice(self._peeked_lines(), HEAD_LINES)
        return lines if typed else (line.rstrip("\r\n") for line in lines)

    def head(self) -> list[str]:
        """Enough lines to tell a table's columns or a corpus's format by."""
        return [line[:HEAD_LINE_LENGTH] for line in self.peek()]

    def first_line(self) -> str:
        """The first that is not blank."""
        return next(filter(str.strip, self.peek()), "")

    def blocks(self) -> Iterator[str]:
        """The text, in which every line ends in "\\n"."""
        return map(with_plain_ends, self.typed_blocks())

    def typed_blocks(self) -> Iterator[str]:
        while self._peeked:  # a block is let go of once it is read, as it may be one very long line
            yield self._peeked.pop(0)
        yield from self._rest

    def _peeked_lines(self) -> Iterator[str]:
        for number in count():
            if number == len(self._peeked):
                if not (block := next(self._rest, "")):
                    return
                self._peeked.append(block)
            yield from (line[0] for line in TYPED_LINE.finditer(self._peeked[number]))


def numbered(blocks: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """The lines of each block, each after its number, which counts from 1."""
    first = 1
    for block in blocks:
        lines = list(enumerate(split_lines(block), first))
        first += len(lines)
        yield lines


def in_pieces(
    passages: Iterable[Passage], end_of: Callable[[str, int], int] | None
) -> Iterator[list[Passage]]:
    """Batches whose tokens stay in cache.

    Those of a very long text would not even fit in memory, so `end_of`, if any, parts it.
    """
    for is_long, run in groupby(passages, _is_very_long):
        if not (is_long and end_of):
            yield from shards_of(run, BATCH_LENGTH, lambda passage: len(passage.text or ""))
            continue
        for whole in run:
            for start, text in pieces_of(whole.text or "", end_of):
                piece = Piece(start, start + len(text) == len(whole.text or ""), whole)
                yield [Passage(text, line=whole.line, source=piece)]


def _is_very_long(passage: Passage) -> bool:
    is_long = len(passage.text or "") > LONGEST_PASSAGE
    return is_long and not (passage.words or isinstance(passage.source, Piece))


def to_blank_lines(blocks: Iterable[str], longest: int) -> Iterator[str]:
    """The same text in blocks that end at a blank line, or at the first line past `longest`."""
    held: list[str] = []
    length = 0
    for block in blocks:
        while block:
            limit = block.find("\n", max(longest - length, 0)) + 1
            found = UP_TO_BLANK_LINE.match(block, 0, limit or len(block))
            end = found.end() if found else limit
            held.append(block[:end] if end else block)
            length += len(held[-1])
            block = block[len(held[-1]) :]
            if end:
                yield "".join(held)
                held, length = [], 0
    if held:
        yield "".join(held)


def in_batches(passages: Iterator[Passage]) -> Batches:
    return batches_of(passages, TABLE_BATCH)
