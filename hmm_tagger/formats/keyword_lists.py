"""Each document's keywords: on a line, in one more cell of its row, or in a JSON field."""

from hmm_tagger.formats.document_table import DocumentTableWriter
from hmm_tagger.formats.headings import free_name
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.records import record_of
from hmm_tagger.formats.spreadsheets import as_literal, printed
from hmm_tagger.formats.writing import Annotated, Origin, Writer

NAME = "keywords"
SEPARATOR = "; "
WEIGHT_DIGITS = 4


class KeywordLinesWriter(Writer):
    """The keywords between tabs, after the file's name if there are several files."""

    is_independent = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        return "\t".join([origin.file] * self.has_file_names + [x for x, _ in item.keywords]) + "\n"


class KeywordJsonWriter(Writer):
    is_independent = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        value = dict(record_of(item.passage).fields())
        if self.has_file_names:
            value[free_name("file", value)] = origin.file
        value[free_name(NAME, value)] = [
            {"term": term, "weight": _rounded(weight)} for term, weight in item.keywords
        ]
        return to_json(value) + "\n"


class KeywordColumnWriter(DocumentTableWriter):
    """The rows of a table of documents, each with one more cell."""

    added_name = NAME

    def added_cell(self, item: Annotated) -> str:
        return SEPARATOR.join(term for term, _ in item.keywords)


class KeywordRowsWriter(Writer):
    """A row for each keyword, with the file and the line at which its document starts."""

    _lacks_header = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        self.is_independent = True
        place = as_literal(origin.file), item.passage.line
        rows = [(*place, as_literal(term), _rounded(weight)) for term, weight in item.keywords]
        return self.end() + printed(rows, self.delimiter)

    def end(self) -> str:
        """The header, if it is still to be written."""
        is_due, self._lacks_header = self._lacks_header, False
        return printed([("file", "line", "keyword", "weight")] * is_due, self.delimiter)


def _rounded(weight: float) -> float:
    return float(f"{weight:.{WEIGHT_DIGITS}g}")
