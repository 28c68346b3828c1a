"""Reports for a terminal."""

from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.evaluation import Evaluation
from hmm_tagger.evaluation.reports.tables import mistakes_table, per_tag_table, summary_tables


def evaluation_text(evaluation: Evaluation, summary: list[Table] | None = None) -> str:
    """Show the scores, each tag's scores and the commonest mistakes."""
    tables = list(summary or summary_tables(evaluation))
    if evaluation.segmentation:
        tables.append(mistakes_table(evaluation.segmentation.mistakes()))
    if evaluation.tagging:
        tables += [per_tag_table(evaluation.tagging), mistakes_table(evaluation.tagging.mistakes())]
    return tables_text(tables)
