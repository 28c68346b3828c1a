"""Estimates how well a way of training does, by k-fold cross-validation."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from hmm_tagger.document import as_corpus
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.scoring import evaluate

if TYPE_CHECKING:
    from hmm_tagger import Model


class CrossValidation(NamedTuple):
    """The evaluation of each fold."""

    folds: list[Evaluation]

    def scores(self, measure: str | None = None) -> list[float]:
        """Return each fold's `measure`: "accuracy", "f1" or "span_f1"."""
        return [fold.tallies(measure).score for fold in self.folds]

    def mean(self, measure: str | None = None) -> float:
        return sum(self.scores(measure)) / len(self.folds)

    def deviation(self, measure: str | None = None) -> float:
        """Return the sample standard deviation of `measure` over the folds."""
        from statistics import stdev

        return stdev(self.scores(measure))

    def to_dict(self) -> dict[str, Any]:
        """Return the scores as values that JSON can hold."""
        return {
            x: {"folds": self.scores(x), "mean": self.mean(x), "deviation": self.deviation(x)}
            for x in self.folds[0].measures
        }


def cross_validate(
    train: Callable[[Iterable[Any]], "Model"],
    sentences: Iterable[Any],
    folds: int = 10,
    *,
    decoding: str = "viterbi",
    on_fold: Callable[[int], None] | None = None,
) -> CrossValidation:
    """Score `train`, such as `hmm_tagger.train`, on each fold after training on the others.

    folds      how many runs to part `sentences` into; shuffling would leak a document's rare words
    decoding   "viterbi" or "posterior", as in `evaluate`
    on_fold    is called after each fold, with the number done
    """
    corpus = [sentence.items() for sentence in as_corpus(sentences)]
    if not isinstance(folds, int) or not 2 <= folds <= len(corpus):
        raise InputError(
            f"Cannot make {folds!r} folds of {len(corpus):,} sentences. Choose at least 2, and no "
            "more than there are sentences."
        )
    results = []
    for start, end in pairwise(len(corpus) * fold // folds for fold in range(folds + 1)):
        model = train(corpus[:start] + corpus[end:])
        results.append(evaluate(model, corpus[start:end], decoding=decoding))
        if on_fold:
            on_fold(len(results))
    return CrossValidation(results)
