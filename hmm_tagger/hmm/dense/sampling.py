"""Drawing a sequence from a model."""

from bisect import bisect_right

import numpy as np

from hmm_tagger.hmm.dense.parameters import Floats, Ids, Parameters


def sample(model: Parameters, length: int, seed: int | None) -> tuple[Ids, Ids]:
    """Return the states of one run of `length` steps, and the symbols that they emit."""
    state_draws, symbol_draws = np.random.default_rng(seed).random((length, 2)).T
    states, symbols = np.empty((2, length), np.int32)
    rows = [_thresholds(row).data for row in model.transitions]
    row = _thresholds(model.start).data
    for t, draw in enumerate(state_draws.data):
        states[t] = state = bisect_right(row, draw)
        row = rows[state]
    for state in np.unique(states).tolist():
        steps = states == state
        thresholds = _thresholds(model.emissions[state])
        symbols[steps] = thresholds.searchsorted(symbol_draws[steps], side="right")
    return states, symbols


def _thresholds(probabilities: Floats) -> Floats:
    """Return running totals that end at exactly one, so that no draw falls on a zero."""
    totals = probabilities.cumsum()
    return totals / totals[-1]
