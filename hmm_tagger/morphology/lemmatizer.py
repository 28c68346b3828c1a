"""Finds lemmas: a known word's commonest, or else the edit that its ending suggests."""

from collections import defaultdict
from threading import Lock

from hmm_tagger.base.index import Index
from hmm_tagger.morphology.edits import Endings
from hmm_tagger.morphology.lemmas import Lemmas
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text

KNOWN_LEMMA_ODDS = 100.0  # how much likelier an edit is if it gives a lemma that training had
KNOWN_WORD_ODDS = 20.0  # or a word that the tagger knows
MAX_REMEMBERED = 100_000  # words for each tag
LONGEST_REMEMBERED = 100  # characters


class TagLemmas:
    """The lemmas of one tag's words: those `known` from training, and those `found` since."""

    def __init__(self, known: dict[str, str]) -> None:
        self.known = known
        self.lemmas = set(known.values())
        self.found: dict[str, str] = {}
        self.endings: Endings | None = None

    def look_up(self, word: str) -> str | None:
        word = word.replace("’", "'")
        lemma = self.known.get(word) or self.known.get(word.lower())
        return lemma or self.known.get(word.capitalize())

    def odds(self, word: str) -> dict[str, float]:
        if self.endings is None:
            self.endings = Endings(self.known)
        return self.endings.odds(word)


class Lemmatizer:
    """Makes nothing until a lemma is asked for, and then only what that word's tag needs.

    `words` is the tagger's table of the words that it knows. Threads can share a lemmatizer.
    """

    def __init__(self, lemmas: Lemmas, words: Index) -> None:
        self.counts = lemmas
        self.words = words
        self.by_tag: dict[str, TagLemmas] = {}
        self.text, self.text_lock = Text(), Lock()

    def lemma_of(self, word: str, tag: str) -> str:
        table = self.by_tag.get(tag)
        if table is None:
            table = self._table(tag)
        lemma = table.found.get(word)
        if lemma is None:
            lemma = table.look_up(word) or self._guess(word, table)
            if len(table.found) >= MAX_REMEMBERED:
                table.found.clear()
            if len(word) <= LONGEST_REMEMBERED:
                table.found[word] = lemma
        return lemma

    def _table(self, tag: str) -> TagLemmas:
        if not self.by_tag:
            known: dict[str, dict[str, str]] = defaultdict(dict)
            for row, _ in reversed(self.counts.tally().most_common()):
                own_tag, word = Lemmas.question(row)
                known[own_tag][word] = row[2]  # so the commonest comes last
            self.by_tag = {own_tag: TagLemmas(lemmas) for own_tag, lemmas in known.items()}
        return self.by_tag.setdefault(tag, TagLemmas({}))

    def _guess(self, word: str, table: TagLemmas) -> str:
        """The likeliest lemma, where one that is known to exist has better odds."""
        odds = table.odds(word)
        best, most = word, 0.0
        for lemma, chance in odds.items():
            if lemma in table.lemmas:
                chance *= KNOWN_LEMMA_ODDS
            if chance > most:
                best, most = lemma, chance
        # Asking the tagger takes longest, so it is asked only where its answer could matter.
        for lemma, chance in odds.items():
            if chance * KNOWN_WORD_ODDS > most and self._is_word(lemma):
                best, most = lemma, chance * KNOWN_WORD_ODDS
        return best

    def _is_word(self, word: str) -> bool:
        with self.text_lock:
            self.text.clear()
            self.text.append(word)
            return self.words.get(key_of(self.text, 0, self.text.length, False)) >= 0
