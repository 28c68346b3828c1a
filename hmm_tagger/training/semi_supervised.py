"""Baum-Welch from a trained model. What it has already counted stays in every M-step."""

import math
from functools import partial
from typing import Any, NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation import Evaluation, evaluate
from hmm_tagger.model import Model
from hmm_tagger.training.counting import ModelCounts
from hmm_tagger.training.em import Checkpoint, Verdict, iterate
from hmm_tagger.training.expectation import expect, pruned
from hmm_tagger.training.history import Learning
from hmm_tagger.training.raw_text import Run


class Trust(NamedTuple):
    """What an expected count weighs, and the most that all may weigh against the observed ones."""

    weight: float
    most: float


CHECKED = Trust(0.3, 40.0)  # where held-out text shows whether the raw text helps
UNCHECKED = Trust(0.1, 0.25)
CUT_WEIGHT = 0.3  # a further factor for the segmenter, which gains less from raw text
ITERATIONS = 8
PATIENCE = 2  # iterations without a better held-out score
MIN_GAIN = 0.5  # in standard errors


def learn_unchecked(run: Run, start: Model) -> Learning[Model]:
    """Learn without held-out text: by default one light iteration, mostly for new words."""
    maximise = partial(_maximise, start, UNCHECKED)
    learning = iterate(
        start, partial(_expect, run), maximise, run.iterations or 1, run.on_iteration
    )
    return learning._replace(
        summary=f"{learning.summary} With no held-out text it is not known whether the raw text "
        "helped, so it was given little weight."
    )


def learn_checked(run: Run, start: Model, trial: Model, held_out: list[Passage]) -> Learning[Model]:
    """Choose the iteration with `trial`, which has not seen `held_out`. Take `start` that far."""
    first = _evaluate(trial, held_out)
    # Only a segmenter sets out to find words better. Any other model must just find them no worse.
    aims = [measure for measure in first.measures if measure != "f1" or trial.segments]

    def judge(model: Model) -> Verdict:
        scores = first if model is trial else _evaluate(model, held_out)
        return Verdict(_score(scores, aims), _is_better(scores, first, aims))

    def finish(best: Checkpoint[Model, ModelCounts], hurry: bool) -> Model:
        if trial is start:
            return best.model
        if hurry and best.counts is not None:  # the trial's counts need no further pass
            return _maximise(start, CHECKED, best.counts)
        model = start
        for _ in range(best.number):
            model = _maximise(start, CHECKED, _expect(run, model)[1])
        return model

    learning = iterate(
        trial,
        partial(_expect, run),
        partial(_maximise, trial, CHECKED),
        run.iterations or ITERATIONS,
        run.on_iteration,
        judge=judge,
        patience=PATIENCE,
        finish=finish,
    )
    summary = _summary(learning, _score(first, aims))
    return learning._replace(helped=learning.best_iteration > 0, summary=summary)


def _expect(run: Run, model: Model, _is_last: bool = False) -> tuple[float, ModelCounts]:
    """Do the E-step. Even the last pass counts, since the same loop gives the likelihood."""
    return expect(model, run.shards, run.executor)


def _maximise(start: Model, trust: Trust, expected: ModelCounts, _latest: object = None) -> Model:
    """Do the M-step, on the counts of `start` and those that are expected in the raw text."""
    parts = parts_of(start)
    own = ModelCounts.of_model(parts)
    counts = own._replace(
        tags=_with_trusted(own.tags, expected.tags, trust, 1.0),
        cuts=_with_trusted(own.cuts, expected.cuts, trust, CUT_WEIGHT),
    )
    about = {**parts.about, "raw words": expected.words}
    return Model(pruned(counts).estimate(parts._replace(about=about)))


def _with_trusted(own: Any, new: Any, trust: Trust, factor: float) -> Any:
    """Add to a tagger's or a segmenter's `own` counts as much of the `new` as is trusted."""
    if own is None or new is None:
        return own
    observed = own.observed_mass()
    earlier, found = (float(part.expected.values.sum()) for part in (own, new))
    most = factor * trust.most * (observed or earlier)  # raw text may be all that it has seen
    weight = min(factor * trust.weight, most / max(found, 1))
    total = own.total([own, new.with_expected(new.expected.scaled(weight))])
    if not (observed and earlier):
        return total
    # However many runs follow each other, raw text must not come to outweigh tagged text further.
    shrinkage = max(most, earlier) / (earlier + weight * found)
    return total.with_expected(total.expected.scaled(min(shrinkage, 1.0)))


def _evaluate(model: Model, held_out: Any) -> Evaluation:
    """Score a model on the held-out text as raw text, so that worse words would show."""
    scores = evaluate(model, held_out, raw=not model.segments)
    if scores.warnings:
        raise InputError(f"The held-out text cannot check this model. {scores.warnings[0]}")
    return scores


def _score(scores: Evaluation, aims: list[str]) -> float:
    """Return the mean of the measures in `aims`."""
    return sum(scores.tallies(measure).score for measure in aims) / len(aims)


def _is_better(new: Evaluation, old: Evaluation, aims: list[str]) -> bool:
    """Return whether no measure fell, and one of the `aims` rose by more than chance would give."""
    gains = {}
    for measure in new.measures:
        after, before = new.tallies(measure), old.tallies(measure)
        standard_error = math.dist(after.parts, before.parts) / sum(after.wholes)
        gains[measure] = (after.score - before.score) / (standard_error or 1.0)
    return min(gains.values()) >= 0 and max(gains[aim] for aim in aims) > MIN_GAIN


def _summary(learning: Learning[Model], before: float) -> str:
    stopped = "Interrupted. " if learning.stop_reason == "interrupted" else ""
    number = learning.best_iteration
    if not number:
        return f"{stopped}The raw text did not help: held-out text stays at {before:.2%}."
    after = learning.history[number].accuracy
    return (
        f"{stopped}Iteration {number} was best: from {before:.2%} to {after:.2%} on held-out text."
    )
