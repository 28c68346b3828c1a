"""Lemmas by counting: a known word's commonest, or else the edit that its ending suggests."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from hmm_tagger.document import Passage
from hmm_tagger.tallies import Tallied, Tally

LONGEST_ENDING = 6
LONGEST_PREFIX = 3
STEM_START = 3  # letters that must follow a prefix, for it to be one
SHORTER_ENDING_WEIGHT = 2.0  # in words with the longer ending
EDITS_PER_ENDING = 5
KNOWN_LEMMA_ODDS = 100.0  # how much likelier an edit is if it gives a lemma that training had
KNOWN_WORD_ODDS = 20.0  # or a word that the tagger knows
MAX_REMEMBERED = 100_000  # words for each tag


class Edit(NamedTuple):
    """How a lemma is made from a word, after the word is `lowered` or not."""

    lowered: bool
    prefix: str
    old_ending: str
    new_ending: str

    @classmethod
    def between(cls, word: str, lemma: str) -> "Edit":
        lowered = lemma == lemma.lower() and word != word.lower()
        word = word.lower() if lowered else word
        start = word.find(lemma[:STEM_START], 0, LONGEST_PREFIX + STEM_START)
        start = max(start, 0) if len(lemma) >= STEM_START else 0
        shared = len(commonprefix([word[start:], lemma]))  # noqa: RUF071  # by characters is meant
        return cls(lowered, word[:start], word[start + shared :], lemma[shared:])

    def apply(self, word: str) -> str:
        """Empty if the edit does not fit the word."""
        word = word.lower() if self.lowered else word
        stem = word[len(self.prefix) : len(word) - len(self.old_ending)]
        fits = stem and word.startswith(self.prefix) and word.endswith(self.old_ending)
        return stem + self.new_ending if fits else ""


class Lemmas(Tallied):
    """The tally is of (tag, word, lemma)."""

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        tally: Tally = Counter()
        for sentence in sentences:
            if sentence.lemmas and sentence.tags:
                tally.update(zip(sentence.tags, sentence.words, sentence.lemmas, strict=True))
        return Counter({key: count for key, count in tally.items() if key[2]})


class Lemmatizer:
    """Makes nothing until a lemma is asked for, and then only what that word's tag needs."""

    def __init__(self, lemmas: Lemmas, is_word: Callable[[str], bool]) -> None:
        self._lemmas = lemmas
        self._is_word = is_word
        self._found: dict[str, dict[str, str]] = defaultdict(dict)
        self._edits: dict[str, dict[tuple[int, str], Counter[Edit]]] = {}

    def __call__(self, word: str, tag: str) -> str:
        found = self._found[tag]
        lemma = found.get(word)
        if lemma is None:
            if len(found) >= MAX_REMEMBERED:
                found.clear()
            lemma = found[word] = self._look_up(word.replace("’", "'"), tag) or self._guess(
                word, tag
            )
        return lemma

    @cached_property
    def _known(self) -> dict[str, dict[str, str]]:
        """The commonest lemma, by tag and word."""
        known: dict[str, dict[str, str]] = defaultdict(dict)
        for (tag, word, lemma), _ in reversed(self._lemmas.tally().most_common()):
            known[tag][word.replace("’", "'")] = lemma
        return dict(known)

    @cached_property
    def _lemma_sets(self) -> dict[str, set[str]]:
        return {tag: set(lemmas.values()) for tag, lemmas in self._known.items()}

    def _look_up(self, word: str, tag: str) -> str | None:
        known = self._known.get(tag, {})
        return known.get(word) or known.get(word.lower()) or known.get(word.capitalize())

    def _guess(self, word: str, tag: str) -> str:
        """Each longer ending's edits are mixed with what the shorter ones suggest."""
        edits = self._edits.get(tag) or self._edits.setdefault(tag, self._edits_by_ending(tag))
        odds: dict[str, float] = {}
        for key in _endings(word):
            if key not in edits:
                break
            fitting = [(x.apply(word), n) for x, n in edits[key].most_common(EDITS_PER_ENDING)]
            total = sum(n for lemma, n in fitting if lemma) + SHORTER_ENDING_WEIGHT
            odds = {lemma: p * SHORTER_ENDING_WEIGHT / total for lemma, p in odds.items()}
            for lemma, count in fitting:
                if lemma:
                    odds[lemma] = odds.get(lemma, 0.0) + count / total
        return max(odds, key=lambda lemma: odds[lemma] * self._support(lemma, tag), default=word)

    def _support(self, lemma: str, tag: str) -> float:
        if lemma in self._lemma_sets[tag]:
            return KNOWN_LEMMA_ODDS
        return KNOWN_WORD_ODDS if self._is_word(lemma) else 1.0

    def _edits_by_ending(self, tag: str) -> dict[tuple[int, str], Counter[Edit]]:
        edits: dict[tuple[int, str], Counter[Edit]] = defaultdict(Counter)
        for word, lemma in self._known.get(tag, {}).items():
            edit = Edit.between(word, lemma)
            for key in _endings(word):
                edits[key][edit] += 1
        return dict(edits)


def _endings(word: str) -> list[tuple[int, str]]:
    """From the empty one up, each with how much of the word is in capitals."""
    case, lower = word[:1].isupper() + word.isupper(), word.lower()
    return [
        (case, lower[len(lower) - size :]) for size in range(min(len(lower), LONGEST_ENDING) + 1)
    ]
