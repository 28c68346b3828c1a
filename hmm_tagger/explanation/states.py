"""Explains a textbook HMM's best path."""

from collections.abc import Sequence
from math import exp, inf
from typing import Any, NamedTuple, Self

import numpy as np

from hmm_tagger.explanation.expected import expected_labels
from hmm_tagger.explanation.result import Explanation
from hmm_tagger.explanation.sections import (
    BEST,
    EXPECTED,
    RUNNER_UP,
    Candidate,
    Path,
    Section,
    Step,
    check_length,
)
from hmm_tagger.explanation.verdicts import AS_EXPECTED, reasons, verdict
from hmm_tagger.hmm.dense import inference
from hmm_tagger.hmm.dense.alphabet import Alphabet
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import Parameters

CANDIDATES_SHOWN = 8  # the likeliest at each step, besides those of the two paths


class Shown(NamedTuple):
    """A sequence that is short enough to show, with each symbol's name and where it came from."""

    batch: Batch
    names: list[Any]
    sources: list[str]

    @classmethod
    def of(cls, observations: Any, symbols: Alphabet) -> Self:
        given = symbols.listed(observations)
        check_length(len(given), "steps")
        ids = symbols.encode(given)
        names, sources = symbols.decode(ids), [""] * len(ids)
        for t, name in enumerate(names):
            if name == symbols.unknown:
                names[t], sources[t] = str(given[t]), name
        return cls(Batch.of(ids, [len(ids)]), names, sources)


def explain(
    model: Parameters, states: Sequence[Any], sequence: Shown, expected: Any
) -> Explanation:
    """Do the work of `HMM.explain`, which describes the arguments."""
    texts = list(map(str, sequence.names))
    wanted = [x if x is None else states.index(x) for x in expected_labels(expected, texts, states)]
    if not texts:
        return Explanation("", [], [], [], [])
    trellis = DenseTrellis(model, sequence.batch, list(map(str, states)))
    section = trellis.section(texts, sequence.sources, wanted)
    path = [states[state] for state in trellis.best]
    return Explanation(" ".join(texts), sequence.names, path, [], [section])


class DenseTrellis:
    """The tables of one sequence that is not empty. Here a path is a list of states' ids."""

    def __init__(self, model: Parameters, sequence: Batch, states: Sequence[str]) -> None:
        self.model = model
        self.sequence = sequence
        self.states = states
        self.log_delta, self.psi = inference.viterbi_tables(model, sequence)
        self.gamma = inference.posteriors(model, sequence)
        self.log_likelihood = float(inference.log_likelihoods(model, sequence)[0])
        self.best = self._way_to(len(self.gamma) - 1, int(self.log_delta[-1].argmax()))

    def section(
        self, texts: Sequence[str], sources: Sequence[str], expected: Sequence[int | None]
    ) -> Section:
        best = self.best
        is_met = all(state in (None, found) for state, found in zip(expected, best, strict=True))
        ways = {BEST: best}
        if not is_met:
            ways[EXPECTED] = self._with(expected, best)
        elif runner_up := self._runner_up(best):
            ways[RUNNER_UP] = runner_up
        steps = [
            Step(texts[t], sources[t], self._candidates(t, on_paths))
            for t, on_paths in enumerate(zip(*ways.values(), strict=True))
        ]
        paths = list(map(self._priced, ways, ways.values()))
        is_right = is_met and any(state is not None for state in expected)
        line = AS_EXPECTED * is_right + verdict(steps, paths)
        return Section("states", steps, paths, line, [], reasons(steps, paths, "symbol"))

    def _way_to(self, t: int, state: int) -> list[int]:
        way = [state]
        for row in self.psi[t:0:-1]:
            way.append(int(row[way[-1]]))
        return way[::-1]

    def _runner_up(self, best: list[int]) -> list[int] | None:
        """Find the second best path: the best way to another state, and then the best path."""
        steps = np.arange(len(best))
        scores = self.log_delta.copy()
        scores[:-1] += self.model.log_tables.incoming[best[1:], : len(self.states)]
        losses = scores[steps, best][:, None] - scores
        losses[steps, best] = inf
        t, state = divmod(int(losses.argmin()), len(self.states))
        return self._way_to(t, state) + best[t + 1 :] if losses[t, state] < inf else None

    def _with(self, expected: Sequence[int | None], best: list[int]) -> list[int]:
        """Find the best path with these states, by letting no other emit at those steps."""
        emissions = self.model.emissions[:, self.sequence.symbols]
        for t, state in enumerate(expected):
            if state is not None:
                emissions[np.arange(len(self.states)) != state, t] = 0
        barred = Parameters(self.model.start, self.model.transitions, emissions)
        try:
            _, path = inference.best_paths(barred, Batch.of(np.arange(len(best)), [len(best)]))
        except inference.ImpossibleSequenceError:
            return [found if x is None else x for x, found in zip(expected, best, strict=True)]
        return path.tolist()

    def _priced(self, name: str, way: list[int]) -> Path:
        moves = map(self._move, range(len(way)), [-1, *way], way)
        transitions, emissions = map(list, zip(*moves, strict=True))
        cost = sum(transitions) + sum(emissions)
        probability = min(exp(-cost - self.log_likelihood), 1.0)
        return Path(name, [self.states[x] for x in way], transitions, emissions, cost, probability)

    def _move(self, t: int, before: int, state: int) -> tuple[float, float]:
        tables = self.model.log_tables
        transition = tables.outgoing[before, state] if t else tables.start[0, state]
        return _cost(transition), _cost(tables.emitted[self.sequence.symbols[t], state])

    def _candidates(self, t: int, on_paths: Sequence[int]) -> list[Candidate]:
        likeliest = np.argsort(-self.gamma[t], kind="stable")[:CANDIDATES_SHOWN].tolist()
        return [self._candidate(t, state) for state in sorted({*likeliest, *on_paths})]

    def _candidate(self, t: int, state: int) -> Candidate:
        before, delta = int(self.psi[t, state]), _cost(self.log_delta[t, state])
        psi = self.states[before] if t and delta < inf else None
        posterior = min(float(self.gamma[t, state]), 1.0)
        return Candidate(self.states[state], posterior, *self._move(t, before, state), delta, psi)


def _cost(log_probability: float) -> float:
    return 0.0 - float(log_probability)  # negating would give -0.0 for what is certain
