"""What every reader takes: a stream that can be peeked at, and what is wanted of it."""

import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count, islice
from typing import Any, NamedTuple

from hmm_tagger.base import pieces
from hmm_tagger.document import Passage
from hmm_tagger.errors import Error
from hmm_tagger.formats.files import TextFile, with_plain_ends
from hmm_tagger.formats.records import Piece

Batches = Iterator[Iterable[Passage]]  # Each is lazy, so that a fault loses no passage before it.

HEAD_LINES = 200
HEAD_LINE_LENGTH = 2000
ROW_LENGTH = 20  # what a passage costs besides its text, in characters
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
    to_table    the output is a table, so a JSON array of documents is read as one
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
    to_table: bool = False

    @property
    def reads_tags(self) -> bool:
        return self.is_corpus or self.keep_tags


class Stream:
    """Text that arrives in blocks of whole lines. It can be peeked at often, and read once.

    A workbook or a Parquet file has a `grid`, and no text.
    """

    def __init__(
        self, name: str, suffix: str, blocks: Iterator[str], file: TextFile | None = None
    ) -> None:
        self.name, self.suffix, self._rest, self._file = name, suffix, blocks, file
        self.grid: Any = None
        self.items: list[Any] | None = None  # those of a JSON array, once it is parsed
        self.heads: dict[str, Any] = {}  # the first rows, for each delimiter that was tried
        self._peeked: list[str] = []

    def peek(self, *, typed: bool = False, most: int | None = HEAD_LINES) -> Iterator[str]:
        """Yield the first lines, with their ends if `typed`. None is waited for until asked for."""
        found = chain.from_iterable(map(TYPED_LINE.finditer, self.peeked_blocks()))
        return (line[0] if typed else line[0].rstrip("\r\n") for line in islice(found, most))

    def peeked_blocks(self) -> Iterator[str]:
        """Yield the blocks, and keep them in memory to be read again."""
        for number in count():
            if number == len(self._peeked):
                if not (block := next(self._rest, "")):
                    return
                self._peeked.append(block)
            yield self._peeked[number]

    def preview(self) -> Iterator[str]:
        """Yield all the blocks without using them up. Only a pipe's have to stay in memory."""
        file = self._file
        return file.typed_blocks() if file and file.can_replay else self.peeked_blocks()

    def head(self) -> list[str]:
        """Return the starts of enough lines to tell a corpus's format by."""
        return [line[:HEAD_LINE_LENGTH] for line in self.peek()]

    def first_line(self) -> str:
        """Return the first line that is not blank."""
        return next(filter(str.strip, self.peek()), "")

    def blocks(self) -> Iterator[str]:
        """Yield the text, in which every line ends in "\\n"."""
        return map(with_plain_ends, self.typed_blocks())

    def typed_blocks(self) -> Iterator[str]:
        """Yield the text with the line ends that it has."""
        while self._peeked:  # A block is let go of once it is read, as it may be very long.
            yield self._peeked.pop(0)
        yield from self._rest


def typed_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Yield the lines of the blocks, each with its own end, which may be part of a quoted cell."""
    return chain.from_iterable(io.StringIO(block, newline="").readlines() for block in blocks)


def in_pieces(
    passages: Iterable[Passage], end_of: Callable[[str, int], int] | None
) -> Iterator[list[Passage]]:
    """Yield batches whose tokens stay in cache.

    The tokens of a very long text would not even fit in memory, so `end_of`, if any, splits it.
    """
    batch: list[Passage] = []
    length, most = 0, pieces.BATCH_LENGTH
    try:
        for passage in passages:
            text, words = passage.text or "", passage.words
            if len(text) > LONGEST_PASSAGE and end_of and not words:
                yield from filter(None, [batch])
                batch, length = [], 0
                for start, part in pieces.pieces_of(text, end_of):
                    piece = Piece(start, start + len(part) == len(text), passage)
                    yield [Passage(part, line=passage.line, source=piece)]
                continue
            batch.append(passage)
            length += (len(text) or 5 * len(words)) + ROW_LENGTH
            if length >= most:
                yield batch
                batch, length = [], 0
    except Error:  # What was read before a fault is still written.
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


def to_blank_lines(blocks: Iterable[str], longest: int) -> Iterator[str]:
    """Yield the text in blocks that end at a blank line, or at the first line past `longest`."""
    held: list[str] = []
    length = 0
    for block in blocks:
        while block:
            limit = block.find("\n", max(longest - length, 0)) + 1
            found = UP_TO_BLANK_LINE.match(block, 0, limit or len(block))
            end = found.end() if found else limit
            held.append(taken := block[:end] if end else block)
            length, block = length + len(taken), block[len(taken) :]
            if end:
                yield "".join(held)
                held, length = [], 0
    if held:
        yield "".join(held)
