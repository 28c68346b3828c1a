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
LONGEST_REMEMBERED = 100  # characters

Ending = tuple[int, str]  # how much of the word is in capitals, and its last letters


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
        self._edits: dict[str, dict[Ending, list[Edit]]] = {}
        self._commonest: dict[tuple[str, Ending], list[tuple[Edit, int]]] = {}

    def __call__(self, word: str, tag: str) -> str:
        found = self._found[tag]
        lemma = found.get(word)
        if lemma is None:
            if len(found) >= MAX_REMEMBERED:
                found.clear()
            lemma = self._look_up(word.replace("’", "'"), tag) or self._guess(word, tag)
            if len(word) <= LONGEST_REMEMBERED:
                found[word] = lemma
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
        odds: dict[str, float] = {}
        made: dict[Edit, str] = {}  # most edits are suggested by several endings
        for ending in _endings(word):
            if not (edits := self._commonest_edits(tag, ending)):
                break
            total = SHORTER_ENDING_WEIGHT
            for edit, count in edits:
                if edit not in made:
                    made[edit] = edit.apply(word)
                total += count if made[edit] else 0
            for lemma in odds:
                odds[lemma] = odds[lemma] * SHORTER_ENDING_WEIGHT / total
            for edit, count in edits:
                if lemma := made[edit]:
                    odds[lemma] = odds.get(lemma, 0.0) + count / total
        most = max(odds.values(), default=0.0)
        likely = [lemma for lemma in odds if odds[lemma] * KNOWN_LEMMA_ODDS >= most] or [word]
        if len(likely) == 1:
            return likely[0]
        return max(likely, key=lambda lemma: odds[lemma] * self._support(lemma, tag))

    def _commonest_edits(self, tag: str, ending: Ending) -> list[tuple[Edit, int]]:
        commonest = self._commonest.get((tag, ending))
        if commonest is None:
            edits = self._edits.get(tag) or self._edits.setdefault(tag, self._edits_by_ending(tag))
            if ending not in edits:
                return []
            commonest = Counter(edits[ending]).most_common(EDITS_PER_ENDING)
            self._commonest[tag, ending] = commonest
        return commonest

    def _support(self, lemma: str, tag: str) -> float:
        if lemma in self._lemma_sets[tag]:
            return KNOWN_LEMMA_ODDS
        return KNOWN_WORD_ODDS if self._is_word(lemma) else 1.0

    def _edits_by_ending(self, tag: str) -> dict[Ending, list[Edit]]:
        edits: dict[Ending, list[Edit]] = defaultdict(list)
        for word, lemma in self._known.get(tag, {}).items():
            edit = Edit.between(word, lemma)
            for ending in _endings(word):
                edits[ending].append(edit)
        return dict(edits)


def _endings(word: str) -> list[Ending]:
    """From the empty one up."""
    case, lower = word[:1].isupper() + word.isupper(), word.lower()
    return [
        (case, lower[len(lower) - size :]) for size in range(min(len(lower), LONGEST_ENDING) + 1)
    ]
