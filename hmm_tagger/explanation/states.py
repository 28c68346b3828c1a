"""Explains a textbook HMM's best path."""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np

from hmm_tagger.explanation.checks import check_length, expected_labels
from hmm_tagger.explanation.result import Explanation
from hmm_tagger.explanation.sections import Candidate, Path, Section, Step
from hmm_tagger.explanation.verdicts import AS_EXPECTED, reasons, verdict
from hmm_tagger.hmm.dense import inference
from hmm_tagger.hmm.dense.alphabet import Alphabet
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import Parameters

CANDIDATES_SHOWN = 8  # the likeliest at each step, besides those of the two paths


class DenseTrellis:
    """The tables of a sequence that is short enough to show. Here a path is a list of states' ids.

    A symbol that the model lacks keeps its own name, and has the unknown symbol as its source.
    """

    def __init__(
        self, model: Parameters, states: Sequence[Any], symbols: Alphabet, observations: Any
    ) -> None:
        given = symbols.listed(observations)
        check_length(len(given), "steps")
        ids = symbols.encode(given)
        self.names, self.sources = symbols.decode(ids), [""] * len(ids)
        for t, name in enumerate(self.names):
            if name == symbols.unknown:
                self.names[t], self.sources[t] = str(given[t]), name
        self.model, self.states, self.labels = model, states, list(map(str, states))
        self.sequence = sequence = Batch.of(ids, [len(ids)])
        self.log_delta, self.psi = inference.viterbi_tables(model, sequence)
        self.gamma = inference.posteriors(model, sequence)
        self.log_likelihood = float(inference.log_likelihoods(model, sequence)[0])
        self.best = self._way_to(len(ids) - 1, int(self.log_delta[-1].argmax())) if len(ids) else []

    def explanation(self, expected: Any) -> Explanation:
        """Do the work of `HMM.explain`, which describes the argument."""
        texts = list(map(str, self.names))
        labels = expected_labels(expected, texts, self.states)
        wanted = {t: self.states.index(x) for t, x in enumerate(labels) if x is not None}
        sections = [self._section(texts, wanted)] if texts else []
        best = [self.states[state] for state in self.best]
        return Explanation(" ".join(texts), self.names, best, [], sections)

    def _section(self, texts: list[str], wanted: dict[int, int]) -> Section:
        is_met = all(self.best[t] == state for t, state in wanted.items())
        ways = {"best": self.best}
        if not is_met:
            ways["expected"] = self._with(wanted)
        elif runner_up := self._runner_up(self.best):
            ways["runner-up"] = runner_up
        steps = [
            Step(texts[t], self.sources[t], self._candidates(t, on_paths))
            for t, on_paths in enumerate(zip(*ways.values(), strict=True))
        ]
        paths = list(map(self._priced, ways, ways.values()))
        line = (AS_EXPECTED if wanted and is_met else "") + verdict(steps, paths)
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

    def _with(self, wanted: dict[int, int]) -> list[int]:
        """Find the best path with these states, by letting no other emit at their steps."""
        emissions = self.model.emissions[:, self.sequence.symbols]
        for t, state in wanted.items():
            emissions[np.arange(len(self.states)) != state, t] = 0
        barred = Parameters(self.model.start, self.model.transitions, emissions)
        steps = Batch.of(np.arange(len(self.best)), [len(self.best)])
        try:
            return inference.best_paths(barred, steps)[1].tolist()
        except inference.ImpossibleSequenceError:
            return [wanted.get(t, state) for t, state in enumerate(self.best)]

    def _priced(self, name: str, way: list[int]) -> Path:
        moves = map(self._move, range(len(way)), [-1, *way], way)
        transitions, emissions = map(list, zip(*moves, strict=True))
        path = Path(name, [self.labels[state] for state in way], transitions, emissions)
        return path.weighed(self.log_likelihood)

    def _move(self, t: int, before: int, state: int) -> tuple[float, float]:
        tables = self.model.log_tables
        transition = tables.outgoing[before, state] if t else tables.start[0, state]
        return _cost(transition), _cost(tables.emitted[self.sequence.symbols[t], state])

    def _candidates(self, t: int, on_paths: Sequence[int]) -> list[Candidate]:
        likeliest = np.argsort(-self.gamma[t], kind="stable")[:CANDIDATES_SHOWN].tolist()
        return [self._candidate(t, state) for state in sorted({*likeliest, *on_paths})]

    def _candidate(self, t: int, state: int) -> Candidate:
        before, delta = int(self.psi[t, state]), _cost(self.log_delta[t, state])
        psi = self.labels[before] if t and delta < inf else None
        posterior = min(float(self.gamma[t, state]), 1.0)
        return Candidate(self.labels[state], posterior, *self._move(t, before, state), delta, psi)


def _cost(log_probability: float) -> float:
    return 0.0 - float(log_probability)  # Negating would give -0.0 for what is certain.
