"""What every writer is, and the simplest one, which writes plain lines.

A writer joins a command's results to the records that they were found in. It gives text, or rows
for any container of tables, and knows neither command nor container.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from hmm_tagger.base.pieces import gap_between
from hmm_tagger.document import Passage
from hmm_tagger.formats.records import piece_of

CONFIDENCE_DIGITS = 4

Columns = dict[str, list[Any]]  # As in `Model.table`, "document" indexes the batch of passages.
Find = Callable[[Any, Any], Any]  # It takes a model and a batch of passages.


class Origin(NamedTuple):
    """Where some passages come from, and the CoNLL-U column, tags and clitics of their model.

    `is_delimited` says that their file is a table in text, such as CSV.
    """

    file: str
    tagset: str = "upos"
    tags: Collection[str] = ()
    clitics: frozenset[tuple[str, str]] = frozenset()
    is_delimited: bool = False


class Heading(NamedTuple):
    """What a container needs to start a table.

    names       those of its columns
    rows        any titles and the header, as they are to be written
    delimiter   the input's, if it had one
    schemas     one for each input that has been opened so far, which is None unless it is Parquet
    kept        the columns whose cells are the input's own
    """

    names: Sequence[str]
    rows: Sequence[Sequence[Any]]
    delimiter: str = ""
    schemas: Sequence[Any] = ()
    kept: Sequence[str] = ()


class Writer:
    """Writes what `find` gives for each batch of passages, in order.

    is_independent   copies of it can write batches of whole passages in any order
    takes_pieces     a very long text may come in pieces, each in a batch of its own
    of_block         takes a model and lines of prose, and gives what to write for them, faster
    """

    of_block: Find | None = None
    is_independent = True
    takes_pieces = False

    def __init__(self, find: Find) -> None:
        self.find = find

    def start(self, first: Any, has_file_names: bool, as_text: bool) -> Heading | None:
        """Begin an output with the `first` input, and return its heading if it is a table.

        CSV and TSV need their cells `as_text`.
        """
        self.has_file_names, self.as_text, self.sentence_count = has_file_names, as_text, 0
        return None

    def check(self, source: Any) -> None:
        """Raise if this input cannot go on the output that was begun."""

    def write(self, batch: list[Passage], found: Any, origin: Origin) -> Any:
        """Return the rows or the text for a batch, given what was found. Text may come in parts."""
        raise NotImplementedError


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
