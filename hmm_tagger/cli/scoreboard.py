"""Shows what `evaluate` found."""

import os

from hmm_tagger.cli.console import say
from hmm_tagger.cli.outputs import emit, emit_json
from hmm_tagger.display.tables import tables_text
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation import CrossValidation, Evaluation, compare, confidence_interval
from hmm_tagger.evaluation.report import (
    evaluation_page,
    evaluation_text,
    folds_table,
    summary_tables,
)


def show_results(
    names: list[str],
    results: list[Evaluation],
    gold: list[str],
    bootstrap: bool,
    seed: int,
    as_json: bool,
    report: str | None,
) -> None:
    """Show the first result in full and, if there is a second, the comparison with it."""
    first, *others = results
    intervals = {x: confidence_interval(first, x, seed=seed) for x in first.measures if bootstrap}
    in_common = [x for x in first.measures if others and x in others[0].measures]
    comparisons = {x: compare(first, others[0], x, seed=seed) for x in in_common}
    if others and not comparisons:
        both = " and ".join(names)
        raise InputError(f"{both} have no score in common. Add --raw to compare words.")
    short = list(map(os.path.basename, names))
    shown = short if len(set(short)) == len(short) else names
    summary = summary_tables(first, intervals, comparisons, shown)
    if as_json:
        value = {"name": names[0], **first.to_dict()}
        if intervals:
            value["intervals"] = intervals
        if comparisons:
            value["second"] = {"name": names[1], **others[0].to_dict()}
            value["comparison"] = {x: found._asdict() for x, found in comparisons.items()}
        emit_json(value)
    else:
        emit(evaluation_text(first, summary))
    for name, result in zip(names, results, strict=True):
        for warning in result.warnings:
            say(f"{name}: {warning}")
    if report:
        corpora = ", ".join(os.path.basename(os.path.normpath(name)) for name in gold)
        emit(evaluation_page(first, f"{short[0]} on {corpora}", summary), report)


def show_folds(result: CrossValidation, as_json: bool) -> None:
    if as_json:
        emit_json(result.to_dict())
    else:
        emit(tables_text([folds_table(result)]))
