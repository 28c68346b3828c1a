"""Reports for a terminal."""

import unicodedata
from collections.abc import Iterable

from hmm_tagger.evaluation import Evaluation
from hmm_tagger.evaluation.reports.tables import (
    Table,
    mistakes_table,
    per_tag_table,
    summary_tables,
)


def evaluation_text(evaluation: Evaluation, summary: list[Table] | None = None) -> str:
    """The scores, each tag's scores and the commonest mistakes."""
    tables = list(summary or summary_tables(evaluation))
    if evaluation.segmentation:
        tables.append(mistakes_table(evaluation.segmentation.mistakes()))
    if evaluation.tagging:
        tables += [per_tag_table(evaluation.tagging), mistakes_table(evaluation.tagging.mistakes())]
    return tables_text(tables)


def tables_text(tables: Iterable[Table]) -> str:
    """The tables that have rows, with their columns lined up."""
    return "\n".join(_table_text(table) for table in tables if table.rows)


def _table_text(table: Table) -> str:
    rows = [[_printable(cell) for cell in row] for row in [table.headings, *table.rows]]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - _width(cell))
            cells.append(cell + padding if column < table.text_columns else padding + cell)
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)


def _printable(cell: str) -> str:
    """A corpus may hold control characters, which a terminal would obey."""
    return "".join(repr(x)[1:-1] if unicodedata.category(x) == "Cc" else x for x in cell)


def _width(cell: str) -> int:
    """In a terminal's columns: two for a wide character, and none for a mark that sits on one."""
    return sum(
        2 if unicodedata.east_asian_width(x) in ("W", "F") else 1
        for x in cell
        if unicodedata.category(x) not in ("Mn", "Me", "Cf")
    )
