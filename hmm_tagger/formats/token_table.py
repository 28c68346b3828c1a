"""Reads a table with a token on each row, such as CoNLL-2000 or a sheet that was corrected."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.cells import whole_number
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import (
    SENTENCE_HEADINGS,
    TAG_HEADINGS,
    TOTAL,
    WORD_HEADINGS,
    as_keys,
    column_named,
    first_column,
    heading,
    latest_name,
    listed,
)
from hmm_tagger.formats.reading import Batches, Reading, Stream
from hmm_tagger.formats.records import Record
from hmm_tagger.formats.tables import NUMBER, Row, Table, find_table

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
        """Whether we wrote the table. Subtitles have lines, starts and ends too, beside a text."""
        has_words = self.sentence is not None or heading(self.names[self.word]) != "text"
        return has_words and OWN_NAMES.issubset(map(heading, self.names))

    def column(self, name: str, *others: str) -> int | None:
        """Find the column that we last wrote under `name`, or else one with such a heading."""
        return _column_called(self.names, name, others)

    def sample(self, column: int) -> list[str]:
        return [cells[column].strip() for cells in self.table.sample if column < len(cells)]


class TokenRows(Record):
    """A sentence of the table.

    rows     all those from its start up to the next sentence
    tokens   those of them that hold a word
    texts    the same, with each cell as text
    lines    the line of each token
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.rows: list[list[Any]] = []
        self.tokens: list[list[Any]] = []
        self.texts: list[list[str]] = []
        self.lines: list[int] = []

    def fields(self) -> dict[str, Any]:
        keys = as_keys(self.layout.names)
        return {"rows": [dict(zip(keys, cells, strict=False)) for cells in self.tokens]}


def read(stream: Stream, reading: Reading) -> Batches:
    layout = checked_layout(stream, reading)
    morphology = layout.column("lemma"), layout.column("features", "feats")
    passages = (_passage(record, reading, morphology) for record in _sentences(layout))
    has_texts = reading.is_corpus and layout.is_own
    return iter([_with_texts(passages, layout) if has_texts else passages])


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
    word = _column_called(names, "word", (*WORD_HEADINGS, "text"))
    if word is None:
        return None
    layout = Layout(table, names, word, [], _column_called(names, "sentence", SENTENCE_HEADINGS))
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


def _column_called(names: list[str], name: str, others: Sequence[str]) -> int | None:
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


def _sentences(layout: Layout) -> Iterator[TokenRows]:
    """Yield each sentence's rows. A column of sentences separates them, or else empty rows do."""
    table, width, label = layout.table, len(layout.names), ""
    at_label, is_typed = layout.sentence, bool(table.grid)
    record, has_ended = TokenRows(layout), True
    rows, tokens, texts, lines = record.rows, record.tokens, record.texts, record.lines
    for line, cells in table.rows():
        if _is_gap(text := table.as_text(cells) if is_typed else cells):
            rows.append(cells)
            has_ended = has_ended or at_label is None
            continue
        if len(cells) != width:
            text = table.as_text(cells := table.fitted((line, cells), width))
        if at_label is not None and text[at_label] != label:
            # The sentence's number may stand on its first row only.
            new_label = unicodedata.normalize("NFKC", text[at_label]).strip() or label
            has_ended, label = has_ended or new_label != label, new_label
        if has_ended:
            yield record
            record, has_ended = TokenRows(layout), False
            rows, tokens, texts, lines = record.rows, record.tokens, record.texts, record.lines
        rows.append(cells)
        tokens.append(cells)
        texts.append(text)
        lines.append(line)
    yield record


def _is_gap(cells: list[str]) -> bool:
    """Tell whether a row is empty, the start of a document, or a comment."""
    if cells and cells[0].strip():
        return cells[0] == DOCUMENT_START or (cells[0].startswith("# ") and not any(cells[1:]))
    return not "".join(cells).strip()


def _passage(record: TokenRows, reading: Reading, morphology: Sequence[int | None]) -> Passage:
    """Return a sentence. A corpus also gives lemmas and features, in the `morphology` columns."""
    layout = record.layout
    if not record.tokens:
        return Passage(source=record)
    words = _cells_in(record, layout.word) or []
    tags = _cells_in(record, layout.tags[0] if len(layout.tags) == 1 else None)
    has_total = any(map(TOTAL.fullmatch, {cells[0] for cells in record.texts}))
    if has_total or not all(words) or not all(tags or ()) or "\n" in "".join(words):
        rows = zip(record.lines, record.texts, strict=True)
        for row, word, tag in zip(rows, words, tags or words, strict=True):
            _check(layout, row, word, tag if reading.is_corpus else word)
    lemmas, features = [_cells_in(record, x) if reading.is_corpus else None for x in morphology]
    return Passage(None, words, tags, None, (), record.lines[0], record, lemmas, features)


def _cells_in(record: TokenRows, column: int | None) -> list[str] | None:
    if column is None:
        return None
    found, table = [cells[column].strip() for cells in record.texts], record.layout.table
    has_literals = table.header and "'" in "".join(found)
    return [table.unescaped(x) if "'" in x else x for x in found] if has_literals else found


def _with_texts(sentences: Iterator[Passage], layout: Layout) -> Iterator[Passage]:
    """Give each sentence the text that its offsets imply, from which boundaries are learnt.

    A row that was joined to the next, split or respelt may have kept its old offsets or have none.
    """
    columns = [layout.column(name) for name in ("file", "sentence", "line", "start", "end")]
    reached: dict[Any, int] = {}  # the start of the last row so far of each sentence
    for sentence in sentences:
        record, parts, position, last_key = sentence.source, [], 0, None
        blanks = [""] * len(record.tokens)
        *sources, starts, ends = [_cells_in(record, x) or blanks for x in columns]
        offsets = [*map(whole_number, starts), None]
        for index, key in enumerate(zip(*sources, strict=True)):
            if (start := offsets[index]) is not None:
                # A sentence may come again in full, as when two sheets are put together.
                if start < reached[key] if key == last_key else start > reached.get(key, start):
                    raise malformed(
                        layout.table.stream.name,
                        record.lines[index],
                        "the rows are not in the order of the text. Sort them by the columns "
                        "sentence and start.",
                    )
                if key != last_key or start > position:
                    parts.append(" ")
                    position = start
                reached[key], last_key = start, key
            parts.append(word := sentence.words[index])
            position += len(word)
            following = offsets[index + 1]
            if following not in (None, start) and (end := whole_number(ends[index])) is not None:
                # A word that runs past the next one's start was respelt, and not joined.
                position = end if position > following else max(position, end)
        yield sentence._replace(text="".join(parts).strip()) if last_key else sentence


def _check(layout: Layout, row: Row, word: str, tag: str) -> None:
    """Raise if a row cannot be a token."""
    line, cells = row
    # A first cell of `total` may be a word or its lemma, so a count must stand beside it.
    counts = (cells[x] for x in layout.tags if not all(map(NUMBER.fullmatch, layout.sample(x))))
    if TOTAL.fullmatch(cells[0].strip()) and any(map(NUMBER.fullmatch, [word, *counts])):
        problem = "this looks like a row of totals. Delete it."
    elif not word:
        problem = "the word is missing. Fill in the cell, or delete the row."
    elif not tag:
        problem = f"{excerpt(word)} has no tag. Fill in the cell, or delete the row."
    elif "\n" in word and layout.table.delimiter in word and not layout.table.grid:
        problem = 'a quotation mark takes in the rows after it. Write that word as """".'
    else:
        return
    raise malformed(layout.table.stream.name, line, problem)
