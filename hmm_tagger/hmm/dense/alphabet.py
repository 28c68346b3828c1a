"""The states or the symbols of a model: their names, and the ids that the recursions read."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import chain, repeat
from numbers import Integral
from typing import Any, Self

import numpy as np

from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.hmm.dense.parameters import Ids

NUMERAL = re.compile(r"0|-?[1-9][0-9]{0,17}")


class Alphabet:
    """`size` things of one `kind`, "state" or "symbol". Without names they count from 0.

    `unknown` is the one of the names that stands for any other.
    """

    def __init__(self, kind: str, size: int, names: Any = None, unknown: Any = None) -> None:
        self.kind = kind
        self.size = size
        self.names = None if names is None else self._checked_names(names)
        self._ids = {name: number for number, name in enumerate(self.names or ())}
        if self.names is not None and not len(self._ids) == len(self.names) == size:
            raise InputError(
                f"There are {len(self._ids)} different names for {size} {kind}s. Give each its own."
            )
        # The number 1 means the name "1", if there is one, and not the second of the names.
        numerals = {int(x): n for x, n in self._ids.items() if NUMERAL.fullmatch(str(x))}
        if any(number != n for number, n in numerals.items()) or unknown is not None:
            self._ids = numerals | self._ids
        self.unknown = unknown
        if not (unknown is None or (isinstance(unknown, str) and unknown in self._ids)):
            raise InputError(f"unknown is {unknown!r:.40}. Give the name of a {kind}, as a string.")

    @classmethod
    def of(cls, kind: str, wanted: Any) -> Self:
        """Make an alphabet from its size, or from its names."""
        if isinstance(wanted, Sequence | np.ndarray) and len(wanted):
            return cls(kind, len(wanted), wanted)
        if not isinstance(wanted, Integral) or wanted < 1:
            raise InputError(
                f"The {kind}s are {wanted!r:.40}. Give how many there are, or their names."
            )
        return cls(kind, int(wanted))

    @classmethod
    def seen(cls, kind: str, items: Sequence[Any]) -> Self:
        """Make the alphabet of some data. Numbers are ids, and names go by first appearance."""
        if all(isinstance(item, Integral) and int(item) >= 0 for item in items):
            return cls(kind, int(max(items)) + 1)
        return cls.of(kind, list(dict.fromkeys(cls(kind, 0)._checked_names(items))))

    def encode(self, items: Any, where: str = "the sequence") -> Ids:
        """Return the ids of one sequence, which `where` names in messages."""
        listed = self.listed(items)
        with suppress(KeyError, TypeError, ValueError):
            return self._ids_of(listed)
        raise self._fault(listed, where)

    def encode_all(self, sequences: Iterable[Any]) -> tuple[Ids, list[int]]:
        """Return the ids of several sequences end to end, and the length of each."""
        is_column = isinstance(sequences, np.ndarray) and sequences.shape[1:] == (1,)
        sequences = list(sequences)
        are_names = sequences and all(isinstance(x, str) and x in self._ids for x in sequences)
        if are_names or (is_column and len(sequences) > 1):
            raise InputTypeError(
                f"Got one sequence, which starts {sequences[:3]!r:.60}, where several are wanted. "
                "Put it in a list of sequences."
            )
        listed = [x if type(x) in (list, np.ndarray) else self.listed(x) for x in sequences]
        with suppress(KeyError, TypeError, ValueError):
            return self._ids_of(_joined(listed)), list(map(len, listed))
        # The sequences differ in kind, or one is at fault, so they are taken one by one.
        parts = [self.encode(x, f"sequence {number}") for number, x in enumerate(listed)]
        return np.concatenate(parts), list(map(len, parts))

    def decode(self, ids: Ids) -> list[Any]:
        # Listing bytes takes half the time of listing an array.
        numbers = list(ids.astype(np.uint8).tobytes()) if self.size <= 256 else ids.tolist()
        return list(map(self.names.__getitem__, numbers)) if self.names else numbers

    def _ids_of(self, items: Any) -> Ids:
        if not len(items):
            return np.zeros(0, np.int32)
        if self.unknown is not None:
            found = map(self._ids.get, items, repeat(self._ids[self.unknown]))
            return np.fromiter(found, np.int32, len(items))
        if self.names and not self._are_ids(items[0]):
            return np.fromiter(map(self._ids.__getitem__, items), np.int32, len(items))
        ids = np.asarray(items)
        ids = ids[:, 0] if ids.shape[1:] == (1,) else ids  # a column, as hmmlearn takes
        if ids.ndim != 1 or ids.dtype.kind not in "iub" or ids.min() < 0 or ids.max() >= self.size:
            raise ValueError
        return ids

    def _are_ids(self, first: Any) -> bool:
        """Return whether a sequence gives ids. It cannot if numbers are among the names."""
        return isinstance(first, Integral) and all(isinstance(name, str) for name in self._ids)

    def listed(self, items: Any) -> Any:
        is_scalar = not isinstance(items, Iterable) or getattr(items, "ndim", 1) == 0
        if is_scalar or isinstance(items, Mapping | Set):
            raise InputTypeError(
                f"Got {items!r:.40} as a sequence. Give a list of {self.kind}s, or a list of such "
                "lists where several sequences are wanted."
            )
        return items if isinstance(items, list | np.ndarray) else list(items)

    def _fault(self, items: Any, where: str) -> InputError:
        choices = f"whole numbers from 0 to {self.size - 1}"
        if self.names:
            choices = ", ".join(map(repr, self.names[:8])) + (", …" if self.size > 8 else "")
        for step, item in enumerate(items.tolist() if isinstance(items, np.ndarray) else items):
            if not self._has(item):
                return InputError(
                    f"Step {step} of {where} is {item!r:.40}, which is not one of the model's "
                    f"{self.kind}s. Give {choices}."
                )
        return InputError(f"There are both names and numbers in {where}. Give {choices}.")

    def _has(self, item: Any) -> bool:
        if self.unknown is not None:
            return isinstance(item, Hashable)
        if self.names and not self._are_ids(item):
            return isinstance(item, str | int) and item in self._ids
        return isinstance(item, Integral) and 0 <= int(item) < self.size

    def _checked_names(self, names: Any) -> tuple[Any, ...]:
        listed = [x.item() if isinstance(x, np.generic) else x for x in self.listed(names)]
        if not all(isinstance(name, str | int) for name in listed):
            raise InputTypeError(
                f"A {self.kind} has a name of the wrong type. Give strings or whole numbers."
            )
        return tuple(listed)


def _joined(sequences: list[Any]) -> Any:
    if len(sequences) == 1:
        return sequences[0]
    if set(map(type, sequences)) == {np.ndarray}:
        return np.concatenate(sequences)
    return list(chain.from_iterable(sequences))
