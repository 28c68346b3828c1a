"""What a run of Baum-Welch returns."""

from typing import Generic, Literal, NamedTuple, TypeVar

Learnt = TypeVar("Learnt")
StopReason = Literal["converged", "iterations", "interrupted", "no improvement"]


class Iteration(NamedTuple):
    """The model after `number` updates. A segmenter's held-out `accuracy` is its word F1."""

    number: int
    log_likelihood: float
    accuracy: float | None = None


class Learning(NamedTuple, Generic[Learnt]):
    """The result of Baum-Welch, whose `model` is that of `best_iteration`.

    `helped` says whether held-out text improved, and is None without any. `summary` is to print.
    """

    model: Learnt
    history: list[Iteration]
    best_iteration: int
    stop_reason: StopReason
    helped: bool | None
    summary: str


def likelihood_summary(history: list[Iteration], stop_reason: str) -> str:
    verb = {"converged": "Converged", "interrupted": "Interrupted"}.get(stop_reason, "Stopped")
    if not history:
        return f"{verb} before the first iteration."
    first, last = history[0], history[-1]
    return (
        f"{verb} after iteration {last.number}. The log-likelihood went from "
        f"{first.log_likelihood:,.1f} to {last.log_likelihood:,.1f}."
    )
