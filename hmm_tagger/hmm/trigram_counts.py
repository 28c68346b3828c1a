"""Counts of triples of ids. Whole or expected, they add."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from hmm_tagger.base.buffers import Arrays, inflated

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

ID_BITS = 21
MAX_ID = (1 << ID_BITS) - 1


def pack(first: Array, second: Array, third: Array) -> Array:
    """Return one sortable key for each triple."""
    return (first.astype(np.int64) << ID_BITS | second) << ID_BITS | third


def with_histories(sequence: Array, boundary: int) -> tuple[Array, Array, Array]:
    """Return each item with the two before it. A history begins anew after a boundary."""
    padded = np.concatenate([[boundary, boundary], sequence])
    return np.where(padded[1:-1] == boundary, boundary, padded[:-2]), padded[1:-1], sequence


def sum_by_key(keys: Array, values: Array, kind: Any = None) -> tuple[Array, Array]:
    """Return the distinct keys in order, and the sum of each one's values. `kind` is the sort's."""
    if not len(keys):
        return keys, values
    order = np.argsort(keys, kind=kind)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(values[order], firsts, dtype=np.float64)


def as_types(counts: Array) -> Array:
    """Count distinct types for smoothing, where a fraction of a count is a fraction of a type."""
    return np.minimum(counts, 1)


def find(sorted_keys: Array, wanted: Array) -> tuple[Array, Array]:
    """Return the index of each wanted key in `sorted_keys`, and whether it is there at all."""
    if not len(sorted_keys):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    positions = np.searchsorted(sorted_keys, wanted).clip(max=len(sorted_keys) - 1)
    return positions, sorted_keys[positions] == wanted


def largest(values: Array, count: int) -> Array:
    """Return whether each value is among the `count` largest. Ties go to the earlier."""
    is_kept = np.zeros(len(values), bool)
    is_kept[np.argsort(-values, kind="stable")[:count]] = True
    return is_kept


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
    def total(cls, parts: Sequence[Self]) -> Self:
        """Return the sum of several tables."""
        if len(filled := [part for part in parts if len(part)]) == 1:
            return filled[0]
        keys = np.concatenate([part.keys for part in parts])
        values = np.concatenate([part.values for part in parts])
        return cls.of(*sum_by_key(keys, values, "stable"))  # which merges the sorted runs

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> Self:
        """Read back the counts that `arrays` stored under `name`."""
        planes = np.frombuffer(inflated(arrays[name]), np.uint8).reshape(4, 4, -1)
        *steps, value_bits = np.ascontiguousarray(planes.transpose(0, 2, 1)).view("<i4")[..., 0]
        keys = np.zeros(len(value_bits), np.int64)
        for step in steps:
            # An id is the sum of the steps since its run began. A run shares the ids before it.
            sums = np.append(0, step.cumsum())
            starts = np.arange(len(keys)) * (np.diff(keys, prepend=0) != 0)
            keys = keys << ID_BITS | sums[1:] - sums[np.maximum.accumulate(starts)]
        values = value_bits.view(np.float32).copy()
        are_sorted = (np.diff(keys) > 0).all() and (keys >= 0).all()
        if not (are_sorted and (np.isfinite(values) & (values > 0)).all()):
            raise ValueError("its counts are not valid")
        return cls(keys, values)

    def arrays(self, name: str) -> Arrays:
        """Return the counts as deflated bytes, laid out so that they deflate well.

        There are four columns of 32 bits: the three ids and the count. Within a run of triples
        that share their earlier ids, an id is stored as its step from that of the triple before.
        Each column is then split into planes: the lowest byte of every number, the next, and so on.
        """
        steps = []
        for index, column in enumerate(self.columns()):
            starts_run = np.diff(self.keys >> (3 - index) * ID_BITS, prepend=0) != 0
            steps.append(np.where(starts_run, column, np.diff(column, prepend=0)))
        table = np.stack([*steps, self.values.view(np.int32)]).astype("<i4")
        planes = table.view(np.uint8).reshape(4, -1, 4).transpose(0, 2, 1)
        packer = zlib.compressobj(strategy=zlib.Z_RLE)  # far faster, and no worse on such bytes
        return {name: memoryview(packer.compress(planes.tobytes()) + packer.flush())}

    def __len__(self) -> int:
        return len(self.keys)

    def columns(self) -> tuple[Array, Array, Array]:
        """Return the first, second and third id of each triple."""
        return self.keys >> 2 * ID_BITS, self.keys >> ID_BITS & MAX_ID, self.keys & MAX_ID

    def renumbered(self, new_ids: Array) -> Self:
        """Return the same counts under other ids. Triples that become equal add up."""
        return self.of(pack(*(new_ids[column] for column in self.columns())), self.values)

    def scaled(self, weight: float) -> Self:
        return type(self)(self.keys, self.values * np.float32(weight))

    def where(self, is_kept: Array) -> Self:
        return type(self)(self.keys[is_kept], self.values[is_kept])

    def largest(self, limit: int) -> Self:
        """Return the `limit` triples with the largest counts."""
        return self if len(self) <= limit else self.where(largest(self.values, limit))


NO_COUNTS = TrigramCounts.of(np.zeros(0, np.int64))
