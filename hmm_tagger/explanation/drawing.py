"""A trellis as SVG: a column for each step, a box for each candidate, and the paths between."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from hmm_tagger.display import svg
from hmm_tagger.display.svg import ACCENT, BOLD, CHARACTER_WIDTH, shortened, text_at
from hmm_tagger.display.tables import width_of
from hmm_tagger.explanation.sections import Candidate, Section, Step
from hmm_tagger.explanation.tables import figures_of, percent, visible
from hmm_tagger.explanation.verdicts import disputed

RIVAL, FAINT, MUTED = "#c25e00", "#b8c2cc", "#616e7c"
PATH_STYLES = (
    f'stroke="{ACCENT}" stroke-width="3"',
    f'stroke="{RIVAL}" stroke-width="2" stroke-dasharray="5 3"',
)
BOX_HEIGHT, ROW_HEIGHT, LEAST_BOX_WIDTH, COLUMN_GAP = 36, 48, 52, 36
MARGIN, HEADER_HEIGHT, LEGEND_HEIGHT, LEGEND_LINE = 16, 52, 28, 28
STEPS_IN_VIEW = 9


def trellises(sections: Sequence[Section]) -> str:
    """Draw the trellis of each section that has one, each under the one before."""
    description = " ".join(["A trellis.", *(section.verdict for section in sections)])
    return svg.drawing(description, [Picture(x).panel() for x in sections if x.steps])


def around_dispute(section: Section) -> Section:
    """Return as many steps of `section` as fit a page, around the first that is in dispute."""
    centre = next(iter(disputed(section.paths)), 0)
    first = max(min(centre - STEPS_IN_VIEW // 2, len(section.steps) - STEPS_IN_VIEW), 0)
    view = slice(first, first + STEPS_IN_VIEW)
    paths = [path._replace(labels=path.labels[view]) for path in section.paths]
    return section._replace(steps=section.steps[view], paths=paths)


class Picture:
    """One trellis. A box has its step's `lefts[t]` and `widths[t]`, and `middles[t, label]`."""

    def __init__(self, section: Section) -> None:
        self.steps, self.paths = section.steps, section.paths
        self.is_weighted = section.is_weighted
        self.widths = list(map(_box_width, self.steps))
        self.lefts = list(accumulate((x + COLUMN_GAP for x in self.widths), initial=MARGIN))
        rows = max(len(step.candidates) for step in self.steps)
        top = MARGIN + HEADER_HEIGHT
        self.middles = {
            (t, x.label): top + ROW_HEIGHT * (row + (rows - len(step.candidates)) / 2 + 0.4)
            for t, step in enumerate(self.steps)
            for row, x in enumerate(step.candidates)
        }
        self.height = top + ROW_HEIGHT * rows + LEGEND_HEIGHT
        self.keys = [f"{path.name}, {percent(path.probability)}" for path in self.paths]
        key_widths = (LEGEND_LINE + CHARACTER_WIDTH * (len(key) + 1) for key in self.keys)
        self.key_lefts = list(accumulate(key_widths, initial=MARGIN))
        self.width = max(self.lefts[-1] - COLUMN_GAP + MARGIN, self.key_lefts[-1])

    def panel(self) -> svg.Panel:
        columns = (part for t in range(len(self.steps)) for part in self._column(t))
        markup = "".join([*self._edges(), *columns, *self._legend()])
        return svg.Panel(self.width, self.height, markup)

    def _edges(self) -> Iterator[str]:
        """Draw ψ faintly, then the rival, and the best path on top."""
        for t, step in enumerate(self.steps):
            for x in step.candidates:
                yield self._edge(t, x.psi, x.label, f'stroke="{FAINT}"')
        for path, style in reversed(list(zip(self.paths, PATH_STYLES, strict=False))):
            for t, (before, label) in enumerate(pairwise(path.labels), 1):
                yield self._edge(t, before, label, style)

    def _edge(self, t: int, before: str | None, label: str, style: str) -> str:
        if before is None or not {(t - 1, before), (t, label)} <= self.middles.keys():
            return ""
        start = f"{self.lefts[t] - COLUMN_GAP} {self.middles[t - 1, before]:.1f}"
        return f'<path d="M{start}L{self.lefts[t]} {self.middles[t, label]:.1f}" {style}/>'

    def _column(self, t: int) -> Iterator[str]:
        step, centre = self.steps[t], self.lefts[t] + self.widths[t] / 2
        title = text_at(centre, MARGIN + 10, _title(step), f'font-size="15" {BOLD}')
        yield svg.with_tip(step.text, title)
        yield text_at(centre, MARGIN + 30, step.source, f'font-size="10" fill="{MUTED}"')
        for candidate in step.candidates:
            yield self._box(t, candidate, centre)

    def _box(self, t: int, candidate: Candidate, centre: float) -> str:
        """Draw a candidate's box, which is darker the likelier it is."""
        label, y = candidate.label, self.middles[t, candidate.label]
        pairs = zip(self.paths, PATH_STYLES, strict=False)
        outline = next((x for path, x in pairs if path.labels[t] == label), f'stroke="{FAINT}"')
        figures = figures_of(candidate, self.is_weighted).items()
        tip = "\n".join([label, *(f"{name} {value}" for name, value in figures if value)])
        corner = f'x="{self.lefts[t]}" y="{y - BOX_HEIGHT / 2:.1f}"'
        size = f'width="{self.widths[t]}" height="{BOX_HEIGHT}" rx="6"'
        fill = f'fill="{ACCENT}" fill-opacity="{0.3 * candidate.posterior:.2f}"'
        name = text_at(centre, y - 7, shortened(label), BOLD)
        chance = text_at(centre, y + 8, percent(candidate.posterior), 'font-size="10"')
        return svg.with_tip(tip, f"<rect {corner} {size} {fill} {outline}/>", name, chance)

    def _legend(self) -> Iterator[str]:
        y = self.height - LEGEND_HEIGHT / 2 - 4
        for x, key, style in zip(self.key_lefts, self.keys, PATH_STYLES, strict=False):
            yield f'<path d="M{x} {y}h{LEGEND_LINE - 6}" {style}/>'
            yield text_at(x + LEGEND_LINE, y, key, anchor="start")


def _title(step: Step) -> str:
    return shortened(visible(step.text))


def _box_width(step: Step) -> int:
    """Return a width that holds each label, and keeps the step's text clear of the next."""
    label = svg.label_width(candidate.label for candidate in step.candidates)
    text = (CHARACTER_WIDTH + 2) * width_of(_title(step)) - MARGIN
    return max(LEAST_BOX_WIDTH, label + MARGIN, text)
