# cython: boundscheck=True, wraparound=True
"""Joins a command's columns to the input's records, as rows for any container of tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Any

from hmm_tagger.document import Passage, Token
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.delimited import CellMaker, as_literal, from_literal
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.headings import free_name, heading
from hmm_tagger.formats.mentions import ON_ONE_LINE
from hmm_tagger.formats.records import PLAIN_LINE, piece_of, record_of
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Columns, Find, Heading, Origin, Writer

POSITIONS = ("file", "line", "start", "end")
LONGEST_REPEATED = 2000  # characters; repeating a longer cell would make the output quadratic


class TokenColumns(dict[str, list[Any]]):
    """The columns of `Model.table` for tokens that exist already. Each is made when it is used."""

    def __init__(self, found: Sequence[Sequence[Token]]) -> None:
        self.tokens, self["document"] = list(chain.from_iterable(found)), documents_of(found)

    def __missing__(self, name: str) -> list[Any]:
        return list(map(attrgetter("text" if name == "word" else name), self.tokens))


def documents_of(found: Sequence[Sequence[Any]]) -> list[int]:
    """Return the column "document" for a list of items from each passage."""
    return [index for index, items in enumerate(found) for _ in items]


class TableWriter(Writer):
    """Writes the columns that `find` gives under these `names`, with what the input held.

    "file" and "line" are filled in here. If there is one file, it is named only with `names_file`.
    """

    def __init__(self, find: Find, names: Sequence[str], *, names_file: bool = False) -> None:
        self.find, self.names, self._names_file = find, names, names_file
        self.takes_pieces = "sentence" in names
        self.is_independent = "sentence" not in names  # Sentences are numbered through the output.
        self._makers: dict[str, CellMaker] = defaultdict(CellMaker)

    def start(self, first: Input, has_file_names: bool, as_text: bool) -> Heading:
        super().start(first, has_file_names or self._names_file, as_text)
        self._given, self._kind = first.columns, first.table and first.format
        self._added = [name for name in self.names if name != "file" or self.has_file_names]
        self._schemas: list[Any] = []
        return self._heading(first)

    def check(self, source: Input) -> None:
        if (source.columns, source.table and source.format) != (self._given, self._kind):
            raise FormatError(
                f"{source.name}: its columns are not those of the file before it. Write to a "
                "folder, or as JSON Lines."
            )
        self._schemas.append(source.stream.grid and source.stream.grid.schema)

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        """Return the input's own titles and header, with our names after its names."""
        table, ours = first.table, self._free_names(self._given)
        assert table is not None
        rows = [list(cells) for line, cells in table.head if line <= table.header_line]
        rows = rows or [list(self._given)]
        rows[-1] += ours
        kept = [name for name in self._given if name not in replaced]
        rows = self._escaped(rows, not table.grid)
        return Heading([*self._given, *ours], rows, table.delimiter, self._schemas, kept)

    def _free_names(self, taken: Sequence[str]) -> list[str]:
        return [free_name(name, taken) for name in self._added]

    def _escaped(self, rows: Any, is_delimited: bool) -> Any:
        """Return the input's rows. CSV would run a cell that was only text where it came from."""
        if is_delimited or not self.as_text:
            return rows
        return [list(map(as_literal, cells)) for cells in rows]

    def _extend(self, rows: list[list[Any]], columns: list[Any]) -> None:
        """Put our cells after the input's columns, in each row that is not a blank line."""
        width = len(self._given)
        for cells, added in zip(rows, zip(*columns, strict=True), strict=True):
            if cells:
                cells[width:width] = added

    def _column(self, name: str, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        """Return one of our columns, with a cell for each item that was found."""
        documents, offset = found["document"], piece_of(batch[0]).offset
        if name in ("file", "line"):
            each = [origin.file if name == "file" else passage.line for passage in batch]
            return list(map(self._cells(name, each).__getitem__, documents))
        values = found[name] or [None] * len(documents)  # Only some models have lemmas.
        if name == "sentence" and documents:
            values = _sentence_numbers(documents, values, self.sentence_count)
            self.sentence_count = values[-1]
        elif offset and name in ("start", "end"):
            values = [offset + value for value in values]
        return self._cells(name, values)

    def _cells(self, name: str, values: list[Any]) -> list[Any]:
        """Return our values as the container needs them."""
        if name.endswith("confidence"):
            if self.as_text:
                return ["" if x is None else f"{x:.{CONFIDENCE_DIGITS}f}" for x in values]
            return [x and round(x, CONFIDENCE_DIGITS) for x in values]
        return self._makers[name].cells(values) if self.as_text else values


class RecordWriter(TableWriter):
    """Adds cells to each row of a table of documents. `find` gives a row for each passage."""

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        """A table that has no header gains none."""
        found = super()._heading(first)
        return found if first.table and first.table.header else found._replace(rows=[])

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        found["file"] = [origin.file] * len(batch)
        columns = [found[name] for name in self._added]
        if self.as_text:
            columns = [list(map(as_literal, column)) for column in columns]
        rows = self._escaped([passage.source.cells for passage in batch], origin.is_delimited)
        self._extend(rows, columns)
        return rows


class ItemWriter(TableWriter):
    """Writes a row for each item that `find` gives, such as a token or a keyword.

    Our columns come first, and then what the item's record held besides its text.
    """

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        # The columns of CoNLL-U and of a table of tokens have cells only for words.
        fits = "sentence" in self.names or first.format not in ("conllu", "columns")
        self._others = first.other_columns if fits else []
        names = [*self._free_names(self._others), *self._others]
        header = self._escaped([names], not first.stream.grid)
        return Heading(names, header, "", self._schemas, self._others)

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        columns: list[Any] = [self._column(name, batch, found, origin) for name in self._added]
        if self._others:
            is_continued = bool(piece_of(batch[0]).offset)
            others = chain.from_iterable(
                record_of(batch[index]).other_cells(count, is_continued=is_continued)
                for index, count in Counter(found["document"]).items()
            )
            columns += zip(*self._escaped(others, origin.is_delimited), strict=True)
        return list(zip(*columns, strict=True))


class TokenRowWriter(TableWriter):
    """Adds to a table of tokens the columns that it lacks, and fills in those that are predicted.

    A lemma that the table gives stays, unless the writer `replaces_lemmas`.
    """

    def __init__(self, find: Find, names: Sequence[str], replaces_lemmas: bool = False) -> None:
        super().__init__(find, names)
        self._replaces_lemmas = replaces_lemmas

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
        return super()._heading(first, [self._given[x] for x in self._filled.values()])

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
            for cells, cell in zip(tokens, self._column(name, batch, found, origin), strict=True):
                if not (keeps_given and cells[index]):
                    cells[index] = cell
        if self._added:
            self._extend(tokens, [self._column(x, batch, found, origin) for x in self._added])
        return rows


class MentionWriter(TableWriter):
    """Writes a row for each mention with the text that it is in, so that it can be read back.

    A table's own cells come before ours, and any other text after. A row or an object that has no
    mention still gets a row, but a plain line does not.
    """

    def _heading(self, first: Input, replaced: Sequence[str] = ()) -> Heading:
        if first.format == "documents":
            return super()._heading(first)
        given = ["text", *first.other_columns]
        return Heading(names := [*self._free_names(given), *given], [names])

    def write(self, batch: list[Passage], found: Columns, origin: Origin) -> list[Any]:
        columns = [self._cells(name, found[name]) for name in self._added if name in found]
        mentions, counts = zip(*columns, strict=True), Counter(found["document"])
        empty, is_table = "" if self.as_text else None, self._kind == "documents"
        rows: list[list[Any]] = []
        for index, passage in enumerate(batch):
            record = record_of(passage)
            if passage.text is None or (record is PLAIN_LINE and not counts[index]):
                rows += [[]] * is_table
                continue
            if is_table:
                own = passage.source.cells[: len(self._given)]
                given = again = self._escaped([own], origin.is_delimited)[0]
            else:
                (text,) = self._cells("text", [passage.text])
                given, again = ([text, *x] for x in record.other_cells(2, is_continued=False))
            again = [empty if type(x) is str and len(x) > LONGEST_REPEATED else x for x in again]
            where = self._cells("file", [*[origin.file] * self.has_file_names, passage.line])
            for cells in list(islice(mentions, counts[index])) or [(empty,) * len(columns)]:
                rows.append([*given, *cells, *where] if is_table else [*cells, *where, *given])
                given = again
        return rows

    def _cells(self, name: str, values: list[Any]) -> list[Any]:
        if self.as_text and name in ("mention", "text"):  # Their offsets must stay right.
            return [as_literal(text.translate(ON_ONE_LINE)) for text in values]
        return super()._cells(name, values)


def _sentence_numbers(documents: list[int], sentences: list[int], count: int) -> list[int]:
    """Number the sentences of a batch's tokens, going on from `count`."""
    numbers, last_document, last_sentence = [], -1, -1
    for index in range(len(documents)):
        document, sentence = documents[index], sentences[index]
        count += document != last_document or sentence != last_sentence
        last_document, last_sentence = document, sentence
        numbers.append(count)
    return numbers
