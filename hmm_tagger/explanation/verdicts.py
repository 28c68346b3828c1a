"""Says in words where two paths differ, and why one of them won."""

from collections.abc import Iterator, Sequence
from math import exp, inf, isclose, log

from hmm_tagger.explanation.sections import Path, Step

AS_EXPECTED = "As expected. "
DIFFERENCES_SHOWN = 3
LEAST_LEAD = 0.05  # A smaller lead, in nats, would be shown as 1.0 times.


def verdict(steps: Sequence[Step], paths: Sequence[Path], temperature: float = 1.0) -> str:
    """Say in a line where the two paths differ, and how much likelier the first is.

    Costs are divided by the model's `temperature`, as they are for its probabilities.
    """
    if len(paths) == 1:
        return "There is no other path."
    best, rival = paths
    pairs = zip(steps, best.labels, rival.labels, strict=True)
    changes = listed([f"{quoted(x.text)} is {a}, not {b}" for x, a, b in pairs if a != b])
    if rival.cost == inf:
        return f"{changes}: {_obstacle(steps, rival)}."
    if isclose(rival.cost, best.cost):
        return f"{changes}, but the two paths tie."
    return f"{changes}: that is {likelier((rival.cost - best.cost) / temperature)}."


def reasons(
    steps: Sequence[Step], paths: Sequence[Path], unit: str, temperature: float = 1.0
) -> list[str]:
    """Split the verdict's odds into two factors: the steps in dispute, and their context.

    `unit` is what a step is called, such as "word".
    """
    if len(paths) == 1 or paths[1].cost == inf:
        return []
    best, rival = paths
    differing = disputed(paths)
    own = sum(rival.emission_costs[at] - best.emission_costs[at] for at in differing)
    context = rival.cost - best.cost - own

    def fit(lead: float) -> str:
        if abs(lead) / temperature < LEAST_LEAD:
            return "both about equally"
        winner = best if lead > 0 else rival
        labels = " ".join(winner.labels[at] for at in differing)
        name = labels if len(differing) <= DIFFERENCES_SHOWN else f"the {winner.name} path"
        return f"{name} {times(abs(lead) / temperature)} as well"

    subject = f"{unit} itself fits" if len(differing) == 1 else f"{unit}s themselves fit"
    _, widest = max(_context_leads(steps, best, rival), key=lambda item: item[0] * context)
    cause = f", above all {widest}" * (abs(context) / temperature >= LEAST_LEAD)
    return [f"The {subject} {fit(own)}.", f"The context fits {fit(context)}{cause}."]


def disputed(paths: Sequence[Path]) -> list[int]:
    """Return the index of each step at which the paths have different labels."""
    columns = zip(*(path.labels for path in paths), strict=True)
    return [at for at, labels in enumerate(columns) if len(set(labels)) > 1]


def listed(items: Sequence[str]) -> str:
    """Join the first few items, and say how many more there are."""
    more = len(items) - DIFFERENCES_SHOWN
    return "; ".join(items[:DIFFERENCES_SHOWN]) + f" (and {more} more)" * (more > 0)


def quoted(text: str) -> str:
    return f"“{text}”"


def times(nats: float) -> str:
    """Spell a lead in nats as a ratio with two digits, such as "4.5 times" or "1,200 times"."""
    if nats > log(1e6):
        return "over a million times"
    ratio = float(f"{exp(nats):.2g}")
    return f"{ratio:,.{int(ratio < 10)}f} times"


def likelier(nats: float) -> str:
    return f"{times(nats)} as likely" if nats >= LEAST_LEAD else "only slightly likelier"


def _context_leads(steps: Sequence[Step], best: Path, rival: Path) -> Iterator[tuple[float, str]]:
    """Yield how much more each move between two steps costs the rival, with the move's name."""
    names = ["the start", *(quoted(step.text) for step in steps), "the end"]
    for at, ours in enumerate(best.transition_costs):
        lead = rival.transition_costs[at] - ours
        # Under one label, a word's emission differs only because of the state before it.
        if at < len(steps) and best.labels[at] == rival.labels[at]:
            lead += rival.emission_costs[at] - best.emission_costs[at]
        yield lead, f"the move from {names[at]} to {names[at + 1]}"


def _obstacle(steps: Sequence[Step], rival: Path) -> str:
    """Say what makes a path impossible."""
    for step, label in zip(steps, rival.labels, strict=True):
        if label not in (candidate.label for candidate in step.candidates):
            text = quoted(step.text)
            return f"{label} is not among the candidates that {text} has from {step.source}"
    if inf in rival.transition_costs:
        at, labels = rival.transition_costs.index(inf), ["the start", *rival.labels, "the end"]
        return f"{labels[at + 1]} cannot follow {labels[at]}"
    at = rival.emission_costs.index(inf)
    return f"{rival.labels[at]} never emits {quoted(steps[at].text)}"
