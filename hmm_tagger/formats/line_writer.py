"""Writes plain lines."""

from typing import Any

from hmm_tagger.base.pieces import gap_between
from hmm_tagger.formats.records import piece_of
from hmm_tagger.formats.writing import Find, Origin, Writer


class LineWriter(Writer):
    """Writes a line for each passage. `find` gives each one's text, without a line end.

    by_sentence   a passage's text is any number of lines, so an empty one is left out
    names_files   a line starts with the name of its file, if there are several
    """

    takes_pieces = True

    def __init__(
        self,
        find: Find,
        of_block: Find | None = None,
        *,
        by_sentence: bool = False,
        names_files: bool = False,
    ) -> None:
        self.find, self.of_block = find, of_block
        self.by_sentence, self.names_files = by_sentence, names_files
        self._last = ""  # the character that was written last

    def write(self, batch: Any, found: Any, origin: Origin) -> str:
        if isinstance(batch, str):
            return self._continued(found)
        lines = [x for passage, x in zip(batch, found, strict=True) if passage.text is not None]
        if self.by_sentence:
            return "".join([line + "\n" for line in lines if line])
        if self.names_files and self.has_file_names:
            lines = [f"{origin.file}\t{line}".rstrip("\t") for line in lines]
        return self._continued("\n".join([*lines, *[""] * piece_of(batch[-1]).is_last]))

    def _continued(self, words: str) -> str:
        """Return what to write for `words`, which may be the next piece of a line."""
        gap = gap_between(self._last, words)
        self._last = words[-1:] or self._last
        return gap + words
