"""TextRank (Mihalcea and Tarau, 2004): a word matters if it is near words that matter."""

from array import array
from collections.abc import Hashable, Sequence
from typing import TypeVar

from hmm_tagger.base.buffers import Buffer, zeros

Word = TypeVar("Word", bound=Hashable)

WINDOW = 3  # how many of the following content words each is linked to
DAMPING = 0.85
ROUNDS = 20
GAP = -1


def ranks(words: Sequence[Word | None], window: int = WINDOW) -> dict[Word, float]:
    """Return the PageRank of each distinct word, about 1 on average. None only makes a gap."""
    numbers: dict[Word, int] = {}
    numbered = [GAP if word is None else numbers.setdefault(word, len(numbers)) for word in words]
    return dict(zip(numbers, _ranks(array("i", numbered), len(numbers), window), strict=True))


def _ranks(sequence: Buffer, count: int, window: int) -> list[float]:
    """Rank the words numbered below `count`. The sequence serves as the graph."""
    rank, shares, degrees = array("d", [1.0]) * count, zeros("d", count), zeros("d", count)
    _pass_on(sequence, window, rank, degrees)  # every rank is still 1, so this counts the links
    for _ in range(ROUNDS):
        for word in range(count):
            if degrees[word]:
                shares[word] = DAMPING * rank[word] / degrees[word]
                rank[word] = 1 - DAMPING
        _pass_on(sequence, window, shares, rank)
    return [rank[word] for word in range(count)]


def _pass_on(sequence: Buffer, window: int, shares: Buffer, totals: Buffer) -> None:
    """Add each word's share to the total of each other word near it."""
    for index in range(len(sequence)):
        word = sequence[index]
        for later in range(index + 1, min(index + 1 + window, len(sequence))):
            other = sequence[later]
            if other != word and other != GAP and word != GAP:
                totals[word] += shares[other]
                totals[other] += shares[word]
