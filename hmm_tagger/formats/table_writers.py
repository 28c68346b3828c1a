"""Joins a command's columns to the input's records, as rows for any container of tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from hmm_tagger.document import Passage
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.headings import free_name, heading
from hmm_tagger.formats.mentions import ON_ONE_LINE
from hmm_tagger.formats.records import PLAIN_LINE, piece_of, record_of
from hmm_tagger.formats.spreadsheets import CellMaker, as_literal, from_literal
from hmm_tagger.formats.token_values import sentence_numbers
from hmm_tagger.formats.writing import (
    CONFIDENCE_DIGITS,
    Columns,
    Find,
    Heading,
    Origin,
    Writer,
    columns_differ,
)

POSITIONS = ("file", "line", "start", "end")
LONGEST_REPEATED = 2000  # characters; repeating a longer cell would make the output quadratic


class RecordWriter(Writer):
    """Adds cells to each row of a table of documents. `find` gives a row for each passage.

    `names` are those of the columns to write. "file" and "line" are filled in here, and "file" is
    left out if there is only one.
    """

    def __init__(self, find: Find, names: Sequence[str]) -> None:
        self.find, self.names = find, names
        self._makers: dict[str, CellMaker] = defaultdict(CellMaker)

    def start(self, first: Input, has_file_names: bool, as_text: bool) -> Heading:
        super().start(first, has_file_names, as_text)
        self._given, self._is_table = first.columns, first.format == "documents"
        self._kind = first.table and first.format
        self._added = [name for name in self.names if name != "file" or has_file_names]
        self._schemas: list[Any] = []
        return self._heading(first)

    def check(self, source: Input) -> None:
        if (source.columns, source.table and source.format) != (self._given, self._kind):
            raise columns_differ(source.name)
        self._schemas.append(source.stream.grid and source.stream.grid.schema)

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        found["file"], width = [origin.file] * len(batch), len(self._given)
        columns = [found[name] for name in self._added]
        if self.as_text:
            columns = [list(map(as_literal, column)) for column in columns]
        rows = self._kept([passage.source.cells for passage in batch], origin.is_delimited)
        for cells, added in zip(rows, zip(*columns, strict=True), strict=True):
            if cells:
                cells[width:width] = added
        return rows

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        """Return the input's own titles and header, with our names after its names."""
        table, ours = first.table, self._ours(self._given)
        assert table is not None
        rows = [list(cells) for line, cells in table.head if line <= table.header_line]
        if rows:
            rows[-1] += ours
        elif type(self) is not RecordWriter:  # The rows of the others are read back by their names.
            rows = [[*self._given, *ours]]
        kept = [name for name in self._given if name not in replaced]
        rows = self._kept(rows, not table.grid)
        return Heading([*self._given, *ours], rows, table.delimiter, self._schemas, kept)

    def _kept(self, rows: Any, is_delimited: bool) -> Any:
        """Return the input's rows. CSV would run a cell that was only text where it came from."""
        if is_delimited or not self.as_text:
            return rows
        return [list(map(as_literal, cells)) for cells in rows]

    def _ours(self, taken: Sequence[str]) -> list[str]:
        return [free_name(name, taken) for name in self._added]

    def _cells(self, name: str, values: list[Any]) -> list[Any]:
        """Return one of our columns as the container needs it."""
        if name.endswith("confidence"):
            if self.as_text:
                return ["" if x is None else f"{x:.{CONFIDENCE_DIGITS}f}" for x in values]
            return [x and round(x, CONFIDENCE_DIGITS) for x in values]
        return self._makers[name].cells(values) if self.as_text else values


class ItemWriter(RecordWriter):
    """Writes a row for each item that `find` gives, such as a token or a keyword.

    Our columns come first, and then what the item's record held besides its text.
    """

    def __init__(self, find: Find, names: Sequence[str], *, names_file: bool = False) -> None:
        """With `names_file`, even the only file is named."""
        super().__init__(find, names)
        self._names_file = names_file
        self.takes_pieces = "sentence" in names
        self.is_independent = "sentence" not in names  # Sentences are numbered through the output.

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        self._added = list(self.names) if self._names_file else self._added
        # The columns of CoNLL-U and of a table of tokens have cells only for words.
        fits = "sentence" in self.names or first.format not in ("conllu", "columns")
        self._others = first.other_columns if fits else []
        names = [*self._ours(self._others), *self._others]
        header = self._kept([names], not first.stream.grid)
        return Heading(names, header, "", self._schemas, self._others)

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        columns = self._columns(self._added, batch, found, origin)
        if self._others:
            is_continued = bool(piece_of(batch[0]).offset)
            others = chain.from_iterable(
                record_of(batch[index]).other_cells(count, is_continued=is_continued)
                for index, count in Counter(found["document"]).items()
            )
            columns += zip(*self._kept(others, origin.is_delimited), strict=True)
        return list(zip(*columns, strict=True))

    def _columns(
        self, names: Sequence[str], batch: list[Passage], found: Columns, origin: Origin
    ) -> list[Any]:
        documents, columns = found["document"], []
        offset = piece_of(batch[0]).offset
        for name in names:
            if name in ("file", "line"):
                each = [origin.file if name == "file" else passage.line for passage in batch]
                columns.append(list(map(self._cells(name, each).__getitem__, documents)))
                continue
            values = found[name] or [None] * len(documents)  # Only some models have lemmas.
            if name == "sentence" and documents:
                values = sentence_numbers(documents, values, self.sentence_count)
                self.sentence_count = values[-1]
            elif offset and name in ("start", "end"):
                values = [offset + value for value in values]
            columns.append(self._cells(name, values))
        return columns


