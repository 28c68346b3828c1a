"""A token on each row: CoNLL-2000, or a spreadsheet saved as CSV or TSV."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile
from typing import Any

from hmm_tagger.document import Passage, Token
from hmm_tagger.errors import FormatError
from hmm_tagger.formats import slots, tables
from hmm_tagger.formats.cells import column_of
from hmm_tagger.formats.files import excerpt, malformed
from hmm_tagger.formats.printer import Printer
from hmm_tagger.formats.reading import Batches, Reading, Stream, in_batches
from hmm_tagger.formats.token_columns import Layout, find_layout, spaced_rows
from hmm_tagger.formats.writing import (
    CONFIDENCE_DIGITS,
    Annotated,
    Fields,
    Origin,
    Writer,
    fields_of,
    piece_of,
)

PLACE_COLUMNS = ("file", "line", "start", "end")
REWRITTEN_COLUMNS = ("sentence", "confidence")
JSON_COLUMN = "fields"
COUNT = re.compile(r"[\d.,]+")
SEPARATOR = "\0"  # between the cells of a row that is kept; a file that holds one is refused


class KeptCells(Sequence[dict[str, str]]):
    """The other cells of each token's row. They are given their names only if that is asked for."""

    def __init__(self, columns: dict[str, int], rows: list[str]) -> None:
        self.columns, self.rows = columns, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: Any) -> Any:
        cells = self.rows[place].split(SEPARATOR)
        return {name: cells[column] for name, column in self.columns.items()}


NOTHING_KEPT = KeptCells({}, [])


def recognises(stream: Stream, reading: Reading) -> bool:
    """Where a table may as well hold documents, it must show that its cells are words."""
    layout = find_layout(stream.head(), reading)
    if layout is None or reading.is_corpus:
        return layout is not None
    if not layout.header_line:
        return any(layout.sample[column] in reading.tags for column in layout.tags)
    has_texts = "text" in map(tables.heading, layout.names)
    return not has_texts or (layout.sentence is not None and bool(layout.tags))


def has_header(stream: Stream, reading: Reading) -> bool:
    layout = find_layout(stream.head(), reading)
    return bool(layout and layout.header_line)


def read(stream: Stream, reading: Reading) -> Batches:
    if not stream.first_line():
        return iter(())
    layout = find_layout(stream.head(), reading)
    if layout is None:
        raise FormatError(
            f"{stream.name}: cannot tell which columns hold the words and the tags. Put one token "
            "on each row under a header such as sentence,word,tag, or name another --input-format."
        )
    is_unclear = len(layout.tags) > 1 and (reading.is_corpus or reading.keep_tags)
    if is_unclear or (reading.tag_column and not layout.tags):
        columns = tables.listed(layout.names if layout.header_line else layout.sample)
        problem = "several columns may hold the tags" if is_unclear else "there is no such column"
        raise FormatError(
            f"{stream.name}: {problem}. The columns are {columns}. Choose one with --tag-column."
        )
    return in_batches(_SentenceParser(stream, reading, layout).passages())


