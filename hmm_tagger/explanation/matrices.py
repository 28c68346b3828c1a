"""A textbook HMM's matrices, with the names of its states and symbols."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hmm_tagger.display import pages
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.explanation.states import Shown
from hmm_tagger.explanation.tables import probability_of, visible
from hmm_tagger.hmm.dense import inference
from hmm_tagger.hmm.dense.parameters import Parameters

MOST_ROWS, MOST_COLUMNS = 50, 16
MORE = "…"


class Matrices(tuple[Table, ...]):
    """Tables that print, and that show in a notebook."""

    def __repr__(self) -> str:
        return tables_text(self).rstrip("\n")

    def _repr_html_(self) -> str:
        return pages.fragment([pages.tables_html(self)])


def lambda_matrices(model: Parameters, states: Sequence[Any], symbols: Sequence[Any]) -> Matrices:
    shown = "{:.4g}".format
    return Matrices(
        [
            _matrix("π", ["start"], states, model.start[None], shown),
            _matrix("A", states, states, model.transitions, shown),
            _matrix("B", states, symbols, model.emissions, shown),
        ]
    )


def trellis_matrices(model: Parameters, states: Sequence[Any], shown: Shown) -> Matrices:
    """α, β, γ, δ and ψ, with a row for each step."""
    sequence = shown.batch
    log_delta, psi = inference.viterbi_tables(model, sequence)
    psi[np.isneginf(log_delta)] = -1  # no path leads there
    steps = [f"{t} {visible(str(name))}" for t, name in enumerate(shown.names)]
    return Matrices(
        [
            _matrix("α", steps, states, -inference.log_alpha(model, sequence), probability_of),
            _matrix("β", steps, states, -inference.log_beta(model, sequence), probability_of),
            _matrix("γ", steps, states, inference.posteriors(model, sequence), "{:.4g}".format),
            _matrix("δ", steps, states, -log_delta, probability_of),
            _matrix("ψ", steps, states, psi, lambda state: "" if state < 0 else str(states[state])),
        ]
    )


def _matrix(
    name: str, rows: Sequence[Any], columns: Sequence[Any], values: Any, shown: Callable[[Any], str]
) -> Table:
    """Of a large matrix, its first rows and columns."""
    more = [MORE] * (len(columns) > MOST_COLUMNS)
    headings = [name, *(visible(str(column)) for column in columns[:MOST_COLUMNS]), *more]
    cells = values[:MOST_ROWS, :MOST_COLUMNS].tolist()
    lines = [[str(row), *map(shown, x), *more] for row, x in zip(rows, cells, strict=False)]
    return Table(headings, lines + [[MORE] * len(headings)] * (len(rows) > MOST_ROWS))
