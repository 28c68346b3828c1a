"""The tables of a section, apart from how they are drawn."""

from decimal import Decimal
from itertools import zip_longest
from math import exp, inf

from hmm_tagger.display.tables import Table
from hmm_tagger.explanation.sections import Path, Section

LARGEST_FLOAT_COST = 700  # the probability of anything dearer is too small for a float
LEAST_SHOWN = 0.0005
FIGURES = ("transition", "emission", "δ", "ψ", "posterior")
STEP_HEADINGS = {"words": "character", "states": "symbol"}


def section_tables(section: Section) -> list[Table]:
    """The trellis, and then the paths side by side."""
    if not section.steps:
        return []
    has_costs = section.steps[0].candidates[0].delta_cost is not None
    return [(_trellis if has_costs else _states)(section), _comparison(section, has_costs)]


def probability_of(cost: float | None) -> str:
    if cost is None or cost == inf:
        return "" if cost is None else "0"
    return f"{exp(-cost) if cost < LARGEST_FLOAT_COST else Decimal(-cost).exp():.4g}"


def percent(probability: float) -> str:
    return "<0.1%" if 0 < probability < LEAST_SHOWN else f"{probability:.1%}"


def visible(text: str) -> str:
    return text if text.strip() else repr(text)


def _trellis(section: Section) -> Table:
    """A row for each candidate, the likeliest first. A star marks the best path."""
    width = 1 + any(step.source for step in section.steps)
    rows = []
    for step, chosen in zip(section.steps, section.paths[0].labels, strict=True):
        about = [visible(step.text), step.source][:width]
        for x in sorted(step.candidates, key=lambda candidate: -candidate.posterior):
            label = x.label + " *" * (x.label == chosen)
            figures = map(probability_of, (x.transition_cost, x.emission_cost, x.delta_cost))
            rows.append([*about, label, *figures, x.psi or "", percent(x.posterior)])
            about = [""] * width
    headings = [*[_heading(section), "from"][:width], "candidate", *FIGURES]
    return Table(headings, rows, text_columns=width + 1)


def _states(section: Section) -> Table:
    """A row for each step, where all have the same candidates."""
    rows = [
        [visible(step.text), chosen, *(percent(x.posterior) for x in step.candidates)]
        for step, chosen in zip(section.steps, section.paths[0].labels, strict=True)
    ]
    labels = [candidate.label for candidate in section.steps[0].candidates]
    return Table([_heading(section), "state", *labels], rows, text_columns=2)


def _comparison(section: Section, has_emissions: bool) -> Table:
    """Costs in nats, with how much more the second path has paid at each step."""
    texts = [visible(step.text) for step in section.steps]
    texts += ["(end)"] * any(len(path.transition_costs) > len(texts) for path in section.paths)
    headings, columns = ["cost in nats"], [texts]
    totals, chances = ["total"], ["probability"]
    for path in section.paths:
        parts = {"transition": path.transition_costs, "emission": path.emission_costs}
        shown = parts if has_emissions else {"cost": path.transition_costs}
        headings += [path.name, *shown]
        columns += [path.labels, *([*map(_cost, costs)] for costs in shown.values())]
        totals += [_cost(path.cost)] + [""] * len(shown)
        chances += [percent(path.probability)] + [""] * len(shown)
    if len(section.paths) == 2 and all(path.cost < inf for path in section.paths):
        best, rival = section.paths
        gaps = [b - a for a, b in zip(_step_costs(best), _step_costs(rival), strict=True)]
        headings.append("difference")
        columns.append([f"{gap:+.2f}" if gap else "" for gap in gaps])
        totals.append(f"{rival.cost - best.cost:+.2f}")
        chances.append("")
    return Table(headings, [*map(list, zip_longest(*columns, fillvalue="")), totals, chances])


def _step_costs(path: Path) -> list[float]:
    return [a + b for a, b in zip_longest(path.transition_costs, path.emission_costs, fillvalue=0)]


def _cost(cost: float) -> str:
    return "∞" if cost == inf else f"{cost:.2f}"


def _heading(section: Section) -> str:
    return STEP_HEADINGS.get(section.name, "word")
