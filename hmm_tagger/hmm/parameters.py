"""λ = (π, A, B), and the counts that it is estimated from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hmm_tagger.errors import LimitError

Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.integer[Any]]

MAX_STATES = 2_000
MAX_CELLS = 1 << 27  # in one table, of symbols × states or of steps × states: 1 GiB
LANES = 6  # the recursions work on this many states at once


class Tables(NamedTuple):
    """λ as the recursions read it: each row runs over states, padded to a multiple of LANES."""

    start: Floats  # [0, state]
    outgoing: Floats  # [state, next state]
    incoming: Floats  # [next state, state]
    emitted: Floats  # [symbol, state]


@dataclass(frozen=True, eq=False)
class Parameters:
    """The probabilities of a first-order model."""

    start: Floats  # π[state]
    transitions: Floats  # A[state, next state]
    emissions: Floats  # B[state, symbol]

    @cached_property
    def tables(self) -> Tables:
        rows = self.start[None], self.transitions, self.transitions.T, self.emissions.T
        return Tables(*map(_padded, rows))

    @cached_property
    def log_tables(self) -> Tables:
        with np.errstate(divide="ignore"):
            return Tables(*map(np.log, self.tables))

    def __reduce__(self) -> tuple[Any, ...]:
        return Parameters, (self.start, self.transitions, self.emissions)  # without the caches


@dataclass(eq=False)
class Counts:
    """How often each event of λ happened, or is expected to have. The axes are those of λ."""

    start: Floats
    transitions: Floats
    emissions: Floats

    @classmethod
    def zeros(cls, state_count: int, symbol_count: int) -> "Counts":
        check_size(state_count, symbol_count)
        emissions = np.zeros((symbol_count, state_count)).T  # in memory as in `Tables`
        return cls(np.zeros(state_count), np.zeros((state_count, state_count)), emissions)

    def add(self, other: "Counts") -> None:
        self.start += other.start
        self.transitions += other.transitions
        self.emissions += other.emissions

    def add_paths(self, symbols: Ids, states: Ids, offsets: Ids) -> None:
        """Count labelled sequences, laid end to end as in a `Batch`."""
        is_first = np.zeros(len(states) + 1, bool)
        is_first[offsets] = True
        later = np.flatnonzero(~is_first)
        np.add.at(self.start, states[is_first[:-1]], 1.0)
        np.add.at(self.transitions, (states[later - 1], states[later]), 1.0)
        np.add.at(self.emissions, (states, symbols), 1.0)


def estimate(counts: Counts, previous: Parameters | None = None) -> Parameters:
    """The M-step: relative frequencies. A row with no counts stays as it was, or is uniform."""
    return Parameters(
        normalised(counts.start, previous.start if previous else None),
        normalised(counts.transitions, previous.transitions if previous else None),
        normalised(counts.emissions, previous.emissions if previous else None),
    )


def normalised(counts: Floats, default: Floats | None = None) -> Floats:
    """`counts` with each row scaled to sum to one. An empty row comes from `default`."""
    totals = counts.sum(axis=-1, keepdims=True)
    is_empty = totals[..., 0] == 0
    rows: Floats = counts / np.where(totals == 0, 1.0, totals)
    rows[is_empty] = 1 / counts.shape[-1] if default is None else default[is_empty]
    return rows


def random_parameters(state_count: int, symbol_count: int, seed: int) -> Parameters:
    """A model whose rows are drawn uniformly from all distributions."""
    check_size(state_count, symbol_count)
    generator = np.random.default_rng(seed)
    shapes = (state_count,), (state_count, state_count), (state_count, symbol_count)
    return Parameters(*(normalised(generator.exponential(size=shape)) for shape in shapes))


def check_size(state_count: int, symbol_count: int) -> None:
    """Refuse a model past the limits, before its memory is taken."""
    if state_count > MAX_STATES:
        raise LimitError(f"{state_count:,} states: the limit is {MAX_STATES:,}. Use fewer.")
    check_cells(symbol_count, state_count, "symbols", "Merge the rare symbols.")


def check_cells(rows: int, columns: int, unit: str, advice: str) -> None:
    """Refuse a table with a row for each symbol or step if it would be too large."""
    if rows * columns > MAX_CELLS:
        raise LimitError(
            f"{rows:,} {unit}: the limit for this model is {MAX_CELLS // columns:,}. {advice}"
        )


def _padded(rows: Floats) -> Floats:
    count, width = rows.shape
    padded = np.zeros((count, width + -width % LANES))
    padded[:, :width] = rows
    return padded
