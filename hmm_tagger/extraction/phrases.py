"""The candidates for keywords: runs of content words, counted without making a string of any."""

import cython

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.base.index import Index, extend
from hmm_tagger.extraction.bonds import APART, FIXED, LOOSE, TIGHT
from hmm_tagger.extraction.places import Place, PlaceReader
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.traits import DIGIT, PADDING

MAX_PARTS = 4  # in a phrase: words, or whole names
MAX_WORDS = 12  # however many of them are in names
COMMON_IDF = 3.0  # below it, a word that is not a noun counts for less
SPACED_SIZE = 2  # the Han characters that say about as much as a word of a spaced script
# What an occurrence counts for if it leaves out the word before it, or after it, in its phrase.
CUT_BEFORE = 0.6
CUT_AFTER = 0.7
CUT_AT_SPACE = 0.35  # in spaced text, whose runs are more often one phrase


@cython.no_gc
@cython.cclass
class Term:
    """A word or a phrase, which first occurs from `start` to `end`, and last at `latest`.

    support     its occurrences, each by how much it looks like a whole term
    is_sound    whether one of them is enough to show that it is a phrase
    part_count  its `word_count`, where a whole name or listed term counts as one
    size        its length in Han characters, or what is as long
    value       a word's IDF, or its rank for each occurrence
    nested      the count of the commonest candidate that has one word more
    head        for a phrase, all but its `last` word
    tail        for a phrase, all but its first word
    number      of a word among the IDF values, as found by its `key` at `slot` of their index
    is_own      for a word, whether it is a user word

    `ranking` sets `weight`, whether the term is chosen, and `covered`: the count of the commonest
    chosen phrase that holds it.
    """

    head: "Term"
    tail: "Term"
    last: "Term"
    key: int
    slot: int
    number: int
    start: int
    end: int
    size: int
    part_count: int
    is_spaced: bool

    def clear(self) -> None:
        self.word_count = self.count = self.nested = self.covered = self.latest = 0
        self.is_sound = self.is_own = self.is_chosen = self.is_lowered = False
        self.support = self.value = self.weight = 0.0


class Phrases:
    """The terms of a `string`, which is read a piece at a time.

    For each piece, call `add_words`, `look_up` and perhaps `add_phrases`. The piece starts at
    `offset` in the string. `places`, their `words` and `new_words` are its own, and `place_count`
    covers all pieces. Terms may be forgotten between pieces.
    """

    def __init__(self, string: str) -> None:
        self.string = string
        self.terms: dict[int, Term] = {}
        self.places: list[Place] = []
        self.words: list[Term] = []
        self.new_words: list[Term] = []
        self.offset = self.place_count = 0

    def add_words(self, reader: PlaceReader, offset: int, places: list[Place]) -> None:
        """What was a phrase in an earlier piece is a word from now on."""
        self.lexicon, self.text = reader.lexicon, reader.text
        self.offset, self.places, self.words, self.new_words = offset, places, [], []
        self.place_count += len(places)
        for place in places:
            term = self._counted(place, place)
            if term.word_count != 1:
                term.start, term.end = offset + place.start, offset + place.end
                term.word_count = term.part_count = 1
                term.size = SPACED_SIZE if place.is_spaced else place.end - place.start
                self.new_words.append(term)
            self.words.append(term)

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
            term.is_own = self.lexicon.is_user_word(
                term.start - self.offset, term.end - self.offset
            )

    def add_phrases(self) -> None:
        """Count the phrases that end at each place, from the shortest to the longest."""
        heads: list[Term] = []  # those that end at the place before
        for last in range(len(self.places)):
            term = self.words[last]
            self._support(term, last, last)
            ending = [term]
            first, parts = last, 1
            while len(ending) <= min(len(heads), MAX_WORDS - 1) and self._bond(first) != APART:
                parts += self._bond(first) != FIXED
                if parts > MAX_PARTS:
                    break
                first -= 1
                term = self._phrase(first, last, heads[len(ending) - 1], term)
                ending.append(term)
            heads = ending

    def _phrase(self, first: int, last: int, head: Term, tail: Term) -> Term:
        """Count the phrase that these two places begin and end."""
        opening, closing = self.places[first], self.places[last]
        term = self._counted(opening, closing)
        if term.count == 1:
            term.start, term.end = self.offset + opening.start, self.offset + closing.end
            term.word_count = last - first + 1
            term.head, term.tail, term.last = head, tail, self.words[last]
            term.part_count = head.part_count + (closing.bond != FIXED)
            term.size = head.size + term.last.size
        if self._support(term, first, last) and term.word_count > 1:  # it may be a word elsewhere
            head.nested = max(head.nested, term.count)
            tail.nested = max(tail.nested, term.count)
        return term

    def _support(self, term: Term, first: int, last: int) -> bool:
        """Add what one occurrence is worth to a term, and say whether that is anything."""
        opening, closing = self.places[first], self.places[last]
        fit = opening.alone if first == last else opening.opens * closing.closes
        weakest = FIXED
        for inner in range(first + 1, last + 1):
            place = self.places[inner]
            weakest = min(weakest, place.bond)
            fit *= place.inside if inner < last else 1
        if first < last and weakest < FIXED:
            fit *= self._rarity(first) * self._rarity(last)
        left, right = self._cut(first, CUT_BEFORE), self._cut(last + 1, CUT_AFTER)
        if term.end - term.start == 1 and (opening.is_spaced or left * right < 1):
            return False
        if not fit * left * right:
            return False
        term.support += fit * left * right
        term.is_sound |= weakest > LOOSE and not (self._splits(first) or self._splits(last + 1))
        return True

    def _rarity(self, index: int) -> float:
        """Verbs and adjectives as common as 进行 and "other" seldom open or close a term."""
        place, word = self.places[index], self.words[index]
        return 1 if place.alone == 1 else min(word.value / COMMON_IDF, 1) ** 2

    def _cut(self, index: int, unspaced: float) -> float:
        """What is left of the worth of a term that starts at a place, or ends before it."""
        if self._bond(index) < TIGHT:
            return 1
        before, place = self.places[index - 1], self.places[index]
        if place.bond == FIXED:
            return 0
        if before.is_spaced and place.is_spaced:
            return 0 if before.is_name and place.is_name else CUT_AT_SPACE
        return unspaced

    def _splits(self, index: int) -> bool:
        """Whether a cut before a place parts a compound, as in "shopping | centre"."""
        if self._bond(index) < TIGHT:
            return False
        before, place = self.places[index - 1], self.places[index]
        return before.is_spaced and place.is_spaced and before.closes > 0

    def _bond(self, index: int) -> int:
        if index == len(self.places):
            return APART
        place = self.places[index]
        return place.bond

    def _counted(self, opening: Place, closing: Place) -> Term:
        key = self._key(opening.start, closing)
        term = self.terms.get(key)
        if term is None:
            term = Term.__new__(Term)
            term.clear()
            term.is_spaced = closing.is_spaced
            self.terms[key] = term
        term.count += 1
        term.latest = max(term.latest, self.offset + opening.start)
        return term

    def _key(self, start: int, closing: Place) -> int:
        """The same in any case, script or inflection. Unlike a model's, it keeps digits apart."""
        key = 0
        for at in range(start, closing.end if closing.lemma is None else closing.start):
            code = self.text.typed[at] if self.text.traits[at] & DIGIT else self.text.lowered[at]
            if code != PADDING:
                key = extend(key, code)
        if closing.lemma is not None:
            for letter in closing.lemma:
                key = extend(key, ord(letter))
        return key
