"""Builds the pieces of SVG that every drawing is made of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hmm_tagger.display.pages import escape
from hmm_tagger.display.tables import width_of

INK, GRID, ACCENT = "#1f2933", "#e1e5ea", "#1d5fa8"
BOLD = 'font-weight="600"'
CHARACTER_WIDTH = 8  # This is generous, at the drawings' font size.
MAX_LABEL = 14


class Panel(NamedTuple):
    """Markup that draws within `width` and `height`, from its own top left corner."""

    width: int
    height: int
    markup: str


def drawing(description: str, panels: Sequence[Panel]) -> str:
    """Return an SVG image with each panel under the one before."""
    width = max((panel.width for panel in panels), default=0)
    groups, height = "", 0
    for panel in panels:
        groups += f'<g transform="translate(0 {height})">{panel.markup}</g>'
        height += panel.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(description)}" '
        f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{groups}</svg>'
    )


def text_at(
    x: float, y: float, text: str, style: str = "", *, anchor: str = "middle", turned: bool = False
) -> str:
    turn = " rotate(-90)" if turned else ""
    position = f'transform="translate({x:.1f} {y:.1f}){turn}" dy=".35em" text-anchor="{anchor}"'
    return f"<text {position} {style}>{escape(text)}</text>"


def with_tip(tip: str, *markup: str) -> str:
    """Group pieces of markup, so that `tip` shows when the pointer rests on any of them."""
    return f"<g><title>{escape(tip)}</title>{''.join(markup)}</g>"


def shortened(label: str) -> str:
    return label if len(label) <= MAX_LABEL else label[: MAX_LABEL - 1] + "…"


def label_width(labels: Iterable[str]) -> int:
    """Return a width that holds any of the labels, once they are shortened."""
    return CHARACTER_WIDTH * max(width_of(shortened(label)) for label in labels)
