"""Edits, which make a lemma from a word, and which of them each ending suggests."""

from operator import itemgetter
from os.path import commonprefix

LONGEST_ENDING = 6
LONGEST_PREFIX = 3
STEM_START = 3  # letters that must follow a prefix, for it to be one
SHORTER_ENDING_WEIGHT = 2.0  # in words with the longer ending
EDITS_PER_ENDING = 5
COUNT = itemgetter(1)

# Whether the word is lowered first, its prefix and ending to take off, and the ending to put on.
Edit = tuple[bool, str, str, str]


def edit_between(word: str, lemma: str) -> Edit:
    lowered = lemma == lemma.lower() and word != word.lower()
    word = word.lower() if lowered else word
    start = word.find(lemma[:STEM_START], 0, LONGEST_PREFIX + STEM_START)
    start = max(start, 0) if len(lemma) >= STEM_START else 0
    shared = len(commonprefix([word[start:], lemma]))  # noqa: RUF071  # by characters is meant
    return lowered, word[:start], word[start + shared :], lemma[shared:]


def edited(word: str, lower: str, edit: Edit) -> str:
    """Empty if the edit does not fit the word, which is `lower` in lower case."""
    lowered, prefix, old_ending, new_ending = edit
    word = lower if lowered else word
    stem_end = len(word) - len(old_ending)
    if len(prefix) < stem_end and word.endswith(old_ending) and word.startswith(prefix):
        return word[len(prefix) : stem_end] + new_ending
    return ""


class Ending:
    """The `edits` of the words with one ending. `longer` leads on by the letter before it."""

    def __init__(self) -> None:
        self.edits: list[Edit] = []
        self.longer: dict[str, Ending] = {}
        self.ranked: list[tuple[Edit, int]] | None = None

    def commonest(self) -> list[tuple[Edit, int]]:
        """Edits with their counts. Most endings are never asked, so they are counted only now."""
        if self.ranked is None:
            counts: dict[Edit, int] = {}
            for edit in self.edits:
                counts[edit] = counts.get(edit, 0) + 1
            self.ranked = sorted(counts.items(), key=COUNT, reverse=True)[:EDITS_PER_ENDING]
        return self.ranked


class Endings:
    """The endings of some words, apart for those in lower case, capitalised and in capitals."""

    def __init__(self, lemma_by_word: dict[str, str]) -> None:
        self.roots = [Ending(), Ending(), Ending()]
        for word, lemma in lemma_by_word.items():
            self._add(word, edit_between(word, lemma))

    def _add(self, word: str, edit: Edit) -> None:
        ending = self._root(word)
        ending.edits.append(edit)
        for letter in _last_letters(word.lower()):
            if letter not in ending.longer:
                ending.longer[letter] = Ending()
            ending = ending.longer[letter]
            ending.edits.append(edit)

    def odds(self, word: str) -> dict[str, float]:
        """The chance of each lemma. An ending's edits are mixed with what shorter ones suggest."""
        lower = word.lower()
        ending = self._root(word)
        endings = [ending]
        for letter in _last_letters(lower):
            if letter not in ending.longer:
                break
            ending = ending.longer[letter]
            endings.append(ending)
        odds: dict[str, float] = {}
        left = 1.0  # of the probability, for the shorter endings
        for ending in reversed(endings):
            fitting = []
            total = SHORTER_ENDING_WEIGHT
            for edit, count in ending.commonest():
                if lemma := edited(word, lower, edit):
                    fitting.append((lemma, count))
                    total += count
            for lemma, count in fitting:
                odds[lemma] = odds.get(lemma, 0.0) + left * count / total
            left *= SHORTER_ENDING_WEIGHT / total
        return odds

    def _root(self, word: str) -> Ending:
        return self.roots[word[:1].isupper() + word.isupper()]


def _last_letters(word: str) -> str:
    """From the very last one backwards."""
    return word[max(len(word) - LONGEST_ENDING, 0) :][::-1]
