"""What an explanation holds. A *cost* is minus the natural log of a probability, so costs add."""

from collections.abc import Sequence
from math import exp, inf
from typing import NamedTuple


class Candidate(NamedTuple):
    """A state that one step may have. A segmenter's have only their `posterior`.

    The costs are those of one way to it: the best path's if it lies on that, or else the cheapest.

    posterior    γ: its probability, given the whole sentence
    delta_cost   δ: the cost of that way from the start, this transition and emission included
    psi          ψ: the label before it on that way
    seen         for a known word, how often it had this tag in training
    """

    label: str
    posterior: float
    transition_cost: float | None = None
    emission_cost: float | None = None
    delta_cost: float | None = None
    psi: str | None = None
    seen: float | None = None


class Step(NamedTuple):
    """A word, character or symbol. `source` says where its candidates came from."""

    text: str
    source: str
    candidates: list[Candidate]


class Path(NamedTuple):
    """A label for each step. Its `cost` is the sum of the others, or infinite if it is impossible.

    name               "best", "runner-up" or "expected", unless user words changed a cut
    transition_costs   to each step, and then to the sentence's end if the model predicts that
    emission_costs     of each step; a segmenter has none, as its transitions include them
    probability        given the sentence
    """

    name: str
    labels: list[str]
    transition_costs: list[float]
    emission_costs: list[float]
    cost: float = inf
    probability: float = 0.0

    def weighed(self, log_total: float, temperature: float = 1.0) -> "Path":
        """Fill in its cost and probability, given the log of the summed weight of all paths."""
        cost = sum(self.transition_costs) + sum(self.emission_costs)
        return self._replace(cost=cost, probability=min(exp(-cost / temperature - log_total), 1.0))


class Section(NamedTuple):
    """What one stage decided, and why. A stage that works by rule has no steps and no paths.

    paths        the chosen path, and then the expected one or the runner-up, if there is any
    verdict      one line that says where the two paths differ, and which is how much likelier
    notes        sentences on anything else that bore on the result, such as user words
    evidence     sentences on what the model knows of the words in dispute
    advice       sentences that say how to get another result
    glossary     each label that the section shows, with its meaning
    is_weighted  whether the costs come from fitted weights, and so are not probabilities
    """

    name: str
    steps: list[Step]
    paths: list[Path]
    verdict: str
    notes: list[str]
    evidence: Sequence[str] = ()
    advice: Sequence[str] = ()
    glossary: Sequence[tuple[str, str]] = ()
    is_weighted: bool = False
