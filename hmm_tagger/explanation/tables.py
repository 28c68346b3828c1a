"""Lays a section's figures out as tables, which a terminal and a page can both show."""

from decimal import Decimal
from itertools import zip_longest
from math import exp, inf

from hmm_tagger.display.tables import Table
from hmm_tagger.explanation.sections import Candidate, Path, Section

LARGEST_FLOAT_COST = 700  # The probability of anything dearer is too small for a float.
LEAST_SHOWN = 0.0005
PROBABILITIES = (
    "A star marks the best path. Transition: the chance of this {label} after what came before. "
    "Emission: the chance of the {unit}, given the {label}. δ: their product along the best way "
    "here. ψ: the {label} before on that way. Posterior: the chance of the {label}, given all the "
    "{unit}s."
)
ROUNDED = " The model stores rounded costs, so chances add up to 1 only roughly."
WEIGHTS = (
    "A star marks the best path. The costs come from fitted weights and are not probabilities: "
    "lower is better. They are for the move to the label, for the word's cues, and for the best "
    "way here. Posterior: the chance of the label, given all the words."
)
CUTS = (
    "The chance of each state, given the whole text. The segmenter judges each character together "
    "with the two before it and their cuts."
)
COMPARISON = "The paths side by side. The lowest total cost wins."
NATS = " A cost is minus the log of a chance."


def section_tables(section: Section) -> list[Table]:
    """Return the table of a section's trellis, and that of its paths side by side."""
    if not section.steps:
        return []
    if section.name == "words":
        return [_cut_states(section), _comparison(section, ["cost"])]
    names = ["move", "cues"] if section.is_weighted else ["transition", "emission"]
    return [_trellis(section), _comparison(section, names)]


def figures_of(candidate: Candidate, is_weighted: bool) -> dict[str, str]:
    """Return a candidate's figures as they are shown, by their headings."""
    costs = candidate.transition_cost, candidate.emission_cost, candidate.delta_cost
    names = ["transition", "emission", "δ", "ψ"]
    if is_weighted:
        names = ["move cost", "cue cost", "cost so far", "label before"]
    cells = [*map(_cost if is_weighted else probability_of, costs), candidate.psi or ""]
    return dict(zip(names, cells, strict=True)) | {"posterior": percent(candidate.posterior)}


def count_of(count: float) -> str:
    """Spell a training count, which weights and raw text can make fractional."""
    return f"{count:,.0f}" if count >= 10 else f"{count:.2g}"


def probability_of(cost: float | None) -> str:
    """Spell the probability that a cost stands for, however small it is."""
    if cost is None or cost == inf:
        return "" if cost is None else "0"
    return f"{exp(-cost) if cost < LARGEST_FLOAT_COST else Decimal(-cost).exp():.4g}"


def percent(probability: float) -> str:
    return "<0.1%" if 0 < probability < LEAST_SHOWN else f"{probability:.1%}"


def visible(text: str) -> str:
    return text if text.strip() else repr(text)


def _trellis(section: Section) -> Table:
    """Give each candidate a row, the likeliest first. A star marks the best path."""
    width = 1 + any(step.source for step in section.steps)
    has_counts = any(step.candidates[0].seen is not None for step in section.steps)
    rows = []
    for step, chosen in zip(section.steps, section.paths[0].labels, strict=True):
        about = [visible(step.text), step.source][:width]
        for x in sorted(step.candidates, key=lambda candidate: -candidate.posterior):
            label = x.label + " *" * (x.label == chosen)
            seen = ["" if x.seen is None else count_of(x.seen)] * has_counts
            figures = figures_of(x, section.is_weighted)
            rows.append([*about, label, *seen, *figures.values()])
            about = [""] * width
    unit = "symbol" if section.name == "states" else "word"
    headings = [*[unit, "from"][:width], "candidate", *["times seen"] * has_counts, *figures]
    caption = PROBABILITIES.format(unit=unit, label=section.name.removesuffix("s"))
    caption += ROUNDED * (section.name == "tags")
    return Table(headings, rows, width + 1, WEIGHTS if section.is_weighted else caption)


def _cut_states(section: Section) -> Table:
    """Give each step a row, since all of a segmenter's steps have the same candidates."""
    rows = [
        [visible(step.text), chosen, *(percent(x.posterior) for x in step.candidates)]
        for step, chosen in zip(section.steps, section.paths[0].labels, strict=True)
    ]
    labels = [candidate.label for candidate in section.steps[0].candidates]
    return Table(["character", "state", *labels], rows, 2, CUTS)


def _comparison(section: Section, names: list[str]) -> Table:
    """Show both paths' costs under these `names`, and what more the second pays at each step."""
    texts = [visible(step.text) for step in section.steps]
    texts += ["(end)"] * any(len(path.transition_costs) > len(texts) for path in section.paths)
    headings, columns = ["cost in nats"], [texts]
    totals, chances = ["total"], ["probability"]
    for path in section.paths:
        parts = path.transition_costs, path.emission_costs
        shown = dict(zip(names, parts, strict=False))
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
    rows = [*map(list, zip_longest(*columns, fillvalue="")), totals, chances]
    return Table(headings, rows, caption=COMPARISON + NATS * (not section.is_weighted))


def _step_costs(path: Path) -> list[float]:
    return [a + b for a, b in zip_longest(path.transition_costs, path.emission_costs, fillvalue=0)]


def _cost(cost: float | None) -> str:
    return "" if cost is None else "∞" if cost == inf else f"{cost:.2f}"