class _SentenceParser:
    def __init__(self, stream: Stream, reading: Reading, layout: Layout) -> None:
        self.stream, self.reading, self.layout = stream, reading, layout
        self.tag = layout.tags[0] if len(layout.tags) == 1 else None
        self.others = {} if reading.is_corpus else self._other_columns()

    def passages(self) -> Iterator[Passage]:
        """The sentence column parts sentences, or failing that an empty row."""
        layout, width = self.layout, len(self.layout.names)
        rows = spaced_rows(self.stream.lines())
        if layout.delimiter != " ":
            rows = tables.rows_of(self.stream.lines(), layout.delimiter, self.stream.name)
        yield Passage(source=Fields({}, KeptCells(self.others, []), delimiter=layout.delimiter))
        sentence: list[tables.Row] = []
        label = ""
        for row in dropwhile(lambda row: row[0] <= layout.header_line, rows):
            cells = row[1]
            is_token = any(cells) and cells[0] != "-DOCSTART-"
            if len(cells) > width and is_token:
                tables.check_width(row, width, layout.delimiter, self.stream.name)
            elif len(cells) < width:
                cells += [""] * (width - len(cells))
            ends = not is_token
            if layout.sentence is not None:  # its number may stand on the first row only
                cell = cells[layout.sentence]
                new_label = label if cell == label else unicodedata.normalize("NFKC", cell) or label
                ends, label = new_label != label, new_label
            if ends and sentence:
                yield self._passage(sentence)
                sentence = []
            if is_token:
                sentence.append(row)
        if sentence:
            yield self._passage(sentence)

    def _other_columns(self) -> dict[str, int]:
        """What is kept of each row, under names that the writer's own do not clash with."""
        others = {}
        for column, name in enumerate(self.layout.names):
            heading = tables.heading(name)
            is_replaced = column == self.tag and heading in ("tag", str(column + 1))
            if heading in PLACE_COLUMNS:
                others[heading] = column
            elif not (is_replaced or column == self.layout.word or name in REWRITTEN_COLUMNS):
                others["input_" * (heading in ("sentence", "tag", "text", "word")) + name] = column
        return others

    def _passage(self, numbered_rows: list[tables.Row]) -> Passage:
        rows = [cells for _, cells in numbered_rows]
        words = self._column(rows, self.layout.word)
        tags = None if self.tag is None else self._column(rows, self.tag)
        has_total = any(map(tables.TOTAL.fullmatch, set(column_of(rows, 0))))
        if has_total or not all(words) or not all(tags or ()) or "\n" in "".join(words):
            for (line, cells), word, tag in zip(numbered_rows, words, tags or words, strict=True):
                self._check(line, cells, word, tag)
        kept = KeptCells(self.others, list(map(SEPARATOR.join, rows))) if self.others else ()
        fields = Fields({}, kept, delimiter=self.layout.delimiter)
        return Passage(None, words, tags, line=numbered_rows[0][0], source=fields)

    def _column(self, rows: list[list[str]], column: int) -> list[str]:
        found = column_of(rows, column)
        if not self.layout.header_line or "'" not in "".join(found):
            return found
        return [tables.from_literal(x) if "'" in x else x for x in found]

    def _is_totals(self, cells: list[str]) -> bool:
        """A first cell of `total` may be a word or its lemma, so a count must stand beside it."""
        columns = [self.layout.word]
        if self.tag is not None and not COUNT.fullmatch(self.layout.sample[self.tag]):
            columns.append(self.tag)
        has_count = any(COUNT.fullmatch(cells[column]) for column in columns)
        return has_count and bool(tables.TOTAL.fullmatch(cells[0]))

    def _check(self, line: int, cells: list[str], word: str, tag: str) -> None:
        if self._is_totals(cells):
            problem = "this looks like a row of totals. Delete it."
        elif not word:
            problem = "the word is missing. Fill in the cell, or delete the row."
        elif not tag and self.reading.is_corpus:
            problem = f"{excerpt(word)} has no tag. Fill in the cell, or delete the row."
        elif "\n" in word and self.layout.delimiter in word:
            problem = 'a quotation mark takes in the rows after it. Write that word as """".'
        else:
            return
        raise malformed(self.stream.name, line, problem)


