"""Lemmas by counting: a known word's commonest, or else the edit that its ending suggests."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from hmm_tagger.document import Passage
from hmm_tagger.morphology.edits import Endings
from hmm_tagger.tallies import Tallied, Tally

KNOWN_LEMMA_ODDS = 100.0  # how much likelier an edit is if it gives a lemma that training had
KNOWN_WORD_ODDS = 20.0  # or a word that the tagger knows
MAX_REMEMBERED = 100_000  # words for each tag
LONGEST_REMEMBERED = 100  # characters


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
        self._endings: dict[str, Endings] = {}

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
        """The likeliest lemma, where one that is known to exist has better odds."""
        if tag not in self._endings:
            self._endings[tag] = Endings(self._known.get(tag, {}))
        odds = self._endings[tag].odds(word)
        best, most = word, 0.0
        for lemma, chance in odds.items():
            if lemma in self._lemma_sets[tag]:
                chance *= KNOWN_LEMMA_ODDS
            if chance > most:
                best, most = lemma, chance
        # Asking the tagger takes longest, so it is asked only where its answer could matter.
        rivals = [x for x in odds if x != best and odds[x] * KNOWN_WORD_ODDS > most]
        if not rivals:
            return best
        return max(best, *rivals, key=lambda lemma: odds[lemma] * self._support(lemma, tag))

    def _support(self, lemma: str, tag: str) -> float:
        if lemma in self._lemma_sets[tag]:
            return KNOWN_LEMMA_ODDS
        return KNOWN_WORD_ODDS if self._is_word(lemma) else 1.0
