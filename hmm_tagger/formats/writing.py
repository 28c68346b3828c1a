"""What every writer is: it joins a command's results to the records that they were found in.

A writer gives text, or rows for any container of tables. It knows neither command nor container.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Passage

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
    """How a table starts.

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
