"""A record is what a passage was read from. A writer of the same format only adds to it.

A writer of another format asks it for its fields, and keeps those that it can hold.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.formats.headings import free_name


class Record:
    """The `source` of a passage. This one stands for a plain line, which has only its text."""

    __slots__ = ()

    text_name: str | None = None  # the field that holds the text
    typed_text: str | None = None  # the text of a CoNLL-U sentence, which its words may not spell

    def fields(self) -> dict[str, Any]:
        """Return all that it holds, as a JSON object."""
        return {}

    def other_cells(self, count: int, *, is_continued: bool) -> Sequence[Sequence[Any]]:
        """Return what it holds besides its text, as cells for `count` rows of a table."""
        return [()] * count


class Piece(NamedTuple):
    """The `source` of a passage that is only part of a very long one.

    Writers put the pieces of a `whole` passage in one record. Without it, each is a record.
    """

    offset: int
    is_last: bool
    whole: Passage | None = None


PLAIN_LINE = Record()
WHOLE_LINE = Piece(0, True)


def record_of(passage: Passage) -> Record:
    source = (piece_of(passage).whole or passage).source
    return source if isinstance(source, Record) else PLAIN_LINE


def piece_of(passage: Passage) -> Piece:
    return passage.source if isinstance(passage.source, Piece) else WHOLE_LINE


def object_of(passage: Passage) -> dict[str, Any]:
    """Return the fields that a passage came with, and its text if that is not among them."""
    record = record_of(passage)
    fields = record.fields()
    if record.text_name is None:
        return {**fields, free_name("text", fields): passage.text or " ".join(passage.words)}
    return fields | ({record.text_name: passage.text} if piece_of(passage).whole else {})


def as_raw_text(passage: Passage) -> Passage:
    """Return a passage without its given words, to be split anew."""
    if not passage.words:
        return passage
    text = passage.text or " ".join(passage.words)
    return Passage(text, line=passage.line, source=passage.source)
