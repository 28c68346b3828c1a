"""Expectation and maximisation in turn: the one loop under every kind of Baum-Welch."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from hmm_tagger.training.history import Iteration, Learning, StopReason, likelihood_summary

Estimate = TypeVar("Estimate")  # a model of either kind
Counts = TypeVar("Counts")


class Verdict(NamedTuple):
    """A held-out score. A model whose gain may be chance is not `eligible` to be the best."""

    accuracy: float | None
    eligible: bool = True


class Checkpoint(NamedTuple, Generic[Estimate, Counts]):
    """The model after `number` updates, and the counts that the last was made from."""

    model: Estimate
    number: int = 0
    counts: Counts | None = None


def iterate(
    start: Estimate,
    expect: Callable[[Estimate, bool], tuple[float, Counts]],
    maximise: Callable[[Counts, Estimate], Estimate],
    iterations: int,
    on_iteration: Callable[[Iteration], object],
    *,
    judge: Callable[[Estimate], Verdict] | None = None,
    tolerance: float | None = None,
    patience: int | None = None,
    finish: Callable[[Checkpoint[Estimate, Counts], bool], Any] = lambda best, _: best.model,
) -> Learning[Any]:
    """Update `start`, and keep the best model: the most accurate and, among equals, the likeliest.

    expect      gives a model's log-likelihood and, unless told that it is the last, its counts
    tolerance   stop at a gain in log-likelihood within this
    patience    stop this many iterations after the best
    finish      makes the result from the best, and is told whether to hurry

    Ctrl-C hurries on to the result, and a second Ctrl-C gives that up.
    """
    history: list[Iteration] = []
    best: Checkpoint[Estimate, Counts] = Checkpoint(start)

    def climb() -> StopReason:
        nonlocal best
        latest, best_merit = best, (0.0, 0.0)
        for number in range(iterations + 1):
            accuracy, eligible = judge(latest.model) if judge else Verdict(None)
            log_likelihood, counts = expect(latest.model, number == iterations)
            is_converged = False
            if tolerance is not None and history:
                gain = log_likelihood - history[-1].log_likelihood
                if gain < 0:  # at a maximum, rounding can lose a little: leave that update out
                    return "converged"
                is_converged = gain <= tolerance
            history.append(Iteration(number, log_likelihood, accuracy))
            merit = accuracy or 0.0, log_likelihood
            if number == 0 or (eligible and merit >= best_merit):
                best, best_merit = latest, merit
            on_iteration(history[-1])
            if is_converged:
                return "converged"
            if patience is not None and number - best.number >= patience:
                return "no improvement"
            if number < iterations:
                latest = Checkpoint(maximise(counts, latest.model), number + 1, counts)
        return "iterations"

    try:
        stop_reason = climb()
        result = finish(best, False)
    except KeyboardInterrupt:
        stop_reason = "interrupted"
        result = finish(best, True)
    summary = likelihood_summary(history, stop_reason)
    return Learning(result, history, best.number, stop_reason, None, summary)
