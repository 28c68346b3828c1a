"""Edits, which make a lemma from a word, and which of them each ending suggests."""

from collections.abc import Container

from hmm_tagger.morphology.capitals import SmallLetters

LONGEST_ENDING = 6
LONGEST_PREFIX = 3
STEM_START = 3  # letters that must follow a prefix, for it to be one
SHORTER_ENDING_WEIGHT = 3.0  # against the counts of a longer one
LEAST_WEIGHT = 1e-3  # that is left for shorter endings, for them to be asked


class Edit:
    """Whether a word is lowered first, its prefix and ending to take off, and the ending to put on.

    uses         the number of words that training had with it
    is_regular   False if a dictionary lists them all as irregular, and so would list any other
    chance       scratch space, which holds for the `call` of `Endings.suggestions` with that number
    """

    def __init__(self, lowers: bool, prefix: str, old_ending: str, new_ending: str) -> None:
        self.lowers = lowers
        self.prefix = prefix
        self.old_ending = old_ending
        self.new_ending = new_ending
        self.uses = 0
        self.is_regular = False
        self.call, self.chance = 0, 0.0

    def applied(self, word: str, lower: str) -> str:
        """Return the edited word, or "" if the edit does not fit. `lower` is it in lower case."""
        word = lower if self.lowers else word
        start, end = len(self.prefix), len(word) - len(self.old_ending)
        if start < end and word.endswith(self.old_ending) and word.startswith(self.prefix):
            return word[start:end] + self.new_ending
        return ""

    def is_safe_for(self, word: str) -> bool:
        """Return whether the edit can be trusted, though nothing shows its result to be a word."""
        stem = len(word) - len(self.old_ending)
        is_usual = self.uses > 1 and stem + len(self.new_ending) >= STEM_START
        return is_usual or stem > len(self.old_ending)


def lowered(word: str, small_letters: SmallLetters) -> str:
    for letter in word:
        if (letter < "a" or letter > "z") and ord(letter) in small_letters:
            return word.translate(small_letters).lower()
    return word.lower()


def difference(word: str, lower: str, lemma: str) -> tuple[bool, str, str, str]:
    """Return the arguments of the `Edit` that makes `lemma`."""
    lowers = word != lower and lemma == lemma.lower()
    word = lower if lowers else word
    if word == lemma:
        return lowers, "", "", ""
    start = word.find(lemma[:STEM_START], 0, LONGEST_PREFIX + STEM_START)
    start = max(start, 0) if len(lemma) >= STEM_START else 0
    shared, most = 0, min(len(word) - start, len(lemma))
    while shared < most and word[start + shared] == lemma[shared]:
        shared += 1
    if shared == len(lemma) and word[start + shared :].startswith(lemma[shared - 1 :]):
        shared -= 1  # so that `stopped` teaches `-pped`, and nothing about `wiped`
    return lowers, word[:start], word[start + shared :], lemma[shared:]


class Ending:
    """The words with one ending. `longer` leads on by the letter before it, and `shorter` back.

    `counts` has the edits that lie within the ending, each with the number of longer endings that
    have it, as in Kneser-Ney smoothing. So a thousand words in `-ed` say little about `crowd`.
    """

    def __init__(self, shorter: "Ending | None") -> None:
        self.shorter = shorter
        self.longer: dict[str, Ending] = {}
        self.counts: dict[Edit, int] = {}
        self.total = 0

    def add(self, edit: Edit, length: int) -> None:
        """Count an edit for this ending, which has `length` letters, and for shorter ones."""
        if len(edit.old_ending) <= length:
            count = self.counts[edit] = self.counts.get(edit, 0) + 1
            self.total += 1
            if count == 1 and self.shorter is not None:
                self.shorter.add(edit, length - 1)


class Endings:
    """The endings of some words, apart for those in lower case, capitalised and in capitals."""

    def __init__(
        self, lemma_by_word: dict[str, str], irregular: Container[str], small_letters: SmallLetters
    ) -> None:
        self.roots = [Ending(None), Ending(None), Ending(None)]
        self.calls = 0
        edits: dict[tuple[bool, str, str, str], Edit] = {}
        for word, lemma in lemma_by_word.items():
            lower = lowered(word, small_letters)
            change = difference(word, lower, lemma)
            if change not in edits:
                edits[change] = Edit(*change)
            self._add(word, lower, edits[change], lower not in irregular)

    def _add(self, word: str, lower: str, edit: Edit, is_regular: bool) -> None:
        edit.uses += 1
        edit.is_regular |= is_regular
        ending = self._root(word)
        longest = min(len(lower), LONGEST_ENDING)
        for length in range(1, longest + 1):
            letter = lower[len(lower) - length]
            if letter not in ending.longer:
                ending.longer[letter] = Ending(ending)
            ending = ending.longer[letter]
        ending.add(edit, longest)

    def suggestions(self, word: str, lower: str) -> list[Edit]:
        """Return edits, each with its `chance` until the next call. Longer endings count more."""
        edits = []
        self.calls += 1
        ending: Ending | None = self._longest(word, lower)
        left = 1.0  # of the probability, for the shorter endings
        while ending is not None and left > LEAST_WEIGHT:
            share = left / (ending.total + SHORTER_ENDING_WEIGHT)
            for edit, count in ending.counts.items():
                if edit.call != self.calls:
                    edit.call, edit.chance = self.calls, 0.0
                    edits.append(edit)
                edit.chance += share * count
            left, ending = share * SHORTER_ENDING_WEIGHT, ending.shorter
        return edits

    def _longest(self, word: str, lower: str) -> Ending:
        ending = self._root(word)
        for length in range(1, len(lower) + 1):
            longer = ending.longer.get(lower[len(lower) - length])
            if longer is None:
                break
            ending = longer
        return ending

    def _root(self, word: str) -> Ending:
        return self.roots[1 + word.isupper() if word and word[0].isupper() else 0]
