"""Reading a tagged text as the places of its content words, each bound to the one before."""

from collections.abc import Set
from typing import Any

import cython

from hmm_tagger.extraction.bonds import (
    APART,
    FIXED,
    GOES_ON_NAME,
    GOES_ON_PHRASE,
    GOES_ON_TERM,
    IN_NAME,
    IN_TERM,
    LOOSE,
    TIGHT,
    WAS_ASKED,
)
from hmm_tagger.extraction.groups import GroupReader
from hmm_tagger.extraction.roles import (
    ADDRESS,
    ADVERBS,
    AUXILIARIES,
    CHINESE_VERB,
    GENITIVES,
    MODIFIER,
    NAMES,
    NEGATED,
    NEGATIONS,
    NOUN,
    NUMBER,
    NUMERALS,
    VERBS,
    Role,
)
from hmm_tagger.tagging.layout import NAME_TAG
from hmm_tagger.text.keys import key_of, keys_of
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, NEWLINE

HYPHEN, BLANK, DOT = b"- ."
NEGATION_REACH = 3  # words
LONGEST_NEGATED = 10  # characters

AUXILIARY_KEYS = frozenset(keys_of(list(AUXILIARIES)))
GENITIVE_KEYS = frozenset(keys_of(list(GENITIVES)))
NEGATION_KEYS = frozenset(keys_of(list(NEGATIONS)))


@cython.no_gc
@cython.cclass
class Place:
    """One occurrence of a content word, whose last token is `last`.

    opens, inside, closes, alone   its `role`
    lemma                          None unless that differs from the word
    is_spaced                      whether it ends in anything but a Han character
    """

    start: int
    end: int
    last: int
    bond: int
    role: Role
    opens: float
    inside: float
    closes: float
    alone: float
    lemma: str | None
    is_spaced: bool
    is_name: bool


