"""Baum-Welch: expectation and maximisation in turn, with the E-step spread over shards."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Generic, Literal, NamedTuple, TypeVar

from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.inference import expected_counts, log_likelihoods
from hmm_tagger.hmm.dense.parameters import Parameters, StateCounts, estimate
from hmm_tagger.parallel import map_shards

Model = TypeVar("Model")
StopReason = Literal["converged", "iterations", "interrupted"]
OnIteration = Callable[[int, float], object]

SHARD_STEPS = 1 << 16
SHARD_WORK = 1 << 29  # steps × pairs of states: Ctrl-C waits for the shards that are running


class Training(NamedTuple, Generic[Model]):
    """`history[k]` is the log-likelihood after k updates. It rises, and the last is `model`'s."""

    model: Model
    history: list[float]
    stop_reason: StopReason


def shard_steps(state_count: int, symbol_count: int) -> int:
    """A size for shards: each returns a table of counts, which should cost little beside it."""
    return min(max(SHARD_STEPS, 6 * symbol_count), SHARD_WORK // state_count**2)


def baum_welch(
    model: Parameters,
    shards: Iterable[Batch],
    *,
    iterations: int,
    tolerance: float,
    maximise: Callable[[StateCounts, Parameters], Parameters] = estimate,
    executor: Executor | None = None,
    on_iteration: OnIteration | None = None,
) -> Training[Parameters]:
    """Update `model` until the log-likelihood gains no more than `tolerance`.

    `shards` is read once for each iteration. Ctrl-C gives the best model so far.
    """
    best = Training(model, [], "interrupted")
    try:
        for iteration in range(iterations + 1):
            if iteration < iterations:
                score, counts = _expect(model, shards, executor)
            else:
                score = sum(map_shards(_score, shards, executor, shared=model))
            gain = score - best.history[-1] if iteration else float("inf")
            if gain >= 0:  # at a maximum, rounding can lose a little
                best = Training(model, [*best.history, score], "interrupted")
                if on_iteration and iteration:
                    on_iteration(iteration, score)
            if gain <= tolerance:
                return best._replace(stop_reason="converged")
            if iteration < iterations:
                model = maximise(counts, model)
    except KeyboardInterrupt:
        return best
    return best._replace(stop_reason="iterations")


def _expect(
    model: Parameters, shards: Iterable[Batch], executor: Executor | None
) -> tuple[float, StateCounts]:
    results = map_shards(expected_counts, shards, executor, shared=model)
    log_likelihood, total = next(results)
    for score, counts in results:
        log_likelihood += score
        total.add(counts)
    return log_likelihood, total


def _score(model: Parameters, batch: Batch) -> float:
    return float(log_likelihoods(model, batch).sum())
