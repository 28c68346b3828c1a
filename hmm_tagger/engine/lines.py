"""Writes a line of words for each line of text, without making a string for any word."""

from array import array
from itertools import accumulate

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.pieces import gap_between, pieces_of
from hmm_tagger.engine.borders import piece_ends
from hmm_tagger.engine.steps import TAG
from hmm_tagger.engine.workspace import Pool, Workspace
from hmm_tagger.text.traits import SPACE

CODES = "utf-32-le"
LINE_FEED, BLANK, NO_BREAK_SPACE, PLUS = 0x0A, 0x20, 0xA0, 0x2B


def format_lines(pool: Pool, block: str, steps: int) -> str:
    """Space-separated words, as word/TAG if `steps` has TAG, with the line feeds of `block`."""
    workspace = pool.take()
    writer = LineWriter(workspace, steps)
    parts: list[str] = []
    for _, piece in pieces_of(block, piece_ends(pool, steps)):
        workspace.load(piece)
        workspace.run(steps)
        if written := writer.write(piece):
            parts += (gap_between(parts[len(parts) - 1] if parts else "", written), written)
    pool.give_back(workspace)
    return "".join(parts)


class LineWriter:
    """`suffixes[suffix_starts[tag]:suffix_starts[tag + 1]]` follows a word with that tag."""

    def __init__(self, workspace: Workspace, steps: int) -> None:
        self.workspace = workspace
        self.words = workspace.words
        self.with_tags = steps & TAG != 0
        suffixes = ["/" + "\xa0".join(name.split()) for name in workspace.tag_names]
        self.suffixes = _codes("".join(suffixes))
        self.suffix_starts = array("i", accumulate(map(len, suffixes), initial=0))
        self.longest_suffix = max(map(len, suffixes))

    def write(self, piece: str) -> str:
        """The output for the piece that the workspace has just processed."""
        self.source = _codes(piece)
        buffer = zeros("I", len(piece) + self.words.count * (1 + self.longest_suffix))
        self.output = buffer
        self.length = 0
        with cython.nogil:
            self._write_words()
        return str(buffer[: self.length], CODES, "surrogatepass")

    def _write_words(self) -> None:
        position = 0
        for word in range(self.words.count):
            if self.with_tags and word and self.words.starts[word] < position:
                self._put(PLUS)  # a later word of a multiword token
                self._write_tag(word, 1)
                continue
            if not self._write_line_ends(position, self.words.starts[word]) and word:
                self._put(BLANK)
            position = self.words.ends[word]
            for inside in range(self.words.starts[word], position):
                is_space = (
                    self.workspace.text.traits[inside] & SPACE or self.source[inside] == BLANK
                )
                self._put(NO_BREAK_SPACE if is_space else self.source[inside])
            if self.with_tags:
                self._write_tag(word, 0)
        self._write_line_ends(position, len(self.source))

    def _write_tag(self, word: int, skipped: int) -> None:
        tag = self.workspace.tagger.tags[word]
        for position in range(self.suffix_starts[tag] + skipped, self.suffix_starts[tag + 1]):
            self._put(self.suffixes[position])

    def _write_line_ends(self, start: int, end: int) -> bool:
        length = self.length
        for position in range(start, end):
            if self.source[position] == LINE_FEED:
                self._put(LINE_FEED)
        return self.length > length

    def _put(self, code: int) -> None:
        self.output[self.length] = code
        self.length += 1


def _codes(string: str) -> memoryview:
    return memoryview(string.encode(CODES, "surrogatepass")).cast("I")
