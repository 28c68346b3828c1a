"""A textbook HMM's matrices, with the names of its states and symbols."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hmm_tagger.display import pages
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.explanation.states import DenseTrellis
from hmm_tagger.explanation.tables import probability_of, visible
from hmm_tagger.hmm.dense import inference
from hmm_tagger.hmm.dense.parameters import Parameters

MOST_ROWS, MOST_COLUMNS = 50, 16
MORE = "…"
CAPTIONS = {
    "α": "Forward: P(the symbols up to this step, and this state here)",
    "β": "Backward: P(the symbols after this step | this state here)",
    "γ": "Posterior: P(this state here | O)",
    "δ": "Viterbi: the probability of the best path to this state, with the symbols so far",
    "ψ": "Back pointers: the state before this one on that path",
    "ξ": "Pair posterior: P(the row's state at its step, and the column's at the next | O)",
}


class Matrices(tuple[Table, ...]):
    """Tables that print, and that show in a notebook."""

    def __repr__(self) -> str:
        return tables_text(self).rstrip("\n")

    def _repr_html_(self) -> str:
        return pages.fragment([pages.tables_html(self)])


def model_matrices(model: Parameters, states: Sequence[Any], symbols: Sequence[Any]) -> list[Table]:
    """Return π, A and B."""
    return [
        _matrix("π", ["start"], states, model.start[None]),
        _matrix("A", states, states, model.transitions),
        _matrix("B", states, symbols, model.emissions),
    ]


def trellis_matrices(trellis: DenseTrellis) -> list[Table]:
    """Return α, β, γ, δ, ψ and ξ for a sequence, and then its probability and its best path."""
    model, sequence, states = trellis.model, trellis.sequence, trellis.labels
    log_alpha, log_beta = inference.log_alpha(model, sequence), inference.log_beta(model, sequence)
    psi = np.where(np.isneginf(trellis.log_delta), -1, trellis.psi)  # No path leads to a -1.
    steps = [f"{t} {visible(str(name))}" for t, name in enumerate(trellis.names)]
    moves = [f"{step}, {state}" for step in steps[:-1][: MOST_ROWS + 1] for state in states]
    # The first block has more rows than are shown, and all of ξ might not fit in memory.
    _, xi = next(inference.xi_blocks(model, sequence, log_alpha, log_beta), (None, np.zeros(0)))
    results = [
        ["P(O | λ)", probability_of(-trellis.log_likelihood)],
        ["best path", " ".join(states[state] for state in trellis.best)],
        ["P(O, best path | λ)", probability_of(-trellis.log_delta[-1].max() if steps else 0)],
    ]
    return [
        _matrix("α", steps, states, -log_alpha, probability_of),
        _matrix("β", steps, states, -log_beta, probability_of),
        _matrix("γ", steps, states, trellis.gamma),
        _matrix("δ", steps, states, -trellis.log_delta, probability_of),
        _matrix("ψ", steps, states, psi, lambda state: "" if state < 0 else states[state]),
        _matrix("ξ", moves, states, xi.reshape(-1, len(states))),
        Table(["O", " ".join(map(str, trellis.names))], results, text_columns=2),
    ]


def _matrix(
    name: str,
    rows: Sequence[Any],
    columns: Sequence[Any],
    values: Any,
    shown: Callable[[Any], str] = "{:.4g}".format,
) -> Table:
    """Lay out a matrix with its caption. A large one shows only its first rows and columns."""
    more = [MORE] * (len(columns) > MOST_COLUMNS)
    headings = [name, *(visible(str(column)) for column in columns[:MOST_COLUMNS]), *more]
    cells = values[:MOST_ROWS, :MOST_COLUMNS].tolist()
    lines = [[str(row), *map(shown, x), *more] for row, x in zip(rows, cells, strict=False)]
    lines += [[MORE] * len(headings)] * (len(rows) > MOST_ROWS)
    return Table(headings, lines, caption=CAPTIONS.get(name, ""))
