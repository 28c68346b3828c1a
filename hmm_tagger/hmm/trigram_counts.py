"""Counts of triples of ids. Whole or expected, they add."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from hmm_tagger.buffers import Arrays, flat

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

ID_BITS = 21
MAX_ID = (1 << ID_BITS) - 1


def pack(first: Array, second: Array, third: Array) -> Array:
    """One sortable key for each triple."""
    return (first.astype(np.int64) << ID_BITS | second) << ID_BITS | third


def sum_by_key(keys: Array, values: Array) -> tuple[Array, Array]:
    """The distinct keys in order, and the sum of the values of each."""
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(values[order], firsts, dtype=np.float64)


def as_types(counts: Array) -> Array:
    """How much of a distinct type each count is: a fraction of a count is a fraction of one."""
    return np.minimum(counts, 1)


def find(sorted_keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each wanted key is among `sorted_keys`, and whether it is there at all."""
    if not len(sorted_keys):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    positions = np.searchsorted(sorted_keys, wanted).clip(max=len(sorted_keys) - 1)
    return positions, sorted_keys[positions] == wanted


@dataclass(frozen=True, eq=False)
class TrigramCounts:
    """Sorted, distinct keys with a positive count each."""

    keys: Array
    values: Array

    @classmethod
    def of(cls, keys: Array, values: Array | None = None) -> Self:
        """Count packed triples, each once or by its value."""
        if values is None:
            keys, values = np.unique(keys, return_counts=True)
        elif not (keys[1:] > keys[:-1]).all():  # renumbering often keeps the order
            keys, values = sum_by_key(keys, values)
        return cls(keys, values.astype(np.float32))

    @classmethod
    def empty(cls) -> Self:
        return cls.of(np.zeros(0, np.int64))

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """The sum of several tables."""
        keys = np.concatenate([part.keys for part in parts])
        return cls.of(keys, np.concatenate([part.values for part in parts]))

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> Self:
        keys = np.frombuffer(arrays[f"{name}.gaps"], np.int64).cumsum()
        values = np.frombuffer(arrays[f"{name}.values"], np.float32)
        if len(keys) != len(values) or (keys < 0).any() or not (values > 0).all():
            raise ValueError("its counts are not valid")
        return cls(keys, values)

    def arrays(self, name: str) -> Arrays:
        gaps = np.diff(self.keys, prepend=0)  # which compress far better than the keys
        return {f"{name}.gaps": flat(gaps), f"{name}.values": flat(self.values)}

    def __len__(self) -> int:
        return len(self.keys)

    def columns(self) -> tuple[Array, Array, Array]:
        """The first, second and third id of each triple."""
        return self.keys >> 2 * ID_BITS, self.keys >> ID_BITS & MAX_ID, self.keys & MAX_ID

    def renumbered(self, new_ids: Array) -> Self:
        """The same counts under other ids. Triples that become equal add up."""
        return self.of(pack(*(new_ids[column] for column in self.columns())), self.values)

    def scaled(self, weight: float) -> Self:
        return type(self)(self.keys, self.values * np.float32(weight))

    def largest(self, limit: int) -> Self:
        """The `limit` triples with the largest counts."""
        if len(self) <= limit:
            return self
        kept = np.sort(np.argsort(-self.values, kind="stable")[:limit])
        return type(self)(self.keys[kept], self.values[kept])
