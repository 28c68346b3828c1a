"""Scoring a model, or another tool's output, against gold sentences."""

from hmm_tagger.evaluation.cross_validation import CrossValidation, cross_validate
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.scoring import evaluate, evaluate_output
from hmm_tagger.evaluation.significance import Comparison, Interval, compare, confidence_interval

__all__ = [
    "Comparison",
    "CrossValidation",
    "Evaluation",
    "Interval",
    "compare",
    "confidence_interval",
    "cross_validate",
    "evaluate",
    "evaluate_output",
]
