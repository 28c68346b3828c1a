"""The probability of an unknown word's spelling, which likelihoods need and tagging does not."""

from collections import Counter
from collections.abc import Iterable
from math import log

from hmm_tagger.text.text import fold

EDGE = "\n"  # before and after each word
CODE_POINTS = 0x110000


class CharacterModel:
    """A Witten-Bell trigram model of the characters of a vocabulary."""

    def __init__(self, words: Iterable[str]) -> None:
        text = EDGE * 2 + (EDGE * 2).join(words) + EDGE
        trigrams = Counter(text[i : i + 3] for i in range(len(text) - 2))
        self.counts: Counter[str] = Counter()
        for trigram, count in trigrams.items():
            if trigram[1:] != EDGE * 2:
                for start in range(3):
                    self.counts[trigram[start:]] += count
        self.totals: Counter[str] = Counter()
        self.types: Counter[str] = Counter()
        for gram, count in self.counts.items():
            self.totals[gram[:-1]] += count
            self.types[gram[:-1]] += 1

    def log_probability(self, word: str) -> float:
        text = EDGE * 2 + fold(word) + EDGE
        return sum(log(self._probability(text[i : i + 3])) for i in range(len(text) - 2))

    def _probability(self, gram: str) -> float:
        if not gram:
            return 1 / CODE_POINTS
        types = self.types[gram[:-1]] or 1
        shorter = self._probability(gram[1:])
        return (self.counts[gram] + types * shorter) / (self.totals[gram[:-1]] + types)
