"""What Baum-Welch needs of a dense model: an E-step over shards, and a start that it can leave."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np

from hmm_tagger.base.parallel import map_shards
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.inference import expected_counts, log_likelihoods
from hmm_tagger.hmm.dense.parameters import Parameters, normalised

SHARD_STEPS = 1 << 16
SHARD_WORK = 1 << 29  # steps × pairs of states: Ctrl-C waits for the shards that are running
TIE = 1e-9  # probabilities this close differ only by rounding


def shard_steps(state_count: int, symbol_count: int) -> int:
    """Choose a size for shards, beside which the counts that each returns cost little."""
    return min(max(SHARD_STEPS, 6 * symbol_count), SHARD_WORK // state_count**2)


def expect(
    shards: Iterable[Batch], executor: Executor | None, model: Parameters, score_only: bool = False
) -> tuple[float, Any]:
    """Return the log-likelihood of all shards and, unless `score_only`, their `StateCounts`."""
    if score_only:
        return sum(map_shards(_score, shards, executor, shared=model)), None
    results = map_shards(expected_counts, shards, executor, shared=model)
    log_likelihood, total = next(results)
    for score, counts in results:
        log_likelihood += score
        total.add(counts)
    return log_likelihood, total


def untied(shards: Iterable[Batch], executor: Executor | None, model: Parameters) -> Parameters:
    """Give uneven emissions to the states that emit alike and still would after an update.

    Baum-Welch never parts such states, and so stops at a saddle of the likelihood.
    """
    generator = np.random.default_rng(0)
    probe = generator.random(model.emissions.shape[1])  # like rows have like products with it
    before = model.emissions @ probe
    if np.diff(np.sort(before)).min(initial=1) > TIE:
        return model
    counts = expect(shards, executor, model)[1].emissions
    after = normalised(counts) @ probe
    are_alike = (abs(before - before[:, None]) <= TIE) & (abs(after - after[:, None]) <= TIE)
    is_tied = counts.any(axis=1) & (are_alike.sum(axis=1) > 1)
    emissions = model.emissions.copy()
    uneven = emissions[is_tied] * generator.exponential(size=emissions[is_tied].shape)
    emissions[is_tied] = normalised(uneven)
    return replace(model, emissions=emissions)


def _score(model: Parameters, batch: Batch) -> float:
    return float(log_likelihoods(model, batch).sum())
