"""The candidates for keywords: runs of content words, counted without making a string of any."""

from collections.abc import Set

import cython

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.base.index import Index, extend
from hmm_tagger.engine.results import TagReader
from hmm_tagger.extraction.roles import MODIFIER, Role
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, NEWLINE, PADDING

MAX_WORDS = 4  # in a phrase
HYPHEN, BLANK = b"- "
COMMON_IDF = 1.7  # below it, a word that is not a noun counts for less
CUT_OFF = 0.85  # what an occurrence counts for if it leaves out a word before it
CUT_AT_SPACE = 0.5  # the same at either end in spaced text, whose runs are more often one phrase


@cython.no_gc
@cython.cclass
class Term:
    """A word or a phrase, which first occurs from `start` to `end`.

    support    its occurrences, each by how much it looks like a whole term
    value      a word's IDF, or its rank for each occurrence
    nested     the count of the commonest phrase that has one word more
    head       for a phrase, all but its `last` word
    tail       for a phrase, all but its first word
    number     of a word among the IDF values, as found by its `key` at `slot` of their index
    is_known   for a word of two characters, whether the model knows it
    is_listed  for a longer word, whether it is a listed term or a user word

    `ranking` sets `weight`, and whether the term is chosen, is covered by one that is, or has been
    lowered for such an overlap.
    """

    head: "Term"
    tail: "Term"
    last: "Term"
    key: int
    slot: int
    number: int
    start: int
    end: int

    def clear(self) -> None:
        self.word_count = self.count = self.nested = 0
        self.is_known = self.is_listed = False
        self.is_chosen = self.is_covered = self.is_lowered = False
        self.support = self.value = self.weight = 0.0


@cython.no_gc
@cython.cclass
class Place:
    """One occurrence of a content word. It is `joined` if it goes on from the one before.

    `opens`, `closes` and `inside` are its `Role`: how well it suits each part of a term.
    """

    word: Term
    start: int
    end: int
    joined: bool
    opens: float
    closes: float
    inside: float

    def discount_if_common(self) -> None:
        """Verbs and adjectives as common as 是 and "other" seldom belong to a term."""
        if self.inside < 1 and self.word.value < COMMON_IDF:
            factor = self.word.value / COMMON_IDF
            self.opens *= factor
            self.closes *= factor
            self.inside *= factor


