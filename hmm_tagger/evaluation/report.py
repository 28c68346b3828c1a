"""Shows an evaluation's scores, as text for a terminal and as a web page."""

from collections.abc import Mapping, Sequence

from hmm_tagger.display.charts import MAX_HEAT_MAP_TAGS, heat_map
from hmm_tagger.display.pages import escape, figure, page, tables_html
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.evaluation import Comparison, CrossValidation, Evaluation, Interval
from hmm_tagger.evaluation.measures import Example, Matches, Mistake
from hmm_tagger.evaluation.segmentation import SegmentationScores
from hmm_tagger.evaluation.states import StateScores
from hmm_tagger.evaluation.tagging import TaggingScores

MEASURE_NAMES = {"accuracy": "Accuracy", "f1": "Word F1", "span_f1": "Span F1"}
MISTAKES_ON_A_PAGE = 15


def summary_tables(
    evaluation: Evaluation,
    intervals: Mapping[str, Interval] | None = None,
    comparisons: Mapping[str, Comparison] | None = None,
    names: Sequence[str] = ("first", "second"),
) -> list[Table]:
    """Return the headline scores. `intervals` and `comparisons` are by measure, at 95%."""
    tables = []
    if spans := evaluation.spans:
        types = [(name, matches) for name, matches in spans.per_type().items() if name]
        tables.append(_matches_table("Spans", "spans", [("All types", spans.matches), *types]))
    if evaluation.segmentation:
        tables.append(_words_table(evaluation.segmentation))
    if evaluation.states:
        tables.append(_states_table(evaluation.states, evaluation.words))
    elif evaluation.tagging:
        tables.append(_tags_table(evaluation.tagging))
    if intervals:
        rows = [[MEASURE_NAMES[x], *map(_percent, ends)] for x, ends in intervals.items()]
        tables.append(Table(["95% interval", "from", "to"], rows))
    if comparisons:
        headings = ["Comparison", *names, "difference", "95% interval", "p"]
        tables.append(Table(headings, [_comparison_row(*item) for item in comparisons.items()]))
    return tables


def evaluation_text(evaluation: Evaluation, summary: list[Table]) -> str:
    """Show the `summary`, each tag's scores and the commonest mistakes."""
    tables = list(summary)
    if evaluation.segmentation:
        tables.append(_mistakes_table(evaluation.segmentation.mistakes()))
    if tagging := evaluation.tagging:
        tables += [_per_tag_table(tagging), _mistakes_table(tagging.mistakes())]
    return tables_text(tables)


def evaluation_page(evaluation: Evaluation, title: str, summary: list[Table]) -> str:
    """Return a page with the `summary`, the confusions, and mistakes in their sentences."""
    parts = [
        f"<p>{evaluation.words:,} words in {evaluation.sentences:,} gold sentences</p>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in evaluation.warnings),
        tables_html(summary),
    ]
    if evaluation.states:
        parts.append("<p>Below, each state counts as the gold tag it falls on most often.</p>")
    if tagging := evaluation.tagging:
        mistakes = tagging.mistakes(MISTAKES_ON_A_PAGE)
        parts += [
            _confusions(tagging),
            "<h2>Scores by tag</h2>",
            tables_html([_per_tag_table(tagging)]),
            _mistakes_html("Commonest tagging errors", "tagged", mistakes),
        ]
    if segmentation := evaluation.segmentation:
        mistakes = segmentation.mistakes(MISTAKES_ON_A_PAGE)
        parts.append(_mistakes_html("Commonest word errors", "cut as", mistakes))
    return page(title, parts)


def folds_table(result: CrossValidation) -> Table:
    measures = result.folds[0].measures
    rows = [
        [str(number), *(_percent(fold.tallies(x).score) for x in measures)]
        for number, fold in enumerate(result.folds, 1)
    ]
    rows.append(["mean", *(_percent(result.mean(x)) for x in measures)])
    rows.append(["deviation", *(_percent(result.deviation(x)) for x in measures)])
    return Table(["Fold", *(MEASURE_NAMES[x] for x in measures)], rows)


def _percent(score: float) -> str:
    return f"{100 * score:.2f}"


def _per_tag_table(scores: TaggingScores) -> Table:
    return _matches_table("Tag", "words", list(scores.per_tag().items()))


def _matches_table(title: str, unit: str, matches: list[tuple[str, Matches]]) -> Table:
    rows = [
        [name, *map(_percent, (x.precision, x.recall, x.f1)), f"{x.expected:,}"]
        for name, x in matches
    ]
    return Table([title, "precision", "recall", "F1", unit], rows)


def _mistakes_table(mistakes: list[Mistake]) -> Table:
    rows = [[mistake.gold, mistake.predicted, f"{mistake.times:,}"] for mistake in mistakes]
    return Table(["Gold", "predicted", "count"], rows, text_columns=2)


def _score_table(title: str, scores: Sequence[tuple[str, float | None, int]]) -> Table:
    rows = [[name, _percent(score), f"{of:,}"] for name, score, of in scores if score is not None]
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
        _percent(comparison.first),
        _percent(comparison.second),
        f"{100 * comparison.difference:+.2f}",
        f"{100 * low:+.2f} to {100 * high:+.2f}",
        f"{comparison.p_value:.3f}",
    ]


def _confusions(scores: TaggingScores) -> str:
    matches = scores.per_tag()
    rows = [tag for tag, x in matches.items() if x.expected][:MAX_HEAT_MAP_TAGS]
    columns = [tag for tag, x in matches.items() if x.found]
    if set(rows) & set(columns):  # The same order on both axes puts right answers on the diagonal.
        columns = rows + [tag for tag in columns if tag not in rows]
    columns = columns[:MAX_HEAT_MAP_TAGS]
    counts = [[scores.matrix[gold, column] for column in columns] for gold in rows]
    caption = "Numbers of words, shaded by their share of the row."
    if len(matches) > MAX_HEAT_MAP_TAGS:
        caption += f" Only the {MAX_HEAT_MAP_TAGS} commonest tags are drawn."
    svg = heat_map(rows, columns, counts, axes=("gold", "predicted"), label=_count_label)
    return f"<h2>Confusions</h2>{figure(caption, svg)}"


def _count_label(count: float) -> str:
    return f"{count / 1000:.0f}k" if count >= 100_000 else str(count or "")


def _mistakes_html(title: str, verb: str, mistakes: list[Mistake]) -> str:
    sections = [
        f"<h3><bdi>{escape(x.gold)}</bdi> <small>{verb}</small> <bdi>{escape(x.predicted)}</bdi> "
        f"<small>× {x.times:,}</small></h3><ul>{''.join(map(_example, x.examples))}</ul>"
        for x in mistakes
    ]
    return f"<h2>{title}</h2>" + ("\n".join(sections) or "<p>There are none.</p>")


def _example(example: Example) -> str:
    before, after = escape(" ".join(example.before)), escape(" ".join(example.after))
    return f'<li dir="auto">{before} <mark>{escape(example.word)}</mark> {after}</li>'
