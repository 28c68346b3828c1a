"""The candidates for keywords: runs of content words, counted and weighed."""

from collections.abc import Callable, Container
from typing import Any

import cython

from hmm_tagger.document import Token
from hmm_tagger.text.text import Text
from hmm_tagger.vocabulary.roles import MODIFIER, Role

if not cython.compiled:
    from math import sqrt

MAX_WORDS = 4  # in a phrase
FIRST_CJK = 0x2E80
COMMON_IDF = 1.7  # below it, a word that is not a noun counts for less

# The factors in a term's weight were chosen on half of the abstracts in CSL's dev set.
CUT_OFF = 0.85  # for an occurrence that leaves out the word before it
NESTED = 0.4  # the share lost for each occurrence inside the same longer phrase
PLENTY = 14.0  # occurrences, past which more add ever less
SINGLE = 0.8  # for a term of one word
FURTHER_WORD = 0.55  # for each word after the second
LISTED = 2.25
TWO_CHARACTERS = 0.25
LATE = 0.5  # for a term that first occurs far from the start
OPENING = 30.0  # characters, after which half of that applies


class Term:
    """A word or a phrase. `text` is as it was first written, and `key` is in lower case.

    support    its occurrences, each by how much it looks like a whole term
    value      what one occurrence is worth: a word's IDF or rank, or the sum for a phrase
    nested     the count of the commonest phrase that has one word more
    """

    def __init__(self, text: str, key: str, start: int, words: int) -> None:
        self.text = text
        self.key = key
        self.start = start
        self.words = words
        self.count = self.nested = 0
        self.support = self.value = 0.0
        self.head: Any = None  # all but the last word
        self.tail: Any = None  # all but the first
        self.last: Any = None


class Place:
    """One occurrence of a content word. It is `joined` if it goes on from the one before."""

    def __init__(self, word: Term, start: int, end: int, role: Role, joined: bool) -> None:
        self.word = word
        self.start = start
        self.end = end
        self.opens = role[0]
        self.closes = role[1]
        self.inside = role[2]
        self.joined = joined

    def discount_if_common(self) -> None:
        """Verbs and adjectives such as 是 and "other" seldom belong to a term."""
        if self.inside < 1 and self.word.value < COMMON_IDF:
            factor = self.word.value / COMMON_IDF
            self.opens *= factor
            self.closes *= factor
            self.inside *= factor