class Phrases:
    """The terms of a `string`, which is split a piece at a time.

    For each piece, call `add_words`, `look_up` and perhaps `add_phrases`. The piece starts at
    `offset` in the string. `places` and `new_words` are its own; `place_count` covers all pieces.
    Terms may be forgotten between pieces.
    """

    def __init__(self, string: str) -> None:
        self.string = string
        self.terms: dict[int, Term] = {}
        self.places: list[Place] = []
        self.new_words: list[Term] = []
        self.offset = self.place_count = 0

    def add_words(
        self, reader: TagReader, offset: int, roles: dict[str, Role], stop_words: Set[str]
    ) -> None:
        """Words that hyphens join count as one, which is a modifier unless it ends in a noun."""
        self.reader, self.text, self.words = reader, reader.text, reader.words
        self.offset, self.places, self.new_words = offset, [], []
        following = 0
        previous_end = -2  # too far back for the first word to join it
        has_stop_words = bool(stop_words)
        while following < self.words.count:
            first = last = following
            while self._hyphenates(last + 1):
                last += 2
            following = last + 1
            start, end = self.words.starts[first], self.words.ends[last]
            role = roles.get(self.reader.tag_of(last))
            if role is None and last > first:
                role = roles.get(self.reader.tag_of(first))
                if role and not self.text.traits[end - 1] & DIGIT:  # COVID-19 stays a noun
                    role = MODIFIER
            if role is None or not self._has_letter(start, end):
                continue
            if has_stop_words and self.string[offset + start : offset + end].lower() in stop_words:
                continue
            place = Place.__new__(Place)
            place.word = self._word(start, end)
            place.start, place.end = start, end
            place.joined = start == previous_end or self._is_space_in_phrase(previous_end, start)
            place.opens, place.closes, place.inside = role
            self.places.append(place)
            previous_end = end
        self.place_count += len(self.places)

    def look_up(self, idf: Index, values: Buffer) -> None:
        """`idf` gives a word's number in `values`, whose last is for all other words.

        Each step has a short loop of its own, in which many cache misses overlap.
        """
        words = self.new_words
        for term in words:
            term.key = key_of(self.text, term.start - self.offset, term.end - self.offset, True)
        for term in words:
            term.slot = idf.locate(term.key)
        for term in words:
            term.number = idf.value_at(term.slot, term.key)
        for term in words:
            term.value = values[term.number if term.number >= 0 else len(values) - 1]
        for term in words:
            start, end = term.start - self.offset, term.end - self.offset
            term.is_known = end - start == 2 and self.reader.lexicon.knows(start, end)
            term.is_listed = end - start > 2 and self.reader.lexicon.is_term(start, end)
        for place in self.places:
            place.discount_if_common()

    def add_phrases(self) -> None:
        """Count the phrases that end at each place, from the shortest to the longest."""
        for last_index in range(len(self.places)):
            last = self.places[last_index]
            term = last.word
            fit = last.closes  # how well all but the first word suit their parts in the term
            if last_index + 1 < len(self.places):
                after = self.places[last_index + 1]
                if after.joined and after.start > last.end:
                    fit *= 1 - (1 - CUT_AT_SPACE) * after.closes
            for first_index in range(last_index, max(last_index - MAX_WORDS, -1), -1):
                first = self.places[first_index]
                if first_index < last_index:
                    term = self._phrase(first_index, last_index, term)
                if not first.joined:
                    term.support += fit * first.opens
                    break
                before = self.places[first_index - 1]
                if before.end < first.start:
                    term.support += fit * first.opens * (1 - (1 - CUT_AT_SPACE) * before.closes)
                else:
                    term.support += fit * first.opens * (1 - (1 - CUT_OFF) * before.opens)
                if first_index < last_index:
                    fit *= first.inside

    def _word(self, start: int, end: int) -> Term:
        """Count a word. What was a phrase in an earlier piece is a word from now on."""
        term = self._counted(start, end)
        if term.word_count != 1:
            term.start, term.end, term.word_count = self.offset + start, self.offset + end, 1
            self.new_words.append(term)
        return term

    def _phrase(self, first_index: int, last_index: int, tail: Term) -> Term:
        """Count the phrase that these two places begin and end."""
        first, last = self.places[first_index], self.places[last_index]
        inner = self.places[last_index - 1]
        term = self._counted(first.start, last.end)
        if term.count == 1:
            term.start, term.end = self.offset + first.start, self.offset + last.end
            term.word_count = last_index - first_index + 1
            term.head = self.terms[self._key(first.start, inner.end)]
            term.tail = tail
            term.last = last.word
        if term.word_count > 1 and last.closes:  # elsewhere in the text, it may be one word
            term.head.nested = max(term.head.nested, term.count)
            tail.nested = max(tail.nested, term.count)
        return term

    def _counted(self, start: int, end: int) -> Term:
        key = self._key(start, end)
        term = self.terms.get(key)
        if term is None:
            term = Term.__new__(Term)
            term.clear()
            self.terms[key] = term
        term.count += 1
        return term

    def _key(self, start: int, end: int) -> int:
        """The same in any case or script. Unlike a model's key, it keeps digits apart."""
        key = 0
        for at in range(start, end):
            code = self.text.typed[at] if self.text.traits[at] & DIGIT else self.text.lowered[at]
            if code != PADDING:
                key = extend(key, code)
        return key

    def _hyphenates(self, word: int) -> bool:
        """Whether a word is a hyphen that touches a letter or a digit on each side."""
        if word + 1 >= self.words.count:
            return False
        at = self.words.starts[word]
        if self.text.folded[at] != HYPHEN or self.words.ends[word - 1] != at:
            return False
        return (
            self.words.starts[word + 1] == at + 1
            and self._is_alphanumeric(at - 1)
            and self._is_alphanumeric(at + 1)
        )

    def _is_alphanumeric(self, position: int) -> bool:
        return self.text.traits[position] & (LETTER | HAN | DIGIT) != 0

    def _has_letter(self, start: int, end: int) -> bool:
        while start < end and not self.text.traits[start] & (LETTER | HAN):
            start += 1
        return start < end

    def _is_space_in_phrase(self, start: int, end: int) -> bool:
        """Between Chinese words, a space is punctuation. So is a line break anywhere."""
        if (
            end - start != 1
            or self.text.folded[start] != BLANK
            or self.text.traits[start] & NEWLINE
        ):
            return False
        return not self.text.traits[start - 1] & self.text.traits[end] & HAN