class PlaceReader(GroupReader):
    """Where the model marks no groups, the tags alone say what is bound to what."""

    def places(
        self,
        string: str,
        roles: dict[str, Role],
        stop_words: Set[str],
        lemmatizer: Any,
        reads_grammar: bool,
    ) -> list[Place]:
        """Those of the `string` that the plan ran on. Words that hyphens join count as one.

        With `reads_grammar`, negations, genitives and numbers can be part of a phrase.
        """
        self.mark_groups(roles)
        places: list[Place] = []
        before = None
        following, group_last = 0, -1
        has_stop_words = bool(stop_words)
        while following < self.words.count:
            first = last = following
            is_grouped = self.marks[first] & (IN_NAME | IN_TERM)
            if has_stop_words and is_grouped and first > group_last:
                group_last = self.group_last(first)
                if self._is_stopped_group(string, first, group_last, roles, stop_words):
                    following = group_last + 1
                    continue
            while self._hyphenates(last + 1):
                last += 2
            following = last + 1
            role = self._role(first, last, roles, before if reads_grammar else None)
            if role is None:
                continue
            place = self._place(string, first, last, role, lemmatizer)
            if place is None:
                continue
            if has_stop_words and not is_grouped and _is_stopped(place, string, stop_words):
                continue
            if reads_grammar and self._negate(place, first, before):
                if not place.alone:
                    continue
            elif before is not None:
                place.bond = self._bond(before, place, first)
                if place.bond == APART and reads_grammar and self._is_genitive(before, first):
                    link = string[before.end : place.start].strip().lower()
                    place.bond = APART if link in stop_words else LOOSE
            places.append(place)
            before = place
        return places

    def _role(
        self, first: int, last: int, roles: dict[str, Role], before: Place | None
    ) -> Role | None:
        start, end = self.words.starts[first], self.words.ends[last]
        if self.marks[first] & IN_NAME:
            return NOUN
        tag = self.tag_of(last)
        role = roles.get(tag)
        if self.marks[first] & IN_TERM:
            return NOUN if role is None else role
        if not self._has(LETTER | HAN, start, end):
            return NUMBER if before is not None and self._numbers(before, first) else None
        if role is None and last > first:
            role = roles.get(self.tag_of(first))
            is_numbered = self._has(DIGIT, end - 1, end)  # COVID-19 stays a noun
            return MODIFIER if role is not None and not is_numbered else role
        if role is None and self.marks[last + 1] & GOES_ON_PHRASE:
            return MODIFIER if tag in VERBS else None  # as in "fried rice"
        if role is NOUN and end - start == 1 and self._is_classifier(first):
            return None
        if role is CHINESE_VERB and (end - start == 1 or self._key(start, end) in AUXILIARY_KEYS):
            return None
        return role

    def _place(
        self, string: str, first: int, last: int, role: Role, lemmatizer: Any
    ) -> Place | None:
        """None for a web or e-mail address."""
        start, end = self.words.starts[first], self.words.ends[last]
        if self._has_dot(start, end) and ADDRESS.search(string[start:end]):
            return None
        place = Place.__new__(Place)
        place.start, place.end, place.last, place.bond, place.lemma = start, end, last, APART, None
        _give_role(place, role)
        place.is_spaced = not self._has(HAN, end - 1, end)
        tag = self.tag_of(last)
        place.is_name = tag in NAMES
        if lemmatizer is not None and role is not MODIFIER and first == last and not place.is_name:
            word = string[start:end]
            if (lemma := lemmatizer.lemma_of(word, tag)) != word:
                place.lemma = lemma.lower()
        return place

    def _bond(self, before: Place, place: Place, first: int) -> int:
        """Between neighbours. What stands beside a name is a phrase of its own."""
        if before.last + 1 != first or before.role is NEGATED or not self._touches(first):
            return APART
        if self.marks[first] & (GOES_ON_NAME | GOES_ON_TERM):
            return FIXED
        if before.is_name and place.role is CHINESE_VERB:
            return APART
        if (self.marks[first] | self.marks[before.last]) & IN_NAME:
            return LOOSE
        if place.is_name and self.tag_of(first) == NAME_TAG:  # a person's, which is already whole
            return LOOSE
        if self.marks[first] & WAS_ASKED:
            return TIGHT if self.marks[first] & GOES_ON_PHRASE else LOOSE
        return LOOSE if _is_doubtful(before) or _is_doubtful(place) else TIGHT

    def _numbers(self, before: Place, word: int) -> bool:
        """Whether a word is a number after a noun and a space, as in "Windows 11"."""
        start = self.words.starts[word]
        if before.role is not NOUN or not before.is_spaced or before.end + 1 != start:
            return False
        return self._has(DIGIT, start, start + 1) and self._touches(word)

    def _is_classifier(self, word: int) -> bool:
        """Whether a noun of one character belongs to the word before, as in 两人 and 这款."""
        start = self.words.starts[word]
        if word == 0 or not self._has(HAN, start, start + 1):
            return False
        tag = self.tag_of(word - 1)
        return (tag in NUMERALS or tag == "DET") and self._touches(word)

    def _is_stopped_group(
        self, string: str, first: int, last: int, roles: dict[str, Role], stop_words: Set[str]
    ) -> bool:
        """A listed term is stopped only as a whole, and a name also by one of its content words."""
        if string[self.words.starts[first] : self.words.ends[last]].lower() in stop_words:
            return True
        for word in range(first, last + 1):
            is_content = self.marks[word] & IN_NAME != 0 and self.tag_of(word) in roles
            text = string[self.words.starts[word] : self.words.ends[word]]
            if is_content and text.lower() in stop_words:
                return True
        return False

    def _is_genitive(self, before: Place, first: int) -> bool:
        link = first - 1
        if before.last + 1 != link or not before.is_spaced or not before.alone:
            return False
        key = self._key(self.words.starts[link], self.words.ends[link])
        return key in GENITIVE_KEYS and self._touches(link) and self._touches(first)

    def _negate(self, place: Place, first: int, before: Place | None) -> bool:
        """Take in any negation of a word, which would otherwise say the opposite of the text.

        Return whether there is one. The place then stands alone, or not at all.
        """
        if self.marks[first] & IN_NAME or (place.closes and place.is_spaced):
            return False
        earliest = 0 if before is None else before.last + 1
        word = first
        while word > max(earliest, first - NEGATION_REACH) and self._touches(word):
            word -= 1
            start, end = self.words.starts[word], self.words.ends[word]
            if not self._has(LETTER | HAN, start, end):
                return False
            if place.role is NOUN and self.tag_of(word) not in ADVERBS:
                return False  # 不卫生 denies a quality, but 没有耳机孔 is still about 耳机孔
            if self._is_negation(word, start, end):
                place.start, place.lemma = start, None
                _give_role(place, NEGATED)
                place.alone *= not place.is_spaced
                return True
        if before is None or before.role is not NEGATED or word > earliest:
            return False
        if place.end - before.start > LONGEST_NEGATED:
            return False
        if (place.role is not NOUN or self.marks[first] & GOES_ON_TERM) and self._touches(word):
            before.end, before.last, place.alone = place.end, place.last, 0  # as in 不值得推荐
            return True
        return False

    def _is_negation(self, word: int, start: int, end: int) -> bool:
        if self._key(start, end) in NEGATION_KEYS:
            return True
        if not self._has(HAN, start, start + 1) or self._key(start, start + 1) not in NEGATION_KEYS:
            return False
        return self.tag_of(word) in ADVERBS or self._key(start, end) in AUXILIARY_KEYS

    def _hyphenates(self, word: int) -> bool:
        """Whether a word is a hyphen that touches a letter or a digit on each side."""
        if word + 1 >= self.words.count:
            return False
        at = self.words.starts[word]
        if self.text.folded[at] != HYPHEN or self.words.ends[word - 1] != at:
            return False
        return (
            self.words.starts[word + 1] == at + 1
            and self._has(LETTER | HAN | DIGIT, at - 1, at)
            and self._has(LETTER | HAN | DIGIT, at + 1, at + 2)
        )

    def _touches(self, word: int) -> bool:
        """Whether a word goes on from the last. Between Chinese words, a space is punctuation."""
        gap, start = self.words.ends[word - 1], self.words.starts[word]
        if start - gap != 1:
            return start == gap
        if self.text.folded[gap] != BLANK or self.text.traits[gap] & NEWLINE:
            return False
        return not self.text.traits[gap - 1] & self.text.traits[start] & HAN

    def _has(self, traits: int, start: int, end: int) -> bool:
        while start < end and not self.text.traits[start] & traits:
            start += 1
        return start < end

    def _has_dot(self, start: int, end: int) -> bool:
        while start < end and self.text.folded[start] != DOT:
            start += 1
        return start < end

    def _key(self, start: int, end: int) -> int:
        return key_of(self.text, start, end, True)


def _give_role(place: Place, role: Role) -> None:
    place.role = role
    place.opens, place.inside, place.closes, place.alone = role


def _is_doubtful(place: Place) -> bool:
    """Whether its tag leaves open that it is in a noun phrase."""
    return place.role is CHINESE_VERB or place.role is NUMBER


def _is_stopped(place: Place, string: str, stop_words: Set[str]) -> bool:
    return string[place.start : place.end].lower() in stop_words or place.lemma in stop_words
