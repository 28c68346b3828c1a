"""Prints words and word/TAG in lines, without making a string for any word."""

from collections.abc import Iterable
from itertools import chain

import cython

from hmm_tagger.base.buffers import zeros

if not cython.compiled:
    from hmm_tagger.base.hints import is_space

CODES = "utf-32-le"
LINE_FEED = 0x0A
BLANK = 0x20
PLUS = 0x2B
SLASH = 0x2F
LAST_SPACE = 0x3000  # in Unicode, which spares Han characters the slower test
NO_BREAK_SPACE = 0xA0  # stands for white space inside a word or a tag, so that the line reads back


class WordPrinter:
    """Prints at most `size` characters. Words and tags are given as ranges of `source`."""

    def __init__(self, source: str, size: int) -> None:
        self.source = memoryview(source.encode(CODES, "surrogatepass")).cast("I")
        self.output = self.buffer = zeros("I", size)
        self.length = 0
        self.is_in_line = False

    def word(self, start: int, end: int) -> None:
        if self.is_in_line:
            self._put(BLANK)
        self.is_in_line = True
        self._copy(start, end)

    def tag(self, start: int, end: int, is_further: bool) -> None:
        """A multiword token has a further tag for each word after its first."""
        self._put(PLUS if is_further else SLASH)
        self._copy(start, end)

    def line_ends(self, start: int, end: int) -> None:
        """Print the line ends in the white space between two words."""
        for position in range(start, end):
            if self.source[position] == LINE_FEED:
                self._put(LINE_FEED)
                self.is_in_line = False

    def printed(self) -> str:
        return str(self.buffer[: self.length], CODES, "surrogatepass")

    def _copy(self, start: int, end: int) -> None:
        shift = self.length - start
        for position in range(start, end):
            code = self.source[position]
            is_gap = code <= LAST_SPACE and is_space(code)
            self.output[position + shift] = NO_BREAK_SPACE if is_gap else code
        self.length = end + shift

    def _put(self, code: int) -> None:
        self.output[self.length] = code
        self.length += 1


def join_words(words: Iterable[str], tags: Iterable[str] | None = None) -> str:
    """Return a line, without its end, that reads back as `words` and `tags`."""
    items = list(words if tags is None else chain.from_iterable(zip(words, tags, strict=True)))
    source = "".join(items)
    printer = WordPrinter(source, len(source) + len(items))
    start = 0
    for number in range(len(items)):
        end = start + len(items[number])
        if tags is None or number % 2 == 0:
            printer.word(start, end)
        else:
            printer.tag(start, end, False)
        start = end
    return printer.printed()
