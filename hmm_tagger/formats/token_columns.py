"""Finds which columns of a table of tokens hold the words, the tags and the sentences."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.headings import (
    SENTENCE_HEADINGS,
    TAG_HEADINGS,
    WORD_HEADINGS,
    column_named,
    first_column,
    heading,
    latest_name,
    listed,
)
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tables import Table, find_table

OWN_NAMES = {"line", "start", "end"}
DOCUMENT_START = "-DOCSTART-"
MAX_USUAL_WORD = 30  # characters
POSSIBLE_TAG = re.compile(r"(?![\d.,]*\d$)[!-~]{1,24}")
CHUNK_LABEL = re.compile(r"O|[BIESLU]-.+")


class Layout(NamedTuple):
    """The columns of a table of tokens, by index. `tags` has each that may hold the tags."""

    table: Table
    names: list[str]
    word: int
    tags: list[int]
    sentence: int | None = None

    @property
    def is_own(self) -> bool:
        """Whether we wrote the table, so that its offsets are those of its words."""
        return OWN_NAMES.issubset(map(heading, self.names))

    def column(self, name: str, *others: str) -> int | None:
        """Find the column that we last wrote under `name`, or else one with such a heading."""
        return _column(self.names, name, others)

    def sample(self, column: int) -> list[str]:
        return [cells[column].strip() for cells in self.table.sample if column < len(cells)]


def find_layout(stream: Stream, reading: Reading) -> Layout | None:
    """Return the layout of a stream, if it can be a table of tokens."""
    table = find_table(stream, lambda table: _headed(table, reading), has_words=True)
    if not (table.header or table.sample):
        return Layout(table, ["word"], 0, []) if reading.format else None
    return _headed(table, reading) if table.header else _bare(table, reading)


def checked_layout(stream: Stream, reading: Reading) -> Layout:
    """Return the layout of a table of tokens, or say why its columns are unclear."""
    layout = find_layout(stream, reading)
    if layout is None:
        raise FormatError(
            f"{stream.name}: cannot tell which columns hold the words and the tags. Put one token "
            f"on each row under a header such as sentence,word,tag, or name another "
            f"{option('format')}."
        )
    is_unclear = len(layout.tags) > 1 and reading.reads_tags
    if is_unclear or (reading.tag_column and not layout.tags):
        columns = listed(layout.table.header or next(iter(layout.table.sample), []))
        problem = "several columns may hold the tags" if is_unclear else "there is no such column"
        raise FormatError(
            f"{stream.name}: {problem}. The columns are {columns}. Choose one with "
            f"{option('tag_column')}."
        )
    return layout


def _headed(table: Table, reading: Reading) -> Layout | None:
    names = table.header
    word = _column(names, "word", (*WORD_HEADINGS, "text"))
    if word is None:
        return None
    layout = Layout(table, names, word, [], _column(names, "sentence", SENTENCE_HEADINGS))
    own_tag = latest_name("tag", names)
    if reading.tag_column:
        tags = _named(reading.tag_column, names)
    elif own_tag in names and (layout.is_own or own_tag != "tag"):
        tags = [names.index(own_tag)]
    else:
        tags = _named(reading.tagset, names)
        tags = tags or [at for at, name in enumerate(names) if heading(name) in TAG_HEADINGS]
    if not (tags or layout.sentence is not None or reading.tag_column or reading.format):
        return None
    if table.delimiter == " " and not _has_width(table.sample, len(names)):
        return None  # a sentence that happens to hold these words
    return layout._replace(tags=tags) if layout.is_own or _are_words(layout.sample(word)) else None


def _bare(table: Table, reading: Reading) -> Layout | None:
    """Return the layout of a table with no header. The word comes first or after its number."""
    width, is_spaced = table.width, table.delimiter == " "
    rows = [cells for cells in table.sample if cells[0] != DOCUMENT_START]
    if not rows or width < 2 or not _has_width(rows, width):
        return None
    rows = [list(map(str.strip, cells)) for cells in rows if len(cells) == width]
    if any(heading(cell) in TAG_HEADINGS for cell in rows[0][1:]) and not reading.tag_column:
        return None  # a header, but with no column of words
    columns = [list(column) for column in zip(*rows, strict=True)]
    word = int(width > 2 and all(map(str.isdecimal, columns[0])))
    names = ["word" if column == word else str(column + 1) for column in range(width)]
    tags = [x for x in range(word + 1, width) if _are_tags(columns[x], strictly=is_spaced)]
    if reading.tag_column:
        tags = _named(reading.tag_column, names)
    elif not tags or (is_spaced and (len(rows) < 2 or tags[0] > word + 2)):
        return None
    elif tags[0] == word + 1:  # As in CoNLL-2000, labels of chunks may follow the tags.
        tags[1:] = [x for x in tags[1:] if not _mostly(CHUNK_LABEL, columns[x])]
    return Layout(table, names, word, tags) if _are_words(columns[word]) else None


def _column(names: list[str], name: str, others: Sequence[str]) -> int | None:
    own = latest_name(name, names)
    return names.index(own) if own in names else first_column((name, *others), names)


def _named(name: str | int, names: Sequence[str]) -> list[int]:
    column = column_named(name, names)
    return [] if column is None else [column]


def _are_tags(cells: list[str], *, strictly: bool) -> bool:
    """Tell whether cells look like tags. Between spaces, those must be short or in capitals."""
    if strictly:
        cells = [x * bool(len(x) < 3 or x == x.upper() or CHUNK_LABEL.fullmatch(x)) for x in cells]
    return _mostly(POSSIBLE_TAG, cells) and set(cells) != {"_"}


def _are_words(cells: list[str]) -> bool:
    """Tell whether at least half of the cells are too short to be whole texts."""
    texts = sum(cell.count(" ") > 2 or len(cell) > MAX_USUAL_WORD for cell in cells)
    return 2 * texts <= len(cells)


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return sum(1 for cell in cells if pattern.fullmatch(cell)) >= 0.8 * len(cells)


def _has_width(rows: list[list[str]], width: int) -> bool:
    return sum(len(cells) == width for cells in rows) >= 0.6 * len(rows)