class TokenRowWriter(ItemWriter):
    """Adds to a table of tokens the columns that it lacks, and fills in those that are predicted.

    A lemma that the table gives stays, unless the writer `replaces_lemmas`.
    """

    def __init__(self, find: Find, names: Sequence[str], replaces_lemmas: bool = False) -> None:
        super().__init__(find, names)
        self.is_independent, self._replaces_lemmas = False, replaces_lemmas

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        layout = first.token_layout
        predicted = {x: layout.column(x) for x in ("lemma", "features") if layout.is_own}
        if self._replaces_lemmas:
            predicted["lemma"] = layout.column("lemma")
        if layout.tags == [layout.column("tag")]:
            predicted["tag"] = layout.tags[0]
        self._filled = {x: at for x, at in predicted.items() if x in self._added and at is not None}
        # Positions that the input gives refer to its own text, so none are added beside them.
        present = {"word", *self._filled, *set(POSITIONS).intersection(map(heading, layout.names))}
        present |= {"sentence"} if layout.sentence is not None else set()
        self._added = [name for name in self._added if name not in present]
        return RecordWriter._heading(self, first, [self._given[x] for x in self._filled.values()])

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        tokens = list(chain.from_iterable(passage.source.tokens for passage in batch))
        rows = list(chain.from_iterable(passage.source.rows for passage in batch))
        if self.as_text and not origin.is_delimited:
            for cells in rows:
                cells[:] = map(as_literal, cells)
        elif origin.is_delimited and not self.as_text and batch[0].source.layout.table.header:
            for cells in tokens:  # Only CSV's apostrophes are removed when words are read back.
                cells[:] = map(from_literal, cells)
        for name, index in self._filled.items():
            keeps_given = name == "lemma" and not self._replaces_lemmas
            if keeps_given and all(map(itemgetter(index), tokens)):
                continue
            (column,) = self._columns([name], batch, found, origin)
            for cells, cell in zip(tokens, column, strict=True):
                if not (keeps_given and cells[index]):
                    cells[index] = cell
        if self._added:
            width, columns = len(self._given), self._columns(self._added, batch, found, origin)
            for cells, added in zip(tokens, zip(*columns, strict=True), strict=True):
                cells[width:width] = added
        return rows


class MentionWriter(ItemWriter):
    """Writes a row for each mention with the text that it is in, so that it can be read back.

    A table's own cells come before ours, and any other text after. A row or an object that has no
    mention still gets a row, but a plain line does not.
    """

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        if self._is_table:
            return RecordWriter._heading(self, first)
        given = ["text", *first.other_columns]
        return Heading(names := [*self._ours(given), *given], [names])

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        names = [name for name in self._added if name in found]
        columns = (self._cells(name, found[name]) for name in names)
        mentions, counts = zip(*columns, strict=True), Counter(found["document"])
        rows: list[list[Any]] = []
        empty = "" if self.as_text else None
        for index, passage in enumerate(batch):
            record = record_of(passage)
            if passage.text is None or (record is PLAIN_LINE and not counts[index]):
                rows += [[]] * self._is_table
                continue
            if self._is_table:
                own = passage.source.cells[: len(self._given)]
                given = again = self._kept([own], origin.is_delimited)[0]
            else:
                (text,) = self._cells("text", [passage.text])
                given, again = ([text, *x] for x in record.other_cells(2, is_continued=False))
            again = [empty if _is_long(cell) else cell for cell in again]
            where = self._cells("file", [*[origin.file] * self.has_file_names, passage.line])
            for cells in list(islice(mentions, counts[index])) or [(empty,) * len(names)]:
                ours = [*cells, *where]
                rows.append([*given, *ours] if self._is_table else [*ours, *given])
                given = again
        return rows

    def _cells(self, name: str, values: list[Any]) -> list[Any]:
        if self.as_text and name in ("mention", "text"):  # Their offsets must stay right.
            return [as_literal(text.translate(ON_ONE_LINE)) for text in values]
        return super()._cells(name, values)


def _is_long(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) > LONGEST_REPEATED
