"""Writing entities or noun phrases: as rows, as lists, or as labels beside the words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from hmm_tagger.document import Token, sentences_of
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.conllu import EMPTY, Sentence
from hmm_tagger.formats.conllu_writer import ConlluWriter
from hmm_tagger.formats.document_table import DocumentRow
from hmm_tagger.formats.headings import free_name
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.prose import unwrapped
from hmm_tagger.formats.records import PLAIN_LINE, Record, object_of, record_of
from hmm_tagger.formats.spreadsheets import as_literal, printed, text_cell
from hmm_tagger.formats.tables import output_delimiter
from hmm_tagger.formats.token_table import TokenRows, TokenTableWriter
from hmm_tagger.formats.word_lines import LinesWriter
from hmm_tagger.formats.writing import CONFIDENCE_DIGITS, Annotated, Origin, Writer, columns_differ

MENTION_COLUMNS = ("mention", "type", "start", "end", "confidence")
LONGEST_REPEATED = 2000  # characters; repeating a longer cell would make the output quadratic
ON_ONE_LINE = str.maketrans("\t\r\n", "   ")  # which keeps the offsets


class Names(NamedTuple):
    """Those of a list in JSON, of a column of labels, and of a note in CoNLL-U's MISC."""

    field: str
    column: str
    note: str


NAMES = {
    "entities": Names("entities", "entity", "NER="),
    "noun_phrases": Names("noun_phrases", "noun_phrase", "Chunk="),
}


class MentionWriter(Writer):
    def __init__(self, names: Names, **settings: Any) -> None:
        super().__init__(**settings)
        self.names = names


class MentionJsonWriter(MentionWriter):
    is_independent = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        value = object_of(item.passage)
        if self.has_file_names:
            value[free_name("file", value)] = origin.file
            value[free_name("line", value)] = item.passage.line
        value[free_name(self.names.field, value)] = [
            x._asdict() | {"confidence": round(x.confidence, CONFIDENCE_DIGITS)}
            for x in item.mentions
        ]
        return to_json(value) + "\n"


class MentionRowsWriter(MentionWriter):
    """A row for each mention: after the cells of a table's row, or before any other text.

    A row or an object that has no mention still gets a row. A plain line does not.
    """

    _given: Sequence[str] | None = None  # the names of the columns that the input fills
    _is_table = False

    def write(self, item: Annotated, origin: Origin) -> str:
        passage, record = item.passage, record_of(item.passage)
        if isinstance(record, DocumentRow):
            if self._given is None:
                self.delimiter = output_delimiter(self.delimiter, record.layout.delimiter)
            if passage.text is None and passage.line != record.layout.header_line:
                return printed([record.cells], self.delimiter)
        rows = self._header(record, origin)
        if passage.text is not None:
            self.is_independent = True  # any header is behind us
            rows += self._rows(item, record, origin)
        return printed(rows, self.delimiter)

    def end(self) -> str:
        is_due = self._given is None
        return printed(self._header(PLAIN_LINE, Origin("")) if is_due else [], self.delimiter)

    def _header(self, record: Record, origin: Origin) -> list[list[Any]]:
        """As a row, the first time."""
        is_table, given = False, ["text", *record.other_columns()]
        if isinstance(record, DocumentRow):
            is_table, given = True, record.layout.names
        elif isinstance(record, Sentence | TokenRows):  # their columns have a cell for each word
            raise columns_differ(origin)
        if self._given is not None:
            if (given, is_table) != (self._given, self._is_table):
                raise columns_differ(origin)
            return []
        self._given, self._is_table = given, is_table
        ours = [free_name(x, given) for x in (*MENTION_COLUMNS, *self._place("file", "line"))]
        return [self._joined(given, ours)]

    def _rows(self, item: Annotated, record: Record, origin: Origin) -> Iterator[list[Any]]:
        if isinstance(record, DocumentRow):
            given = again = record.cells[: len(record.layout.names)]
        else:
            text = _cell(item.passage.text or "")
            given, again = ([text, *x] for x in record.other_cells(2, is_continued=False)[:2])
        again = [cell if len(cell) <= LONGEST_REPEATED else "" for cell in again]
        found: list[Sequence[Any]] = [
            (_cell(x.text), text_cell(x.type), x.start, x.end, _shown(x.confidence))
            for x in item.mentions
        ]
        place = self._place(text_cell(origin.file), str(item.passage.line))
        for cells in found or [("",) * len(MENTION_COLUMNS)] * (record is not PLAIN_LINE):
            yield self._joined(given, [*cells, *place])
            given = again

    def _place(self, file: str, line: str) -> list[str]:
        return [file, line] if self.has_file_names else [line]

    def _joined(self, given: Sequence[str], ours: list[Any]) -> list[Any]:
        return [*given, *ours] if self._is_table else [*ours, *given]


