"""Heat maps and learning curves as SVG, drawn without a plotting library."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hmm_tagger.display import pages, svg
from hmm_tagger.display.svg import ACCENT, BOLD, GRID, INK, Panel, shortened, text_at

MAX_HEAT_MAP_TAGS = 50  # on each axis
CELL_WIDTH, CELL_HEIGHT, AXIS_TITLE = 38, 24, 36
PLOT_WIDTH, PLOT_HEIGHT = 620, 220
PLOT_LEFT, PLOT_TOP, PLOT_BOTTOM, PLOT_RIGHT = 96, 36, 52, 24


class Plot(NamedTuple):
    title: str
    caption: str
    svg: str

    def page(self) -> str:
        return pages.page(self.title, [pages.figure(self.caption, self.svg)])


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    values: Sequence[Sequence[float]],
    *,
    axes: tuple[str, str],
    label: Callable[[float], str],
) -> str:
    """Draw a grid shaded by each value's share of its row. `axes` names rows and columns."""
    left, top = AXIS_TITLE + svg.label_width(rows), AXIS_TITLE + svg.label_width(columns)
    width, height = CELL_WIDTH * len(columns), CELL_HEIGHT * len(rows)
    parts = [
        text_at(14, top + height / 2, axes[0], BOLD, turned=True),
        text_at(left + width / 2, 14, axes[1], BOLD),
    ]
    for index, column in enumerate(columns):
        x = left + CELL_WIDTH * (index + 0.5)
        parts.append(text_at(x, top - 6, shortened(column), anchor="start", turned=True))
    for index, (row, cells) in enumerate(zip(rows, values, strict=True)):
        y = top + CELL_HEIGHT * index
        parts.append(text_at(left - 6, y + CELL_HEIGHT / 2, shortened(row), anchor="end"))
        total = sum(cells) or 1
        for offset, (column, value) in enumerate(zip(columns, cells, strict=True)):
            cell = _cell(left + CELL_WIDTH * offset, y, value / total, label(value))
            parts.append(svg.with_tip(f"{row} → {column}: {value / total:.2%} of the row", cell))
    panel = Panel(left + width + 8, top + height + 8, "".join(parts))
    return svg.drawing(f"{axes[0]} against {axes[1]}", [panel])


def _cell(x: float, y: float, share: float, label: str) -> str:
    shade = math.sqrt(share)  # The root lets rare events show.
    box = f'x="{x}" y="{y}" width="{CELL_WIDTH}" height="{CELL_HEIGHT}"'
    style = f'font-size="10" fill="{"#fff" if shade > 0.7 else INK}"'
    text = text_at(x + CELL_WIDTH / 2, y + CELL_HEIGHT / 2, label, style) if label else ""
    return f'<rect {box} fill="{ACCENT}" fill-opacity="{shade:.2f}" stroke="{GRID}"/>{text}'


def learning_curve(
    history: Sequence[tuple[int, float, float | None]], kept: int, caption: str
) -> Plot:
    """Plot each iteration's log-likelihood and any held-out score, and ring the one `kept`."""
    x_ticks = _ticks([number for number, _, _ in history], smallest_step=1)
    likelihoods = {number: value for number, value, _ in history if math.isfinite(value)}
    panels = [_line_chart("Log-likelihood of the raw text", x_ticks, likelihoods, kept)]
    if scores := {number: 100 * score for number, _, score in history if score is not None}:
        panels.append(_line_chart("Score on held-out text (%)", x_ticks, scores, kept))
    return Plot("Baum-Welch learning curve", caption, svg.drawing("Learning curve", panels))


def _line_chart(title: str, x_ticks: list[float], points: dict[int, float], kept: int) -> Panel:
    y_ticks = _ticks(list(points.values()) or [0.0], smallest_step=0.01)

    def x(step: float) -> float:
        return PLOT_LEFT + PLOT_WIDTH * (step - x_ticks[0]) / (x_ticks[-1] - x_ticks[0])

    def y(value: float) -> float:
        return PLOT_TOP + PLOT_HEIGHT * (y_ticks[-1] - value) / (y_ticks[-1] - y_ticks[0])

    bottom = PLOT_TOP + PLOT_HEIGHT
    parts = [
        text_at(PLOT_LEFT, 16, title, f'{BOLD} font-size="14"', anchor="start"),
        text_at(PLOT_LEFT + PLOT_WIDTH / 2, bottom + 36, "iteration"),
        *(text_at(x(tick), bottom + 16, f"{tick:.0f}") for tick in x_ticks),
    ]
    for tick in y_ticks:
        parts.append(f'<path d="M{PLOT_LEFT} {y(tick):.1f}h{PLOT_WIDTH}" stroke="{GRID}"/>')
        parts.append(text_at(PLOT_LEFT - 10, y(tick), f"{round(tick, 2):,.12g}", anchor="end"))
    path = " ".join(f"{x(step):.1f},{y(value):.1f}" for step, value in points.items())
    parts.append(f'<polyline points="{path}" fill="none" stroke="{ACCENT}" stroke-width="2"/>')
    for step, value in points.items():
        centre = f'cx="{x(step):.1f}" cy="{y(value):.1f}"'
        dot = f'<circle {centre} r="2.5" fill="{ACCENT}"/>'
        parts.append(svg.with_tip(f"iteration {step}: {value:,.2f}", dot))
        if step == kept:
            parts.append(f'<circle {centre} r="7" fill="none" stroke="{INK}"/>')
            parts.append(text_at(x(step), y(value) - 16, "kept"))
    return Panel(PLOT_LEFT + PLOT_WIDTH + PLOT_RIGHT, bottom + PLOT_BOTTOM, "".join(parts))


def _ticks(values: Sequence[float], smallest_step: float) -> list[float]:
    """Return round numbers that span the values in about five steps."""
    low, high = min(values), max(values)
    rough = max((high - low) / 5, smallest_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * tick for tick in range(first, max(first + 1, math.ceil(high / step)) + 1)]
