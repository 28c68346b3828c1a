"""TextRank (Mihalcea and Tarau, 2004): a word matters if it is near words that matter."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import TypeVar

Word = TypeVar("Word", bound=Hashable)

WINDOW = 3  # how many of the following content words each is linked to
DAMPING = 0.85
ROUNDS = 20


def ranks(words: Sequence[Word]) -> dict[Word, float]:
    """The PageRank of each distinct word, about 1 on average."""
    links: defaultdict[Word, Counter[Word]] = defaultdict(Counter)
    for distance in range(1, WINDOW + 1):
        for word, other in zip(words, words[distance:], strict=False):
            if word != other:
                links[word][other] += 1
                links[other][word] += 1
    degrees = {word: near.total() for word, near in links.items()}
    rank = dict.fromkeys(words, 1.0)
    for _ in range(ROUNDS):
        shares = {word: DAMPING * rank[word] / degree for word, degree in degrees.items()}
        for word, near in links.items():
            rank[word] = 1 - DAMPING + sum([shares[other] * n for other, n in near.items()])
    return rank
