"""Says in a line where two paths differ."""

from collections.abc import Iterator, Sequence
from math import inf, isclose

from hmm_tagger.explanation.sections import Path, Step

AS_EXPECTED = "As expected. "
DIFFERENCES_SHOWN = 3


def verdict(steps: Sequence[Step], paths: Sequence[Path]) -> str:
    """For the paths of a trellis with transitions and emissions."""
    if len(paths) == 1:
        return "There is no other path."
    best, rival = paths
    pairs = zip(steps, best.labels, rival.labels, strict=True)
    changes = listed([f"{quoted(x.text)} is {a}, not {b}" for x, a, b in pairs if a != b])
    if rival.cost == inf:
        return f"{changes}: {_obstacle(steps, rival)}."
    if isclose(rival.cost, best.cost):
        return f"{changes}, but the two paths tie."
    gap, place = max(_gaps(steps, best, rival), key=lambda item: item[0])
    margin = nats(rival.cost - best.cost)
    return f"{changes}, by {margin}. The widest gap, {gap:.2f}, is in {place}."


def listed(items: Sequence[str]) -> str:
    more = len(items) - DIFFERENCES_SHOWN
    return "; ".join(items[:DIFFERENCES_SHOWN]) + f" (and {more} more)" * (more > 0)


def quoted(text: str) -> str:
    return f"“{text}”"


def nats(cost: float) -> str:
    return f"{cost:.2f} nats"


def _gaps(steps: Sequence[Step], best: Path, rival: Path) -> Iterator[tuple[float, str]]:
    """How much more each emission and transition costs the rival, and which it is."""
    places = ["the start", *(quoted(step.text) for step in steps), "the end"]
    for at, ours in enumerate(best.emission_costs):
        # Under one tag, a word's emission differs only by the state before it.
        after = f" after {places[at]}" * (best.labels[at] == rival.labels[at])
        yield rival.emission_costs[at] - ours, f"the emission of {places[at + 1]}{after}"
    for at, ours in enumerate(best.transition_costs):
        theirs = rival.transition_costs[at]
        yield theirs - ours, f"the transition from {places[at]} to {places[at + 1]}"


def _obstacle(steps: Sequence[Step], rival: Path) -> str:
    """What makes a path impossible."""
    for step, label in zip(steps, rival.labels, strict=True):
        if label not in (candidate.label for candidate in step.candidates):
            text = quoted(step.text)
            return f"{label} is not among the candidates that {text} has from {step.source}"
    if inf in rival.transition_costs:
        at, labels = rival.transition_costs.index(inf), ["the start", *rival.labels, "the end"]
        return f"{labels[at + 1]} cannot follow {labels[at]}"
    at = rival.emission_costs.index(inf)
    return f"{rival.labels[at]} never emits {quoted(steps[at].text)}"
