"""Charts as SVG, drawn without a plotting library."""

import math
from collections.abc import Callable, Sequence

from hmm_tagger.display.pages import escape
from hmm_tagger.display.svg import (
    ACCENT,
    CHARACTER_WIDTH,
    GRID,
    INK,
    MAX_LABEL,
    drawing,
    shortened,
    text_at,
)

CELL_WIDTH, CELL_HEIGHT = 38, 24
PLOT_WIDTH, PLOT_HEIGHT = 620, 220
PLOT_LEFT, PLOT_TOP, PLOT_BOTTOM, PLOT_RIGHT = 96, 36, 52, 24


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    values: Sequence[Sequence[float]],
    *,
    axes: tuple[str, str],
    label: Callable[[float], str],
) -> str:
    """Draw a grid shaded by each value's share of its row. `axes` names rows and columns."""
    left = 36 + CHARACTER_WIDTH * min(MAX_LABEL, max(map(len, rows)))
    top = 36 + CHARACTER_WIDTH * min(MAX_LABEL, max(map(len, columns)))
    width, height = CELL_WIDTH * len(columns), CELL_HEIGHT * len(rows)
    parts = [
        text_at(14, top + height / 2, axes[0], 'font-weight="600"', turned=True),
        text_at(left + width / 2, 14, axes[1], 'font-weight="600"'),
    ]
    for index, column in enumerate(columns):
        x = left + CELL_WIDTH * (index + 0.5)
        parts.append(text_at(x, top - 6, shortened(column), anchor="start", turned=True))
    for index, (row, cells) in enumerate(zip(rows, values, strict=True)):
        y = top + CELL_HEIGHT * index
        parts.append(text_at(left - 6, y + CELL_HEIGHT / 2, shortened(row), anchor="end"))
        total = sum(cells) or 1
        for offset, (column, value) in enumerate(zip(columns, cells, strict=True)):
            tip = f"{row} → {column}: {value / total:.2%} of the row"
            parts.append(_cell(left + CELL_WIDTH * offset, y, value / total, label(value), tip))
    return drawing(left + width + 8, top + height + 8, f"{axes[0]} against {axes[1]}", parts)


def line_charts(
    steps: Sequence[int], series: dict[str, Sequence[float | None]], kept: int | None = None
) -> str:
    """Draw each series by iteration, one above another, with iteration `kept` ringed."""
    height = PLOT_TOP + PLOT_HEIGHT + PLOT_BOTTOM
    parts = [
        f'<g transform="translate(0 {height * index})">{_line_chart(steps, *item, kept)}</g>'
        for index, item in enumerate(series.items())
    ]
    return drawing(
        PLOT_LEFT + PLOT_WIDTH + PLOT_RIGHT, height * len(series), "Learning curve", parts
    )


def _line_chart(
    steps: Sequence[int], title: str, values: Sequence[float | None], kept: int | None
) -> str:
    pairs = zip(steps, values, strict=True)
    points = [(step, value) for step, value in pairs if value is not None and math.isfinite(value)]
    heights = [value for _, value in points] or [0.0]
    x_ticks = _ticks(min(steps), max(steps), smallest_step=1)
    y_ticks = _ticks(min(heights), max(heights), smallest_step=0.01)

    def x(step: float) -> float:
        return PLOT_LEFT + PLOT_WIDTH * (step - x_ticks[0]) / (x_ticks[-1] - x_ticks[0])

    def y(value: float) -> float:
        return PLOT_TOP + PLOT_HEIGHT * (y_ticks[-1] - value) / (y_ticks[-1] - y_ticks[0])

    bottom = PLOT_TOP + PLOT_HEIGHT
    parts = [
        text_at(PLOT_LEFT, 16, title, 'font-weight="600" font-size="14"', anchor="start"),
        text_at(PLOT_LEFT + PLOT_WIDTH / 2, bottom + 36, "iteration"),
        *(text_at(x(tick), bottom + 16, f"{tick:.0f}") for tick in x_ticks),
    ]
    for tick in y_ticks:
        parts.append(f'<path d="M{PLOT_LEFT} {y(tick):.1f}h{PLOT_WIDTH}" stroke="{GRID}"/>')
        parts.append(text_at(PLOT_LEFT - 10, y(tick), f"{round(tick, 2):,.12g}", anchor="end"))
    path = " ".join(f"{x(step):.1f},{y(value):.1f}" for step, value in points)
    parts.append(f'<polyline points="{path}" fill="none" stroke="{ACCENT}" stroke-width="2"/>')
    for step, value in points:
        centre = f'cx="{x(step):.1f}" cy="{y(value):.1f}"'
        tip = f"<title>iteration {step}: {value:,.2f}</title>"
        parts.append(f'<circle {centre} r="2.5" fill="{ACCENT}">{tip}</circle>')
        if step == kept:
            parts.append(f'<circle {centre} r="7" fill="none" stroke="{INK}"/>')
            parts.append(text_at(x(step), y(value) - 16, "kept"))
    return "".join(parts)


def _ticks(low: float, high: float, smallest_step: float) -> list[float]:
    """Return round numbers that span `low` to `high` in about five steps."""
    rough = max((high - low) / 5, smallest_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * tick for tick in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def _cell(x: float, y: float, share: float, label: str, tip: str) -> str:
    shade = math.sqrt(share)  # so that rare events still show
    box = f'x="{x}" y="{y}" width="{CELL_WIDTH}" height="{CELL_HEIGHT}"'
    style = f'font-size="10" fill="{"#fff" if shade > 0.7 else INK}"'
    text = text_at(x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2, label, style) if label else ""
    fill = f'fill="{ACCENT}" fill-opacity="{shade:.2f}" stroke="{GRID}"'
    return f"<g><title>{escape(tip)}</title><rect {box} {fill}/>{text}</g>"
