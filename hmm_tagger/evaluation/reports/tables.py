"""Lays scores out as tables, which a terminal and a page can both show."""

from collections.abc import Iterable, Mapping, Sequence

from hmm_tagger.display.tables import Table
from hmm_tagger.evaluation import Comparison, CrossValidation, Evaluation, Interval
from hmm_tagger.evaluation.measures import Matches, Mistake
from hmm_tagger.evaluation.segmentation import SegmentationScores
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.evaluation.states import StateScores
from hmm_tagger.evaluation.tagging import TaggingScores

MEASURE_NAMES = {"accuracy": "Accuracy", "f1": "Word F1", "span_f1": "Span F1"}


def percent(score: float | None) -> str:
    return "n/a" if score is None else f"{100 * score:.2f}"


def summary_tables(
    evaluation: Evaluation,
    intervals: Mapping[str, Interval] | None = None,
    comparisons: Mapping[str, Comparison] | None = None,
    names: Sequence[str] = ("first", "second"),
) -> list[Table]:
    """Return the headline scores. `intervals` and `comparisons` are by measure, at 95%."""
    tables = [_spans_table(evaluation.spans)] if evaluation.spans else []
    if evaluation.segmentation:
        tables.append(_words_table(evaluation.segmentation))
    if evaluation.states:
        tables.append(_states_table(evaluation.states, evaluation.words))
    elif evaluation.tagging:
        tables.append(_tags_table(evaluation.tagging))
    if intervals:
        rows = [[MEASURE_NAMES[x], *map(percent, ends)] for x, ends in intervals.items()]
        tables.append(Table(["95% interval", "from", "to"], rows))
    if comparisons:
        headings = ["Comparison", *names, "difference", "95% interval", "p"]
        tables.append(Table(headings, [_comparison_row(*item) for item in comparisons.items()]))
    return tables


def per_tag_table(scores: TaggingScores) -> Table:
    return _matches_table("Tag", "words", scores.per_tag().items())


def _spans_table(scores: SpanScores) -> Table:
    types = [(name, matches) for name, matches in scores.per_type().items() if name]
    return _matches_table("Spans", "spans", [("All types", scores.matches), *types])


def _matches_table(title: str, unit: str, matches: Iterable[tuple[str, Matches]]) -> Table:
    rows = [
        [name, percent(x.precision), percent(x.recall), percent(x.f1), f"{x.expected:,}"]
        for name, x in matches
    ]
    return Table([title, "precision", "recall", "F1", unit], rows)


def mistakes_table(mistakes: list[Mistake]) -> Table:
    rows = [[mistake.gold, mistake.predicted, f"{mistake.times:,}"] for mistake in mistakes]
    return Table(["Gold", "predicted", "count"], rows, text_columns=2)


def folds_table(result: CrossValidation) -> Table:
    measures = result.folds[0].measures
    rows = [
        [str(number), *(percent(fold.tallies(x).score) for x in measures)]
        for number, fold in enumerate(result.folds, 1)
    ]
    rows.append(["mean", *(percent(result.mean(x)) for x in measures)])
    rows.append(["deviation", *(percent(result.deviation(x)) for x in measures)])
    return Table(["Fold", *(MEASURE_NAMES[x] for x in measures)], rows)


def _score_table(title: str, scores: Sequence[tuple[str, float | None, int]]) -> Table:
    rows = [[name, percent(score), f"{of:,}"] for name, score, of in scores if score is not None]
    return Table([title, "%", "of"], rows)


def _tags_table(scores: TaggingScores) -> Table:
    words, familiar = scores.matrix.total(), scores.familiarity.words
    rows = [
        ("Accuracy", scores.accuracy, words),
        ("Known words", scores.known_accuracy, familiar[True]),
        ("Unknown words", scores.unknown_accuracy, familiar[False]),
        ("Whole sentences", scores.sentence_accuracy, len(scores.tallies)),
        ("Lemmas", scores.lemma_accuracy, words),
        ("Features", scores.feature_accuracy, words),
    ]
    return _score_table("Tags on gold words", rows)


def _words_table(scores: SegmentationScores) -> Table:
    words, familiar = scores.words.expected, scores.familiarity.words
    rows = [
        ("Word F1", scores.f1, words),
        ("Precision", scores.precision, scores.words.found),
        ("Recall", scores.recall, words),
        ("Recall of known words", scores.known_recall, familiar[True]),
        ("Recall of unknown words", scores.unknown_recall, familiar[False]),
        ("Word and tag F1", scores.joint_f1, words),
        ("Word and lemma F1", scores.lemma_f1, words),
        ("Word and features F1", scores.feature_f1, words),
        ("Sentence F1", scores.sentence_f1, len(scores.tallies)),
    ]
    return _score_table("Words from raw text", rows)


def _states_table(scores: StateScores, words: int) -> Table:
    rows = [
        ("Many-to-one", scores.many_to_one, words),
        ("One-to-one", scores.one_to_one, words),
        ("V-measure", scores.v_measure, words),
    ]
    table = _score_table("Induced states", rows)
    if scores.one_to_one is None:
        table.rows.append(["One-to-one needs the extra hmm-tagger[scipy]", "n/a", f"{words:,}"])
    return table


def _comparison_row(measure: str, comparison: Comparison) -> list[str]:
    low, high = comparison.interval
    return [
        MEASURE_NAMES[measure],
        percent(comparison.first),
        percent(comparison.second),
        f"{100 * comparison.difference:+.2f}",
        f"{100 * low:+.2f} to {100 * high:+.2f}",
        f"{comparison.p_value:.3f}",
    ]
