"""Keeps the counts of an endless text in bounded memory."""

from collections.abc import Callable
from heapq import nsmallest
from typing import TypeVar

Key = TypeVar("Key")
Entry = TypeVar("Entry")


def forget_rarest(entries: dict[Key, Entry], limit: int, count_of: Callable[[Entry], int]) -> None:
    """If there are more than `limit` entries, keep only half as many: the commonest.

    Among equals the oldest go, as they have had the longest to recur.
    """
    if len(entries) > limit:
        surplus = len(entries) - limit // 2
        for key in nsmallest(surplus, entries, lambda key: count_of(entries[key])):
            del entries[key]
