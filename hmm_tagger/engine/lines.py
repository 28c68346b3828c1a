"""Reads a line of words, or of word/TAG, out of each line of text."""

from array import array
from itertools import accumulate
from typing import Any

import cython

from hmm_tagger.base.pieces import gap_between
from hmm_tagger.engine.results import TagReader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.formats.word_printer import WordPrinter


def joined_lines(pieces: list[str]) -> str:
    """Join what a `LineReader` gave for the pieces of one text."""
    parts: list[str] = []
    for written in filter(None, pieces):
        parts += (gap_between(parts[len(parts) - 1] if parts else "", written), written)
    return "".join(parts)


class LineReader(TagReader):
    """Gives one string for a piece: its words, as word/TAG if the plan tags, and line feeds.

    The printer's source is `all_tags`, in which a tag starts at `tag_starts[tag]`, then the piece.
    """

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.all_tags = "".join(self.tag_names)
        self.tag_starts = array("i", accumulate(map(len, self.tag_names), initial=0))
        self.longest_tag = max(map(len, self.tag_names))

    def collect(self) -> list[Any]:
        end = self.base + len(self.string)
        size = len(self.string) + (self.end - self.first) * (2 + self.longest_tag)
        printer = WordPrinter(self.all_tags + self.string, size)
        with cython.nogil:
            self._print(printer, end)
        return [printer.printed()]

    def _print(self, printer: WordPrinter, end: int) -> None:
        shift = self.tag_starts[len(self.tag_starts) - 1] - self.base
        position = self.base
        for word in range(self.first, self.end):
            start = self.written.starts[word]
            is_further = start < position  # the words of a multiword token all have its offsets
            if position < start:
                printer.line_ends(position + shift, start + shift)
            position = self.written.ends[word]
            if not is_further:
                printer.word(start + shift, position + shift)
            if self.decoder is not None:
                tag = self.decoder.tags[word]
                printer.tag(self.tag_starts[tag], self.tag_starts[tag + 1], is_further)
        printer.line_ends(position + shift, end + shift)
