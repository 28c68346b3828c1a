"""Shows an evaluation as a web page."""

from collections.abc import Sequence

from hmm_tagger.display.pages import escape, figure, page, tables_html
from hmm_tagger.display.tables import Table
from hmm_tagger.evaluation import Evaluation
from hmm_tagger.evaluation.measures import Example, Mistake
from hmm_tagger.evaluation.reports.charts import heat_map
from hmm_tagger.evaluation.reports.tables import per_tag_table, summary_tables
from hmm_tagger.evaluation.tagging import TaggingScores

MAX_HEAT_MAP_TAGS = 50
MISTAKES_SHOWN = 15


def evaluation_page(
    evaluation: Evaluation, title: str = "Evaluation", summary: list[Table] | None = None
) -> str:
    """Return a page with the scores, the confusions, and mistakes in their sentences."""
    parts = [
        f"<p>{evaluation.words:,} gold words in {evaluation.sentences:,} sentences</p>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in evaluation.warnings),
        tables_html(summary or summary_tables(evaluation)),
    ]
    if evaluation.states:
        parts.append("<p>Below, each state counts as the gold tag it falls on most often.</p>")
    if tagging := evaluation.tagging:
        parts += [
            _confusions(tagging),
            "<h2>Scores by tag</h2>",
            tables_html([per_tag_table(tagging)]),
            _mistakes("Commonest tagging errors", "tagged", tagging.mistakes(MISTAKES_SHOWN)),
        ]
    if segmentation := evaluation.segmentation:
        mistakes = segmentation.mistakes(MISTAKES_SHOWN)
        parts.append(_mistakes("Commonest word errors", "cut as", mistakes))
    return page(title, parts)


def _confusions(scores: TaggingScores) -> str:
    matches = scores.per_tag()
    rows = [tag for tag, x in matches.items() if x.expected][:MAX_HEAT_MAP_TAGS]
    # The same order on both axes puts the right answers on the diagonal.
    predicted = [tag for tag, x in matches.items() if x.found]
    columns = predicted[:MAX_HEAT_MAP_TAGS]
    if set(rows) & set(predicted):
        columns = (rows + [tag for tag in predicted if tag not in rows])[:MAX_HEAT_MAP_TAGS]
    counts = [[scores.matrix[gold, column] for column in columns] for gold in rows]
    caption = "Numbers of words, shaded by their share of the row."
    if len(matches) > MAX_HEAT_MAP_TAGS:
        caption += f" Only the {MAX_HEAT_MAP_TAGS} commonest tags are drawn."
    svg = heat_map(rows, columns, counts, axes=("gold", "predicted"), label=_count_label)
    return f"<h2>Confusions</h2>{figure(caption, svg)}"


def _count_label(count: float) -> str:
    return f"{count / 1000:.0f}k" if count >= 100_000 else str(count or "")


def _mistakes(title: str, verb: str, mistakes: Sequence[Mistake]) -> str:
    sections = [
        f"<h3><bdi>{escape(x.gold)}</bdi> <small>{verb}</small> <bdi>{escape(x.predicted)}</bdi> "
        f"<small>× {x.times:,}</small></h3><ul>{''.join(map(_example, x.examples))}</ul>"
        for x in mistakes
    ]
    return f"<h2>{title}</h2>" + ("\n".join(sections) or "<p>There are none.</p>")


def _example(example: Example) -> str:
    before, after = escape(" ".join(example.before)), escape(" ".join(example.after))
    return f'<li dir="auto">{before} <mark>{escape(example.word)}</mark> {after}</li>'
