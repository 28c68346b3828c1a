"""λ = (π, A, B), and the counts that it is estimated from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hmm_tagger.errors import InputError, InputTypeError, LimitError

Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.integer[Any]]

MAX_STATES = 2_000
MAX_CELLS = 1 << 27  # in one table, of symbols × states or of steps × states: 1 GiB
SUM_TOLERANCE = 1e-5  # rows are often written with few digits, or computed in 32 bits
GROUP = 4  # the recursions work on this many states at once


class Tables(NamedTuple):
    """λ as the recursions read it: each row runs over states, padded to a multiple of GROUP.

    The rows of the transitions are padded likewise.
    """

    state_count: int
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
        square = np.pad(self.transitions, (0, -len(self.start) % GROUP))
        rows = self.start[None], square, square.T, self.emissions.T
        return Tables(len(self.start), *map(_padded, rows))

    @cached_property
    def log_tables(self) -> Tables:
        with np.errstate(divide="ignore"):
            return Tables(len(self.start), *map(np.log, self.tables[1:]))

    @cached_property
    def least_transition(self) -> float:
        return float(self.transitions.min())

    def tables_by_name(self) -> dict[str, Floats]:
        return {"start": self.start, "transitions": self.transitions, "emissions": self.emissions}

    def __reduce__(self) -> tuple[Any, ...]:
        return Parameters, (self.start, self.transitions, self.emissions)  # without the caches


@dataclass(eq=False)
class StateCounts:
    """How often each event of λ happened, or is expected to have. The axes are those of λ."""

    start: Floats
    transitions: Floats
    emissions: Floats

    @classmethod
    def zeros(cls, state_count: int, symbol_count: int) -> "StateCounts":
        check_size(state_count, symbol_count)
        emissions = np.zeros((symbol_count, state_count)).T  # in memory as in `Tables`
        return cls(np.zeros(state_count), np.zeros((state_count, state_count)), emissions)

    def add(self, other: "StateCounts") -> None:
        self.start += other.start
        self.transitions += other.transitions
        self.emissions += other.emissions

    def scaled(self, weight: float) -> "StateCounts":
        return StateCounts(weight * self.start, weight * self.transitions, weight * self.emissions)

    def add_paths(self, symbols: Ids, states: Ids, offsets: Ids) -> None:
        """Count labelled sequences, laid end to end as in a `Batch`."""
        is_first = np.zeros(len(states) + 1, bool)
        is_first[offsets] = True
        later = np.flatnonzero(~is_first)
        np.add.at(self.start, states[is_first[:-1]], 1.0)
        np.add.at(self.transitions, (states[later - 1], states[later]), 1.0)
        np.add.at(self.emissions, (states, symbols), 1.0)


def checked_parameters(
    start: Any, transitions: Any, emissions: Any, states: Sequence[Any] | None = None
) -> Parameters:
    """Return read-only copies of a user's tables, or raise an error that names the bad row."""
    initial = _distributions(start, "start", 1)
    check_size(len(initial), 1)
    model = Parameters(
        initial,
        _distributions(transitions, "transitions", 2, states),
        _distributions(emissions, "emissions", 2, states),
    )
    count = len(initial)
    if model.transitions.shape != (count, count) or len(model.emissions) != count:
        raise InputError(
            f"start has {count} states, but transitions is {model.transitions.shape} "
            f"and emissions {model.emissions.shape}. Give each a row for every state, and "
            "transitions a column too."
        )
    check_size(*model.emissions.shape)
    return model


def _distributions(
    values: Any, name: str, dimensions: int, states: Sequence[Any] | None = None
) -> Floats:
    wanted = "a list of numbers" if dimensions == 1 else "rows of numbers, all of one length"
    try:
        table = np.array(values, np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        table = np.empty(0)  # which is refused below
    if table.ndim != dimensions or not table.size:
        raise InputTypeError(f"{name} is {values!r:.40}. Give {wanted}.")
    rows = np.atleast_2d(table)
    are_probabilities: Any = ((rows >= 0) & (rows <= 1 + SUM_TOLERANCE)).all(axis=1)
    sums = rows.sum(axis=1, where=are_probabilities[:, None])
    is_faulty = abs(sums - 1) > SUM_TOLERANCE
    if is_faulty.any():
        row = int(is_faulty.argmax())
        shown = states[row] if states and row < len(states) else row
        where = f"Row {shown!r} of {name}" if dimensions == 2 else name
        if not are_probabilities[row]:
            raise InputError(
                f"{where} holds a value that is no probability. Give numbers from 0 to 1."
            )
        raise InputError(f"{where} sums to {sums[row]:.6g}, not 1. Divide it by its sum.")
    table.flags.writeable = False
    return table


def estimate(counts: StateCounts, previous: Parameters | None = None) -> Parameters:
    """Do the M-step: take relative frequencies. An empty row stays as it was, or is uniform."""
    return Parameters(
        normalised(counts.start, previous.start if previous else None),
        normalised(counts.transitions, previous.transitions if previous else None),
        normalised(counts.emissions, previous.emissions if previous else None),
    )


def normalised(counts: Floats, default: Floats | None = None) -> Floats:
    """Return `counts` with each row scaled to sum to one. An empty row comes from `default`."""
    totals = counts.sum(axis=-1, keepdims=True)
    is_empty = totals[..., 0] == 0
    rows: Floats = counts / np.where(totals == 0, 1.0, totals)
    rows[is_empty] = 1 / counts.shape[-1] if default is None else default[is_empty]
    return rows


def random_parameters(state_count: int, symbol_count: int, seed: int) -> Parameters:
    """Return a model whose rows are drawn uniformly from all distributions."""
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
    padded = np.zeros((count, width + -width % GROUP))
    padded[:, :width] = rows
    return padded
