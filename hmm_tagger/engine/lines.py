"""Writes a line of words for each line of text, without making a string for any word."""

from array import array
from itertools import accumulate
from typing import Any

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.pieces import gap_between
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.text.traits import SPACE

CODES = "utf-32-le"
LINE_FEED = 0x0A
BLANK = 0x20
PLUS = 0x2B
NO_BREAK_SPACE = 0xA0


def joined_lines(pieces: list[str]) -> str:
    """What a `LineReader` gave for the pieces of one text, as one string."""
    parts: list[str] = []
    for written in filter(None, pieces):
        parts += (gap_between(parts[len(parts) - 1] if parts else "", written), written)
    return "".join(parts)


class LineReader(TagReader):
    """One string for a piece: its words, as word/TAG if the plan tags, and its line feeds.

    `suffixes[suffix_starts[tag]:suffix_starts[tag + 1]]` follows a word with that tag.
    """

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        suffixes = ["/" + "\xa0".join(name.split()) for name in self.tag_names]
        self.suffixes = _codes("".join(suffixes))
        self.suffix_starts = array("i", accumulate(map(len, suffixes), initial=0))
        self.longest_suffix = max(map(len, suffixes))

    def collect(self) -> list[Any]:
        self.source = _codes(self.string)
        buffer = zeros("I", len(self.string) + (self.end - self.first) * (1 + self.longest_suffix))
        self.output = buffer
        self.length = 0
        with cython.nogil:
            self._write_words()
        return [str(buffer[: self.length], CODES, "surrogatepass")]

    def _write_words(self) -> None:
        position = self.base
        for word in range(self.first, self.end):
            if self.words.starts[word] < position:
                self._put(PLUS)  # a later word of a multiword token
                self._write_tag(word, 1)
                continue
            if not self._write_line_ends(position, self.words.starts[word]) and word > self.first:
                self._put(BLANK)
            position = self.words.ends[word]
            for inside in range(self.words.starts[word], position):
                code = self.source[inside - self.base]
                is_space = self.text.traits[inside] & SPACE or code == BLANK
                self._put(NO_BREAK_SPACE if is_space else code)
            self._write_tag(word, 0)
        self._write_line_ends(position, self.base + len(self.source))

    def _write_tag(self, word: int, skipped: int) -> None:
        if self.decoder is None:
            return
        tag = self.decoder.tags[word]
        for position in range(self.suffix_starts[tag] + skipped, self.suffix_starts[tag + 1]):
            self._put(self.suffixes[position])

    def _write_line_ends(self, start: int, end: int) -> bool:
        length = self.length
        for position in range(start, end):
            if self.source[position - self.base] == LINE_FEED:
                self._put(LINE_FEED)
        return self.length > length

    def _put(self, code: int) -> None:
        self.output[self.length] = code
        self.length += 1


def _codes(string: str) -> memoryview:
    return memoryview(string.encode(CODES, "surrogatepass")).cast("I")
