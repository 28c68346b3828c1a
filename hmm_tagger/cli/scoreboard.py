"""Shows what `evaluate` found."""

import os
from typing import Any

from hmm_tagger.cli.console import say
from hmm_tagger.cli.outputs import emit, emit_json
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation import CrossValidation, Evaluation, compare, confidence_interval
from hmm_tagger.evaluation.report import (
    evaluation_page,
    evaluation_text,
    folds_table,
    summary_tables,
)


class Scoreboard:
    """The first result in full and, if there is a second, the comparison with it."""

    def __init__(
        self, names: list[str], results: list[Evaluation], *, bootstrap: bool, seed: int
    ) -> None:
        self.names = names
        self.results = results
        first, *others = results
        self.intervals = {}
        if bootstrap:
            self.intervals = {x: confidence_interval(first, x, seed=seed) for x in first.measures}
        self.comparisons = {}
        if others:
            (second,) = others
            shared = [x for x in first.measures if x in second.measures]
            self.comparisons = {x: compare(first, second, x, seed=seed) for x in shared}
        if others and not self.comparisons:
            raise InputError(
                f"{names[0]} and {names[1]} have no score in common. Add --raw to compare words."
            )

    def show(self, *, as_json: bool) -> None:
        if as_json:
            emit_json(self._to_dict())
        else:
            emit(evaluation_text(self.results[0], self._summary()))
        for name, result in zip(self.names, self.results, strict=True):
            for warning in result.warnings:
                say(f"{name}: {warning}")

    def write_page(self, path: str, gold: list[str]) -> None:
        corpora = ", ".join(os.path.basename(os.path.normpath(name)) for name in gold)
        title = f"{os.path.basename(self.names[0])} on {corpora}"
        emit(evaluation_page(self.results[0], title, self._summary()), path)

    def _summary(self) -> list[Table]:
        names = [os.path.basename(name) for name in self.names]
        names = names if len(set(names)) == len(names) else self.names
        return summary_tables(self.results[0], self.intervals, self.comparisons, names)

    def _to_dict(self) -> dict[str, Any]:
        value = {"name": self.names[0], **self.results[0].to_dict()}
        if self.intervals:
            value["intervals"] = self.intervals
        if self.comparisons:
            value["second"] = {"name": self.names[1], **self.results[1].to_dict()}
            value["comparison"] = {x: found._asdict() for x, found in self.comparisons.items()}
        return value


def show_folds(result: CrossValidation, *, as_json: bool) -> None:
    if as_json:
        emit_json(result.to_dict())
    else:
        emit(tables_text([folds_table(result)]))