class MarkedSentencesWriter(MentionWriter):
    """Each sentence on a line of its own, with its mentions as [New York](LOC)."""

    is_independent = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        text, lines, mentions = item.passage.text or "", [], list(reversed(item.mentions))
        starts = [sentence[0].start for sentence in sentences_of(item.tokens)[1:]]
        for position, end in pairwise((0, *starts, len(text))):
            pieces: list[str] = []
            while mentions and mentions[-1].start < end:
                mention = mentions.pop()
                pieces += text[position : mention.start], f"[{mention.text}]({mention.type})"
                position = mention.end
            lines.append(unwrapped("".join(pieces) + text[position:end]))
        return "".join(line + "\n" for line in lines if line)


class LabelledLinesWriter(MentionWriter, LinesWriter):
    def passage(self, item: Annotated, origin: Origin) -> str:
        labels = labels_of(item.tokens, item.mentions)
        tokens = [
            Token(x.text, label, x.start, x.end, x.sentence)
            for x, (label, _) in zip(item.tokens, labels, strict=True)
        ]
        return super().passage(item._replace(tokens=tokens), origin)


class LabelledTableWriter(MentionWriter, TokenTableWriter):
    """A row for each token, with its label and the confidence of its mention."""

    def __init__(self, names: Names, **settings: Any) -> None:
        super().__init__(names, **settings | {"has_tags": False})
        self._labelled = names.column, f"{names.column}_confidence"
        self._added[2:2] = self._labelled

    def _columns(self, names: Iterable[str], item: Annotated, origin: Origin) -> list[Any]:
        labels = zip(*labels_of(item.tokens, item.mentions), strict=True)
        ours = dict(zip(self._labelled, labels, strict=True))
        others = super()._columns
        return [ours[x] if x in ours else others([x], item, origin)[0] for x in names]


class LabelledConlluWriter(MentionWriter, ConlluWriter):
    """Labels go in MISC. A sentence that was read gains nothing else."""

    _labels: Iterator[tuple[str, str]]

    def write(self, item: Annotated, origin: Origin) -> str:
        words = [word for token in item.tokens for word in token.words or [token]]
        self._labels = labels_of(words, item.mentions)
        return super().write(item, origin)

    def _retagged(self, sentence: Sentence, tokens: Sequence[Token]) -> str:
        if "MISC" not in sentence.names:
            raise FormatError(
                f"{self._origin.file}: it has no MISC column for the labels. Add one, or write a "
                "table or JSON Lines."
            )
        for cells in sentence.words:
            self._note(cells, sentence.names.index("MISC"))
        return super()._retagged(sentence, ())

    def _new(self, tokens: Sequence[Token], text: str) -> str:
        lines = [line.split("\t") for line in super()._new(tokens, text).split("\n")]
        for cells in lines:
            if cells[0].isdecimal():
                self._note(cells, -1)
        return "\n".join(map("\t".join, lines))

    def _note(self, cells: list[str], misc: int) -> None:
        """Our notes take the place of those from an earlier run."""
        label, confidence = next(self._labels)
        names = self.names.note, self.names.note.replace("=", "Confidence=")
        notes = [x for x in cells[misc].split("|") if x != EMPTY and not x.startswith(names)]
        notes += [name + x for name, x in zip(names, (label, confidence), strict=True) if x]
        cells[misc] = "|".join(notes)


def labels_of(words: Iterable[Token], mentions: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Each word's BIO label and its confidence. A word is in the first mention that it touches."""
    number, previous = 0, -1
    for word in words:
        while number < len(mentions) and mentions[number].end <= word.start:
            number += 1
        if number < len(mentions) and (mention := mentions[number]).start < word.end:
            kind = "_".join(mention.type.split())
            yield f"{'I' if number == previous else 'B'}-{kind}", _shown(mention.confidence)
            previous = number
        else:
            yield "O", ""


def _cell(text: str) -> str:
    return as_literal(text.translate(ON_ONE_LINE))


def _shown(confidence: float) -> str:
    return f"{confidence:.{CONFIDENCE_DIGITS}f}"
