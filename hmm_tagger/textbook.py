"""`HMM`: the textbook model λ = (π, A, B), for any sequence of symbols."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from hmm_tagger.document import as_count, as_list, as_seed
from hmm_tagger.errors import InputError
from hmm_tagger.explanation.matrices import Matrices, model_matrices, trellis_matrices
from hmm_tagger.explanation.result import Explanation
from hmm_tagger.explanation.states import DenseTrellis
from hmm_tagger.hmm.dense import inference, sampling
from hmm_tagger.hmm.dense.alphabet import Alphabet
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.baum_welch import expect, shard_steps, untied
from hmm_tagger.hmm.dense.dictionaries import from_dictionaries
from hmm_tagger.hmm.dense.labelled import from_pairs
from hmm_tagger.hmm.dense.parameters import (
    MAX_CELLS,
    Floats,
    Ids,
    checked_parameters,
    estimate,
    random_parameters,
)
from hmm_tagger.storage import hmm_file
from hmm_tagger.training.em import iterate
from hmm_tagger.training.history import Iteration, StopReason

Observations = Iterable[Any]
Names = Sequence[Hashable]

MAX_ITERATIONS = 1_000_000


class Recursion(NamedTuple):
    """The result of the forward or backward algorithm. `log_table[t, i]` is log α or log β."""

    log_likelihood: float
    log_table: Floats

    @property
    def table(self) -> Floats:
        """α or β itself, which underflows to zero on a long sequence."""
        return np.exp(self.log_table)


class Path(NamedTuple):
    """A state for each step, with the log-probability of those and the observations together."""

    states: list[Any]
    log_prob: float


class ViterbiTables(NamedTuple):
    """`psi[t, j]` is the state before j on the best path to j at step t. Its first row is -1."""

    log_delta: Floats
    psi: Ids

    @property
    def delta(self) -> Floats:
        return np.exp(self.log_delta)


class Sample(NamedTuple):
    states: list[Any]
    observations: list[Any]


class Training(NamedTuple):
    """What Baum-Welch learnt. `history[k]` is the log-likelihood after k updates."""

    model: "HMM"
    history: list[float]
    stop_reason: StopReason


class HMM:
    """A first-order hidden Markov model with discrete symbols. It never changes.

    start[i]            P(the first state is i)
    transitions[i, j]   P(state j follows state i)
    emissions[i, k]     P(state i emits symbol k)

    States and symbols count from 0, or go by the names in `states` and `symbols`. Each table
    may be a dictionary by those names. The symbol `unknown` stands for any that the model lacks.
    """

    def __init__(
        self,
        start: Any,
        transitions: Any,
        emissions: Any,
        *,
        states: Names | None = None,
        symbols: Names | None = None,
        unknown: str | None = None,
    ) -> None:
        tables = start, transitions, emissions
        if any(isinstance(table, Mapping) for table in tables):
            self._parameters, states, symbols = from_dictionaries(*tables, states, symbols)
        else:
            self._parameters = checked_parameters(*tables)
        state_count, symbol_count = self.emissions.shape
        self._states = Alphabet("state", state_count, states)
        self._symbols = Alphabet("symbol", symbol_count, symbols, unknown)

    @classmethod
    def random(cls, states: int | Names, symbols: int | Names, *, seed: int = 0) -> "HMM":
        """Draw a model to start Baum-Welch from. `states` and `symbols` are counts or names."""
        rows, columns = Alphabet.of("state", states), Alphabet.of("symbol", symbols)
        model = random_parameters(rows.size, columns.size, as_seed(seed))
        return cls(**model.tables_by_name(), states=rows.names, symbols=columns.names, unknown=None)

    @classmethod
    def from_labelled(
        cls,
        sequences: Iterable[Iterable[tuple[Any, Any]]],
        *,
        smoothing: float = 0.0,
        unknown: str | None = None,
    ) -> "HMM":
        """Estimate a model by relative frequencies in `sequences` of (symbol, state).

        smoothing   is added to every count
        unknown     names a further symbol, which stands for all those that were never seen
        """
        _check_number(smoothing, "smoothing")
        given = as_list(sequences, "sequences", "lists")
        listed = [list(as_list(sequence, "a sequence", "pairs")) for sequence in given]
        model, states, symbols = from_pairs(listed, smoothing, unknown)
        tables = model.tables_by_name()
        return cls(**tables, states=states.names, symbols=symbols.names, unknown=unknown)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "HMM":
        """Read a model that `save` wrote, or JSON that has the arguments of `HMM` as keys."""
        return hmm_file.read(path, cls)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model: as JSON if the name ends in .json, otherwise with a checksum."""
        hmm_file.write(path, self._fields())

    @property
    def start(self) -> Floats:
        """π[i]: the probability that the first state is i."""
        return self._parameters.start

    @property
    def transitions(self) -> Floats:
        """A[i, j]: the probability that state j follows state i."""
        return self._parameters.transitions

    @property
    def emissions(self) -> Floats:
        """B[i, k]: the probability that state i emits symbol k."""
        return self._parameters.emissions

    @property
    def states(self) -> Sequence[Any]:
        return self._states.names or range(self._states.size)

    @property
    def symbols(self) -> Sequence[Any]:
        return self._symbols.names or range(self._symbols.size)

    @property
    def unknown(self) -> str | None:
        return self._symbols.unknown

    def log_likelihood(self, observations: Observations) -> float:
        """Return the natural log of P(observations), summed over every path."""
        return float(inference.log_likelihoods(self._parameters, self._one(observations))[0])

    def log_likelihood_batch(self, sequences: Iterable[Observations]) -> Floats:
        """Return the `log_likelihood` of each sequence, much faster than a loop would."""
        return inference.log_likelihoods(self._parameters, self._many(sequences))

    def forward(self, observations: Observations) -> Recursion:
        """Return the log-likelihood and α[t, i]: P(the symbols up to t, and state i at t)."""
        table = inference.log_alpha(self._parameters, self._one(observations))
        return Recursion(inference.log_total(table[-1]) if len(table) else 0.0, table)

    def backward(self, observations: Observations) -> Recursion:
        """Return the log-likelihood and β[t, i]: P(the symbols after t | state i at t)."""
        sequence = self._one(observations)
        table = inference.log_beta(self._parameters, sequence)
        total = inference.backward_log_likelihood(self._parameters, sequence, table)
        return Recursion(total, table)

    def posteriors(self, observations: Observations) -> Floats:
        """Return γ[t, i]: P(state i at t | observations)."""
        return inference.posteriors(self._parameters, self._one(observations))

    def pair_posteriors(self, observations: Observations) -> Floats:
        """Return ξ[t, i, j]: P(state i at t and state j at t + 1 | observations)."""
        return inference.pair_posteriors(self._parameters, self._one(observations))

    def posterior_decode(self, observations: Observations) -> list[Any]:
        """Return the likeliest state at each step. Together they need not be a possible path."""
        return self._states.decode(self.posteriors(observations).argmax(axis=1))

    def viterbi(self, observations: Observations) -> Path:
        """Return the likeliest path of states for a sequence of symbols."""
        log_probs, states = inference.best_paths(self._parameters, self._one(observations))
        return Path(self._states.decode(states), float(log_probs[0]))

    def viterbi_batch(self, sequences: Iterable[Observations]) -> list[Path]:
        """Return the likeliest path for each sequence, much faster than a loop would."""
        batch = self._many(sequences)
        log_probs, paths = inference.best_paths(self._parameters, batch)
        states = self._states.decode(paths)
        # One sequence keeps the whole list, since a slice would copy it.
        parts = map(states.__getitem__, batch.spans()) if batch.size != 1 else [states]
        return list(map(Path, parts, log_probs.tolist()))

    def viterbi_tables(self, observations: Observations) -> ViterbiTables:
        """Return δ and ψ, from which `viterbi` backtracks."""
        return ViterbiTables(*inference.viterbi_tables(self._parameters, self._one(observations)))

    def tables(self, observations: Observations | None = None) -> Matrices:
        """Return tables to print: π, A and B, or the worked solution for `observations`.

        That is α, β, γ, δ, ψ and ξ, and then a table with P(O | λ) and the best path.
        """
        if observations is None:
            return Matrices(model_matrices(self._parameters, self.states, self.symbols))
        return Matrices(trellis_matrices(self._trellis(observations)))

    def explain(
        self, observations: Observations, *, expected: Iterable[Any] | None = None
    ) -> Explanation:
        """Say why `viterbi` chose its path, and not the runner-up or the `expected` states.

        `expected` has a state, or None for any, at each step.
        """
        return self._trellis(observations).explanation(expected)

    def baum_welch(
        self,
        sequences: Iterable[Observations],
        iterations: int = 10,
        *,
        tolerance: float = 1e-6,
        executor: Executor | None = None,
        on_iteration: Callable[[int, float], object] | None = None,
    ) -> Training:
        """Learn a new model under which `sequences` are likelier, starting from this one.

        iterations     the most updates to make; Ctrl-C stops sooner, and keeps what was learnt
        tolerance      stop at a gain in log-likelihood within this
        executor       where to run the E-step; by default, on a thread for each core
        on_iteration   is called with the number and the log-likelihood of each update

        States that are too alike for Baum-Welch ever to part are first given uneven emissions.
        """
        _check_number(tolerance, "tolerance")
        batch = self._many(sequences)
        if not len(batch.symbols):
            raise InputError("There is nothing to learn from. Give at least one observation.")
        limit = as_count(iterations, "iterations", 0, MAX_ITERATIONS)
        shards = list(batch.shards(shard_steps(*self.emissions.shape)))

        def report(step: Iteration) -> None:
            if on_iteration and step.number:
                on_iteration(step.number, step.log_likelihood)

        start = untied(shards, executor, self._parameters) if limit else self._parameters
        learning = iterate(
            start, partial(expect, shards, executor), estimate, limit, report, tolerance=tolerance
        )
        return Training(
            _rebuild(self._fields() | learning.model.tables_by_name()),
            [step.log_likelihood for step in learning.history],
            learning.stop_reason,
        )

    def sample(self, length: int, *, seed: int | None = None) -> Sample:
        """Draw `length` states and the symbols that they emit. A `seed` makes that repeatable."""
        steps = as_count(length, "length", 0, MAX_CELLS)
        seed = None if seed is None else as_seed(seed)
        states, symbols = sampling.sample(self._parameters, steps, seed)
        return Sample(self._states.decode(states), self._symbols.decode(symbols))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._fields(),)

    def __repr__(self) -> str:
        return f"<HMM: {self._states.size} states, {self._symbols.size} symbols>"

    def __str__(self) -> str:
        return str(self.tables())

    def _repr_html_(self) -> str:
        return self.tables()._repr_html_()

    def _fields(self) -> dict[str, Any]:
        names = {"states": self._states.names, "symbols": self._symbols.names}
        return {**names, "unknown": self.unknown, **self._parameters.tables_by_name()}

    def _trellis(self, observations: Observations) -> DenseTrellis:
        return DenseTrellis(self._parameters, self.states, self._symbols, observations)

    def _one(self, observations: Observations) -> Batch:
        symbols = self._symbols.encode(observations)
        return Batch.of(symbols, [len(symbols)])

    def _many(self, sequences: Iterable[Observations]) -> Batch:
        return Batch.of(*self._symbols.encode_all(as_list(sequences, "sequences", "sequences")))


def _rebuild(fields: dict[str, Any]) -> HMM:
    return HMM(**fields)


def _check_number(value: Any, name: str) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < float("inf"):
        raise InputError(f"{name} is {value!r}. Give a number that is 0 or more.")
