"""The plots of a model and of its training."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hmm_tagger.display.pages import figure, page
from hmm_tagger.evaluation.reports.charts import heat_map, line_charts
from hmm_tagger.evaluation.reports.pages import MAX_HEAT_MAP_TAGS

if TYPE_CHECKING:
    from hmm_tagger.tagging.inspection import Overview

START, OTHERS = "(start)", "(others)"


class Step(Protocol):
    """An iteration of Baum-Welch."""

    @property
    def number(self) -> int: ...
    @property
    def log_likelihood(self) -> float: ...
    @property
    def accuracy(self) -> float | None: ...


class Plot(NamedTuple):
    title: str
    caption: str
    svg: str

    def page(self) -> str:
        return page(self.title, [figure(self.caption, self.svg)])


def learning_curve(history: Sequence[Step], kept: int | None = None, caption: str = "") -> Plot:
    """Plot the likelihood at each iteration, and the held-out score where there was one."""
    series: dict[str, Sequence[float | None]] = {
        "Log-likelihood of the raw text": [step.log_likelihood for step in history]
    }
    if any(step.accuracy is not None for step in history):
        series["Score on held-out text (%)"] = [
            None if step.accuracy is None else 100 * step.accuracy for step in history
        ]
    svg = line_charts([step.number for step in history], series, kept)
    return Plot("Baum-Welch learning curve", caption, svg)


def transition_matrix(overview: "Overview") -> Plot:
    """Plot P(next tag | tag). A large tagset shows the tags that are most often entered."""
    tags, transitions = overview.tags, overview.transitions
    inflow = [sum(column) for column in zip(*transitions, strict=True)]
    shown = sorted(sorted(range(len(tags)), key=lambda tag: -inflow[tag])[:MAX_HEAT_MAP_TAGS])
    columns = [*shown, *range(len(tags), len(overview.followers))]
    rows = [[*overview.starts, 0.0], *(transitions[tag] for tag in shown)]
    values = [[row[column] for column in columns] for row in rows]
    names = [overview.followers[column] for column in columns]
    caption = "The probability, in percent, that the tag of the column follows that of the row."
    if len(shown) < len(tags):
        caption += f" Only the {len(shown)} likeliest of {len(tags)} tags are drawn."
        names.append(OTHERS)
        values = [[*row, max(1 - sum(row), 0.0)] for row in values]
    sources = [START, *names[: len(shown)]]
    svg = heat_map(sources, names, values, axes=("from", "to"), label=_percent_label)
    return Plot("Transitions", caption, svg)


def _percent_label(probability: float) -> str:
    return f"{100 * probability:.0f}" if probability > 0.005 else ""
