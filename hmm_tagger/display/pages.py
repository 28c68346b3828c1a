"""Self-contained HTML: no script, and nothing fetched."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

from hmm_tagger.display.tables import Table

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Styles apply only inside the first. The others keep a notebook from reading $…$ as a formula.
CLASSES = "hmm-tagger tex2jax_ignore mathjax_ignore"


def escape(text: object) -> str:
    """Return markup that shows `text` and does nothing else."""
    return html.escape(NOT_IN_XML.sub("\ufffd", str(text)))


def page(title: str, parts: Iterable[str]) -> str:
    """Return a whole HTML document with this title and these pieces of markup."""
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<title>{escape(title)}</title>\n{_style()}\n</head>\n<body class="{CLASSES}">',
            f'<h1 dir="auto">{escape(title)}</h1>',
            *parts,
            "</body>\n</html>\n",
        ]
    )


def fragment(parts: Iterable[str]) -> str:
    """Return markup for a notebook, with styles that leave the rest of it alone."""
    return "\n".join([f'<div class="{CLASSES}">', _style(), *parts, "</div>"])


def figure(caption: str, svg: str) -> str:
    return f'<p>{escape(caption)}</p><div class="chart">{svg}</div>'


def tables_html(tables: Iterable[Table]) -> str:
    return f'<div class="tables">{"".join(map(_table, tables))}</div>'


def _table(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = [' class="label"'] * table.text_columns + [""] * (len(cells) - table.text_columns)
        marked = zip(kinds, map(escape, cells), strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{x}</{tag}>' for kind, x in marked)}</tr>\n"

    caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
    rows = row(table.headings, "th") + "".join(row(cells, "td") for cells in table.rows)
    return f"<table>{caption}{rows}</table>"


def _style() -> str:
    rules = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return f"<style>\n{rules}</style>"