class Candidates:
    """The terms of one text. A phrase comes after its parts in `terms`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.terms: dict[str, Term] = {}
        self.places: list[Place] = []

    def add_words(
        self, tokens: list[Token], roles: dict[str, Role], stop_words: Container[str]
    ) -> None:
        """Words that hyphens join count as one, which is a modifier unless it ends in a noun."""
        following = 0
        previous_end = -2
        while following < len(tokens):
            first = tokens[following]
            following += 1
            last = first
            while following + 1 < len(tokens) and _hyphenates(tokens, following):
                last = tokens[following + 1]
                following += 2
            role = roles.get(last.tag)
            if role is None and last is not first and first.tag in roles:
                role = MODIFIER if last.text.isalpha() else roles[first.tag]
            if role is None:
                continue
            text = first.text if last is first else self.text[first.start : last.end]
            key = _lowered(text)
            if key in stop_words or not _has_letter(text):
                continue
            gap = first.start - previous_end
            joined = gap == 0 or (gap == 1 and self._is_space_in_phrase(previous_end))
            word = self._counted(text, key, first.start, 1)
            self.places.append(Place(word, first.start, last.end, role, joined))
            previous_end = last.end

    def _is_space_in_phrase(self, position: int) -> bool:
        """Between Chinese words, a space is punctuation."""
        before, after = ord(self.text[position - 1]), ord(self.text[position + 1])
        return self.text[position] in " \xa0" and (before < FIRST_CJK or after < FIRST_CJK)

    def _counted(self, text: str, key: str, start: int, words: int) -> Term:
        term = self.terms.get(key)
        if term is None:
            term = Term(text, key, start, words)
            self.terms[key] = term
        term.count += 1
        return term

    def add_phrases(self) -> None:
        """Count the phrases that end at each place, from the shortest to the longest."""
        for end in range(len(self.places)):
            last = self.places[end]
            last.discount_if_common()
            term = last.word
            fit = last.closes
            for start in range(end, max(end - MAX_WORDS, -1), -1):
                first = self.places[start]
                if start < end:
                    term = self._phrase(start, end, term)
                if not first.joined:
                    term.support += fit * first.opens
                    break
                before = self.places[start - 1]
                term.support += fit * first.opens * (1 - (1 - CUT_OFF) * before.opens)
                if start < end:
                    fit *= first.inside

    def _phrase(self, start: int, end: int, tail: Term) -> Term:
        first, last, inner = self.places[start], self.places[end], self.places[end - 1]
        text = self.text[first.start : last.end]
        term = self._counted(text, _lowered(text), first.start, end - start + 1)
        if term.count == 1:
            term.head = self.terms[_lowered(self.text[first.start : inner.end])]
            term.tail = tail
            term.last = last.word
        if term.head is not None and last.closes:  # else it was first met as one word
            term.head.nested = max(term.head.nested, term.count)
            tail.nested = max(tail.nested, term.count)
        return term

    def look_up(self, idf: dict[str, float], default: float) -> None:
        """Give each word its value."""
        folder = Text()
        for term in self.terms.values():
            if term.words == 1:
                value = idf.get(term.key)
                if value is None:
                    folder.clear()
                    folder.append(term.key)
                    value = idf.get(folder.spelling(0, folder.length), default)
                term.value = value

    def weigh_words(self) -> list[tuple[float, int, Term]]:
        """As (minus the weight, a number in order of appearance, the term), ready to sort."""
        weighed: list[tuple[float, int, Term]] = []
        for term in self.terms.values():
            if len(term.text) > 1:
                weighed.append((-term.count * term.value / len(self.places), len(weighed), term))
        return weighed

    def weigh_phrases(self, is_term: Callable[[str], bool]) -> list[tuple[float, int, Term]]:
        """The same, favouring terms that stand whole, are listed or come early."""
        weighed: list[tuple[float, int, Term]] = []
        for term in self.terms.values():
            if term.words > 1:
                term.value = term.head.value + term.last.value
            if len(term.text) < 2 or not term.support:
                continue
            own = term.support * (1 - NESTED * min(term.nested, term.count) / term.count)
            weight = own * sqrt(own * term.value) / (1 + own / PLENTY)
            weight *= LATE + (1 - LATE) * OPENING / (OPENING + term.start)
            if term.words == 1:
                weight *= SINGLE
            for _ in range(2, term.words):
                weight *= FURTHER_WORD
            if len(term.text) == 2:
                weight *= TWO_CHARACTERS
            elif ord(term.text[len(term.text) - 1]) >= FIRST_CJK and is_term(term.text):
                weight *= LISTED
            weighed.append((-weight / len(self.places), len(weighed), term))
        return weighed


def _hyphenates(tokens: list[Token], place: int) -> bool:
    hyphen = tokens[place]
    if hyphen.end - hyphen.start != 1 or hyphen.text[0] != "-":
        return False
    before, after = tokens[place - 1], tokens[place + 1]
    if before.end != hyphen.start or hyphen.end != after.start:
        return False
    return before.text.isalnum() and after.text.isalnum()


def _lowered(text: str) -> str:
    """Chinese is handed back as it is, which saves making and hashing a copy."""
    for character in text:
        if not FIRST_CJK <= ord(character) < 0xA000:
            return text.lower()
    return text


def _has_letter(text: str) -> bool:
    for character in text:  # noqa: SIM110 (compiled, a loop is faster)
        if character.isalpha():
            return True
    return False
