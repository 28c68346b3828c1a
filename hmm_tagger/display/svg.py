"""Builds the pieces of SVG that every drawing is made of."""

from collections.abc import Iterable

from hmm_tagger.display.pages import escape

INK, GRID, ACCENT = "#1f2933", "#e1e5ea", "#1d5fa8"
CHARACTER_WIDTH = 8  # generous, at the drawings' font size
MAX_LABEL = 14


def drawing(width: float, height: float, description: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(description)}" '
        f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )


def text_at(
    x: float, y: float, text: str, style: str = "", *, anchor: str = "middle", turned: bool = False
) -> str:
    turn = " rotate(-90)" if turned else ""
    position = f'transform="translate({x:.1f} {y:.1f}){turn}" dy=".35em" text-anchor="{anchor}"'
    return f"<text {position} {style}>{escape(text)}</text>"


def shortened(label: str) -> str:
    return label if len(label) <= MAX_LABEL else label[: MAX_LABEL - 1] + "…"