class TokenTableWriter(Writer):
    """A row for each token, and after it the other columns that the input had.

    A JSON object's other fields may differ from line to line, so they share one column.
    """

    def __init__(self, delimiter: str, **settings: Any) -> None:
        super().__init__(**settings)
        self._delimiter = delimiter
        self._others: list[str] | None = None
        self._names = ["sentence", "word", *["tag"] * self.has_tags]
        self._names += [*["confidence"] * self.has_confidence, *["file"] * self.has_file_names]
        self._names += ["line", "start", "end", *["lemma"] * self.has_lemmas]
        self._names += ["features"] * self.has_features
        self._shape: tuple[list[str], dict[str, int]] | None = None

    def write(self, item: Annotated, origin: Origin) -> str:
        fields = fields_of(item.passage)
        shared = self._shared_cells(fields)
        kept = fields.of_words if isinstance(fields.of_words, KeptCells) else NOTHING_KEPT
        shape = list(shared), kept.columns
        header = "" if shape == self._shape else self._turn_to(*shape, origin)
        if not (tokens := item.tokens):
            return header
        cells = [self._cell(origin.file) if self.has_file_names else "", str(item.passage.line)]
        cells += map(self._quoted, shared.values())
        offset = piece_of(item.passage).offset
        are_first = [not offset] + [False] * (len(tokens) - 1) if JSON_COLUMN in shared else None
        first_sentence = self.sentence_count + 1 - tokens[0].sentence
        self.sentence_count = first_sentence + tokens[-1].sentence
        rows = self._printer.text_of(tokens, are_first, kept.rows, cells, offset, first_sentence)
        return header + rows

    def _turn_to(self, shared: list[str], columns: dict[str, int], origin: Origin) -> str:
        """Prepare for passages with these other columns. Gives the header, if it is due."""
        others = [name for name in (*shared, *columns) if name not in self._names]
        header = "" if self._others is not None else self._header(others)
        if not set(others) <= {*(self._others or ()), JSON_COLUMN}:
            raise tables.columns_differ(origin.file)
        self._shape = shared, columns
        self._printer = Printer(partial(self._template, shared, columns), SEPARATOR, self._quoted)
        return header

    def end(self) -> str:
        return self._header([]) if self._others is None else ""

    def _header(self, others: list[str]) -> str:
        self._others = others
        names = tables.join_cells(map(tables.as_literal, self._names + others), self._delimiter)
        return tables.start_of(self._delimiter) + names + "\n"

    def _shared_cells(self, fields: Fields) -> dict[str, str]:
        own = fields.text_name, fields.tokens_name
        others = {name: x for name, x in fields.of_passage.items() if name not in own}
        if fields.delimiter:
            return {"input_" * (name in self._names) + name: x for name, x in others.items()}
        if not fields.of_passage:
            return {}
        return {JSON_COLUMN: json.dumps(others, ensure_ascii=False) if others else ""}

    def _template(
        self, shared: list[str], columns: dict[str, int], token: Token, is_first: bool
    ) -> list[slots.Part]:
        """A place that the input gave is kept, since it points into the original text."""
        cells: dict[str, slots.Part] = {
            "sentence": slots.SENTENCE,
            "word": self._cell(token.text),
            "tag": self._cell(token.tag),
            "file": slots.SHARED,
            "line": slots.SHARED - 1,
            "start": slots.START,
            "end": slots.END,
        }
        if self.has_confidence:
            cells["confidence"] = f"{token.confidence:.{CONFIDENCE_DIGITS}f}"
        if self.has_lemmas and (self.replaces_lemmas or "lemma" not in columns):
            cells["lemma"] = self._cell(token.lemma or "")
        if self.has_features:
            cells["features"] = self._cell(token.features or "")
        given: dict[str, slots.Part] = {
            name: slots.SHARED - number
            for number, name in enumerate(shared, 2)
            if is_first or name != JSON_COLUMN
        }
        given |= {x: y for x, y in columns.items() if not (x == "lemma" and self.replaces_lemmas)}
        row = [given.get(name, cells.get(name, "")) for name in self._names]
        row += [given.get(name, "") for name in self._others or ()]
        return slots.row_of(row, self._delimiter)

    def _quoted(self, cell: str) -> str:
        return tables.quoted(cell, self._delimiter)

    def _cell(self, text: str) -> str:
        return text if text.isalnum() else tables.text_cell(text, self._delimiter)
