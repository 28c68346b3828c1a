"""λ from sequences whose states are known."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.hmm.dense.alphabet import Alphabet
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import Floats, Parameters, StateCounts, estimate


def from_pairs(
    sequences: Sequence[Sequence[Any]], smoothing: float, unknown: Any
) -> tuple[Parameters, Alphabet, Alphabet]:
    """Return λ with its states and symbols, counted in sequences of (symbol, state)."""
    pairs = list(chain.from_iterable(sequences))
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputTypeError("A labelled step is not a pair. Give lists of (symbol, state).")
    if not pairs:
        raise InputError("There is nothing to count. Give at least one labelled step.")
    observed, labels = [symbol for symbol, _ in pairs], [state for _, state in pairs]
    symbols = Alphabet.seen("symbol", observed if unknown is None else [*observed, unknown])
    states = Alphabet.seen("state", labels)
    batch = Batch.of(symbols.encode(observed), list(map(len, sequences)))
    counts = StateCounts.zeros(states.size, symbols.size)
    counts.add_paths(batch.symbols, states.encode(labels), batch.offsets)
    if unknown is not None:
        (column,) = symbols.encode([unknown])
        if not counts.emissions[:, column].any():  # or the data itself shows how it is emitted
            counts.emissions[:, column] = _expected_unseen(counts.emissions)
    smoothed = StateCounts(*(table + smoothing for table in vars(counts).values()))
    return estimate(smoothed), states, symbols


def _expected_unseen(emissions: Floats) -> Floats:
    """Good-Turing: a state emits new symbols as often as it emitted those that were seen once.

    One more for each state keeps a new symbol possible wherever it falls.
    """
    return emissions.sum(axis=1, where=np.equal(emissions.sum(axis=0), 1)) + 1
