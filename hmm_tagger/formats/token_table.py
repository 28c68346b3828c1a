"""Reads a table with a token on each row, such as CoNLL-2000 or a sheet that was corrected."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.formats.cells import whole_number
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.headings import TOTAL, as_keys
from hmm_tagger.formats.reading import Batches, Reading, Stream
from hmm_tagger.formats.records import Record
from hmm_tagger.formats.tables import NUMBER, Row
from hmm_tagger.formats.token_columns import DOCUMENT_START, Layout, checked_layout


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
    passages = (_passage(record, reading) for record in _sentences(layout))
    yield _with_texts(passages, layout) if reading.is_corpus and layout.is_own else passages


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


def _passage(record: TokenRows, reading: Reading) -> Passage:
    layout = record.layout
    if not record.tokens:
        return Passage(source=record)
    words = _column(record, layout.word) or []
    tags = _column(record, layout.tags[0] if len(layout.tags) == 1 else None)
    has_total = any(map(TOTAL.fullmatch, {cells[0] for cells in record.texts}))
    if has_total or not all(words) or not all(tags or ()) or "\n" in "".join(words):
        rows = zip(record.lines, record.texts, strict=True)
        for row, word, tag in zip(rows, words, tags or words, strict=True):
            _check(layout, row, word, tag if reading.is_corpus else word)
    passage = Passage(None, words, tags, None, (), record.lines[0], record)
    if not reading.is_corpus:
        return passage
    return passage._replace(
        lemmas=_column(record, layout.column("lemma")),
        features=_column(record, layout.column("features", "feats")),
    )


def _column(record: TokenRows, column: int | None) -> list[str] | None:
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
        *sources, starts, ends = (_column(record, x) or [""] * len(record.tokens) for x in columns)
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
