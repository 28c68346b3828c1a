"""Baum-Welch from a trained model. Its observed counts stay in every M-step."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from hmm_tagger.errors import InputError
from hmm_tagger.evaluation import Evaluation, evaluate
from hmm_tagger.hmm.trigram_counts import TrigramCounts
from hmm_tagger.model import Model
from hmm_tagger.training.counting import ModelCounts
from hmm_tagger.training.expectation import expect
from hmm_tagger.training.history import Iteration, Learning, Run, StopReason, unsupervised_summary


class Trust(NamedTuple):
    """What an expected count weighs, and the most that all may weigh against the observed ones."""

    weight: float
    most: float


CHECKED = Trust(0.3, 40.0)
UNCHECKED = Trust(0.1, 0.25)
CUT_WEIGHT = 0.3  # a further factor for the segmenter, which gains less from raw text
ITERATIONS = 8
PATIENCE = 2  # iterations without a better held-out score
MIN_GAIN = 0.5  # in standard errors


def learn_unchecked(run: Run, start: Model) -> Learning[Model]:
    """With no held-out text: by default one light iteration, which mostly learns new words."""
    history: list[Iteration] = []
    model, number, stop_reason = start, 0, "interrupted"
    with suppress(KeyboardInterrupt):
        for step in _iterate(run, start, UNCHECKED, run.iterations or 1):
            model, number = step.model, step.number
            history.append(Iteration(number, step.log_likelihood()))
            run.on_iteration(history[-1])
        stop_reason = "iterations"
    summary = (
        f"{unsupervised_summary(history, stop_reason)} With no held-out text it is not known "
        "whether the raw text helped, so it was given little weight."
    )
    return Learning(model, history, number, stop_reason, None, summary)  # type: ignore[arg-type]


def learn_checked(run: Run, start: Model, trial: Model, held_out: Any) -> Learning[Model]:
    """Choose the iteration with `trial`, which has not seen `held_out`. Take `start` that far."""
    history: list[Iteration] = []
    first = best_scores = _evaluate(trial, held_out)
    best = _Step(run, trial, 0, None)
    stop_reason: StopReason = "interrupted"
    with suppress(KeyboardInterrupt):
        for step in _iterate(run, trial, CHECKED, run.iterations or ITERATIONS):
            scores = _evaluate(step.model, held_out) if step.number else first
            if _score(scores) > _score(best_scores) and _is_better(scores, first):
                best, best_scores = step, scores
            history.append(Iteration(step.number, step.log_likelihood(), _score(scores)))
            run.on_iteration(history[-1])
            if step.number - best.number >= PATIENCE:
                stop_reason = "no improvement"
                break
        else:
            stop_reason = "iterations"
    model = best.model if best.number else start
    if best.number and trial is not start:
        try:
            if stop_reason != "interrupted":
                for step in _iterate(run, start, CHECKED, best.number):
                    model = step.model
        except KeyboardInterrupt:
            stop_reason = "interrupted"
        if stop_reason == "interrupted":  # the trial's expected counts need no further pass
            model = _maximise(start, best.expected, CHECKED)
    summary = _summary(best.number, _score(first), _score(best_scores), stop_reason)
    return Learning(model, history, best.number, stop_reason, best.number > 0, summary)


class _Step:
    """The model after `number` updates, the last from `expected`. Its own E-step runs on demand."""

    def __init__(self, run: Run, model: Model, number: int, expected: Any) -> None:
        self.run, self.model, self.number, self.expected = run, model, number, expected
        self._e_step: tuple[float, ModelCounts] | None = None

    def e_step(self) -> tuple[float, ModelCounts]:
        self._e_step = self._e_step or expect(self.model, self.run.shards, self.run.executor)
        return self._e_step

    def log_likelihood(self) -> float:
        return self.e_step()[0]


def _iterate(run: Run, start: Model, trust: Trust, iterations: int) -> Iterator[_Step]:
    step = _Step(run, start, 0, None)
    yield step
    for number in range(1, iterations + 1):
        _, expected = step.e_step()
        step = _Step(run, _maximise(start, expected, trust), number, expected)
        yield step


def _maximise(start: Model, expected: ModelCounts, trust: Trust) -> Model:
    """The M-step: `start` with these expected counts in place of any that it had."""
    own = ModelCounts.of_model(start.parts)
    parts = []
    for old, new, factor in ((own.tags, expected.tags, 1.0), (own.cuts, expected.cuts, CUT_WEIGHT)):
        if old is not None and new is not None:
            observed = float(old.observed.values.sum())
            weight = min(
                trust.weight, trust.most * observed / max(float(new.expected.values.sum()), 1)
            )
            new = new.with_expected(new.expected.scaled(factor * weight if observed else 1.0))
            old = old.total([old.with_expected(TrigramCounts.empty()), new])  # type: ignore[list-item]
        parts.append(old)
    like = start.parts._replace(about={**start.about, "raw words": expected.words})
    return Model(own._replace(tags=parts[0], cuts=parts[1]).estimate(like))  # type: ignore[arg-type]


def _evaluate(model: Model, held_out: Any) -> Evaluation:
    scores = evaluate(model, held_out)
    if scores.warnings:
        raise InputError(f"The held-out text cannot check this model. {scores.warnings[0]}")
    return scores


def _score(scores: Evaluation) -> float:
    return sum(scores.tallies(measure).score for measure in scores.measures) / len(scores.measures)


def _is_better(new: Evaluation, old: Evaluation) -> bool:
    """Whether no measure fell, and one rose by more than chance would often give."""
    gains = []
    for measure in new.measures:
        after, before = new.tallies(measure), old.tallies(measure)
        spread = math.dist(after.parts, before.parts) / sum(after.wholes)
        gains.append((after.score - before.score) / (spread or 1.0))
    return min(gains) >= 0 and max(gains) > MIN_GAIN


def _summary(number: int, before: float, after: float, stop_reason: str) -> str:
    stopped = "Interrupted. " * (stop_reason == "interrupted")
    if not number:
        return f"{stopped}The raw text did not help: held-out text stays at {before:.2%}."
    return (
        f"{stopped}Iteration {number} was best: from {before:.2%} to {after:.2%} on held-out text."
    )
