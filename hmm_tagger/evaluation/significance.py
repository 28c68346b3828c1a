"""Says how far a score can be trusted, by the bootstrap over sentences."""

from typing import Any, NamedTuple

from hmm_tagger.document import as_seed
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation.measures import SentenceTallies
from hmm_tagger.evaluation.results import Evaluation

RESAMPLES = 1000


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    """Two scores, with the `interval` and two-sided `p_value` of the first less the second."""

    first: float
    second: float
    difference: float
    interval: Interval
    p_value: float


def confidence_interval(
    evaluation: Evaluation, measure: str | None = None, *, level: float = 0.95, seed: int = 0
) -> Interval:
    """Return the bootstrap's percentile interval for one of `evaluation.measures`.

    `measure` is by default the first of them. The interval holds the share `level` of the resampled
    scores, and `seed` fixes the resampling.
    """
    return _interval(_resampled(evaluation.tallies(measure), seed), level)


def compare(
    first: Evaluation,
    second: Evaluation,
    measure: str | None = None,
    *,
    level: float = 0.95,
    seed: int = 0,
) -> Comparison:
    """Test the difference between two evaluations on the same gold text, by a paired bootstrap.

    `measure`, `level` and `seed` are as in `confidence_interval`.
    """
    if _gold_size(first) != _gold_size(second):
        raise InputError("The evaluations are of different texts. Use the same gold sentences.")
    measure = measure or next((x for x in first.measures if x in second.measures), "accuracy")
    ours, theirs = first.tallies(measure), second.tallies(measure)
    # One seed draws the same sentences for both, which is what pairs the test.
    differences = _resampled(ours, seed) - _resampled(theirs, seed)
    difference = ours.score - theirs.score
    as_extreme = int((abs(differences - difference) >= abs(difference)).sum())
    p_value = (as_extreme + 1) / (RESAMPLES + 1)
    return Comparison(ours.score, theirs.score, difference, _interval(differences, level), p_value)


def _gold_size(evaluation: Evaluation) -> tuple[int, int]:
    """Spans are scored in raw text, which each model cuts into its own number of words."""
    spans = evaluation.mentions
    return evaluation.sentences, spans.matches.expected if spans else evaluation.words


def _resampled(tallies: SentenceTallies, seed: int) -> Any:
    """Return an array with the score of each resample."""
    import numpy as np  # Scoring alone does not need it.

    parts, wholes = np.array(tallies.parts), np.array(tallies.wholes)
    random = np.random.default_rng(as_seed(seed))
    draws = (random.integers(len(parts), size=len(parts)) for _ in range(RESAMPLES))
    return np.array([parts[draw].sum() / max(wholes[draw].sum(), 1) for draw in draws])


def _interval(scores: Any, level: float) -> Interval:
    import numpy as np

    if not 0 < level < 1:
        raise InputError(f"A confidence level of {level} is not between 0 and 1. Try 0.95.")
    low, high = np.quantile(scores, [(1 - level) / 2, (1 + level) / 2])
    return Interval(float(low), float(high))
