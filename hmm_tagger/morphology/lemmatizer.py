"""Finds lemmas: a known word's commonest, or else the likeliest edit that gives a real word."""

from collections import defaultdict
from threading import Lock

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Index
from hmm_tagger.document import Token
from hmm_tagger.morphology.capitals import SmallLetters, small_letters
from hmm_tagger.morphology.cues import ALONE, REACH, SEPARATOR, Choices, chosen, cue_form
from hmm_tagger.morphology.dictionary import WordClass
from hmm_tagger.morphology.edits import Endings, lowered
from hmm_tagger.morphology.lemmas import Lemmas
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.tokens.wrapping import as_read

# How much likelier an edit is if what it gives is
LISTED_ODDS = 3000.0  # in the dictionary, for that tag
OWN_LEMMA_ODDS = 300.0  # a lemma that training had with that tag
LEMMA_ODDS = 50.0  # or with another
WORD_ODDS = 5.0  # a word that the tagger knows, and that training did not show to be inflected
SHORTEST_GUESS = 3  # letters: nearly any shorter string is a word of some other tag
SHORTEST_STEM = 2  # letters that an edit must leave, or `len` would be a plural of `lan`
MAX_REMEMBERED = 100_000  # words for each tag
LONGEST_REMEMBERED = 100  # characters
SLOTS = 1024  # of the table that rules out most words as not in doubt


class TagLemmas:
    """The lemmas of one tag's words: those `known` from training, and those `found` since.

    `irregular` and `listed` are the dictionary's forms and lemmas, if the model has one. If it has
    forms for a tag and no lemmas, the tag `is_closed`: as with names, other words keep their form.
    """

    def __init__(
        self, known: dict[str, str], irregular: dict[str, str], listed: set[str], is_closed: bool
    ) -> None:
        self.is_closed = is_closed
        self.known = known
        self.irregular = irregular
        self.listed = listed
        self.lemmas = set(known.values())
        self.found = dict(known)
        self.endings: Endings | None = None

    def look_up(self, word: str, lower: str) -> str | None:
        """Return the lemma that training or the dictionary gives, or None if it takes a guess."""
        typed = word
        if "’" in word:
            word, lower = word.replace("’", "'"), lower.replace("’", "'")
        if self.is_closed:
            usual = word.capitalize() if word == lower or word.isupper() else word
            name = self.known.get(word) or self.known.get(usual) or self.irregular.get(usual, word)
            return typed if name == word else name
        lemma = self.known.get(word) or self.known.get(lower) or self.irregular.get(lower)
        # Neither `atomic` nor the symbol `m` has the lemma that it has with a capital.
        if lemma is None and len(word) > 1 and word not in self.listed:
            return self.known.get(word.capitalize())
        return lemma

    def remember(self, word: str, lemma: str) -> None:
        if len(self.found) >= len(self.known) + MAX_REMEMBERED:
            self.found = dict(self.known)
        if len(word) <= LONGEST_REMEMBERED:
            self.found[word] = lemma


class Knowledge:
    """What the counts and the dictionary say, unpacked.

    is_lemma   for each word and lemma of training, whether it is a lemma with any tag
    """

    def __init__(self, lemmas: Lemmas) -> None:
        self.known: dict[str, dict[str, str]] = defaultdict(dict)
        self.choices: dict[tuple[str, str], dict[str, dict[str, float]]] = defaultdict(dict)
        for row, count in reversed(lemmas.tally().most_common()):
            tag, word = Lemmas.question(row)
            if SEPARATOR in word:
                word, _, cue = word.partition(SEPARATOR)
                self.choices[tag, word].setdefault(cue, {})[row[2]] = count
            else:
                self.known[tag][word] = row[2]  # so the commonest comes last
        pairs = [pair for known in self.known.values() for pair in known.items()]
        self.is_lemma = {word: False for word, _ in pairs} | {lemma: True for _, lemma in pairs}
        self.small_letters: SmallLetters = small_letters(pairs)
        self.dictionary: list[WordClass] = lemmas.dictionary()
        self.listed: dict[str, set[str]] = {}

    def table(self, tag: str) -> TagLemmas:
        for lemmas, irregular in self.dictionary:
            if tag in irregular:
                if lemmas not in self.listed:
                    self.listed[lemmas] = set(lemmas.split())
                return TagLemmas(self.known[tag], irregular[tag], self.listed[lemmas], not lemmas)
        return TagLemmas(self.known[tag], {}, set(), False)


class Lemmatizer:
    """Makes nothing until a lemma is asked for, and then only what that word's tag needs.

    `words` is the table of the tagger's words, and `own` that of the user's. Threads can share it.
    """

    def __init__(self, lemmas: Lemmas, words: Index, own: Index | None = None) -> None:
        self.counts = lemmas
        self.words = words
        self.own = own
        self.knowledge: Knowledge | None = None
        self.by_tag: dict[str, TagLemmas] = {}
        self.text, self.guess_lock = Text(), Lock()
        self.doubts = set(lemmas.doubts())
        self.may_be_in_doubt = zeros("B", SLOTS)
        for word in self.doubts:
            for form in (word, word.upper(), word.capitalize()):
                self.may_be_in_doubt[_slot(form)] = True
                self.may_be_in_doubt[_slot(form.replace("'", "’"))] = True

    def lemma_of(self, word: str, tag: str) -> str:
        """Return the lemma of a word with this tag, without regard to its context."""
        table = self.by_tag.get(tag)
        if table is None:
            table = self.by_tag[tag] = self._unpacked().table(tag)
        lemma = table.found.get(word)
        if lemma is None:
            read = as_read(word, self.words, self.own)
            lower = lowered(read, self._unpacked().small_letters)
            lemma = table.look_up(read, lower)
            if not lemma:
                with self.guess_lock:  # guessing works in scratch space
                    lemma = self._guess(read, lower, table)
            table.remember(word, lemma)
        return lemma

    def lemmas_of(
        self, words: list[str], tags: list[str], sentences: list[int], is_disguised: bool = False
    ) -> list[str]:
        """Return the lemmas of a text's words, given the tag and the sentence number of each."""
        lemmas = []
        for index in range(len(words)):
            word, tag = words[index], tags[index]
            if not self._is_in_doubt(word, is_disguised):
                lemmas.append(self.lemma_of(word, tag))
                continue
            later = range(index + 1, min(index + 1 + REACH, len(words)))
            following = [(words[x], tags[x]) for x in later if sentences[x] == sentences[index]]
            lemmas.append(self.lemma_before(following, word, tag))
        return lemmas

    def _is_in_doubt(self, word: str, is_disguised: bool) -> bool:
        """Return whether context chooses a word's lemma. In plain text, its ends mostly tell."""
        return (is_disguised or self.may_be_in_doubt[_slot(word)]) and cue_form(word) in self.doubts

    def attach(self, tokens: list[Token], is_disguised: bool = False) -> None:
        """Give tagged tokens a way to find their lemmas. A word in doubt notes what follows it."""
        lemma_of = self.lemma_of
        for index in range(len(tokens)):
            token = tokens[index]
            token.lemma_source = lemma_of
            if self._is_in_doubt(token.text, is_disguised):
                token.lemma_source = source = WordInDoubt.__new__(WordInDoubt)
                source.lemmatizer = self
                source.second = _in_sentence(tokens, index + 1, token.sentence)
                source.third = _in_sentence(tokens, index + 2, token.sentence)

    def lemma_before(self, following: list[tuple[str, str]], word: str, tag: str) -> str:
        """Return a word's lemma, given the words and tags `following` it in its sentence."""
        choices: Choices = self._unpacked().choices.get((tag, cue_form(word)), {})
        if ALONE not in choices:
            return self.lemma_of(word, tag)
        return chosen(choices, [(*pair, self.lemma_of(pair[0], pair[1])) for pair in following])

    def _unpacked(self) -> Knowledge:
        if self.knowledge is None:
            self.knowledge = Knowledge(self.counts)
        return self.knowledge

    def _guess(self, word: str, lower: str, table: TagLemmas) -> str:
        """Return the likeliest lemma. One that is known to exist has far better odds."""
        if "@" in word or "#" in word or "/" in word or "\\" in word:  # a handle or an address
            return word
        if table.endings is None:
            table.endings = Endings(table.known, table.irregular, self._unpacked().small_letters)
        best, most = word, 0.0
        top_odds = LISTED_ODDS if table.listed else OWN_LEMMA_ODDS
        for edit in table.endings.suggestions(word, lower):
            is_odd = edit.uses == 1 or len(word) - len(edit.old_ending) < SHORTEST_STEM
            chance = 0.0 if is_odd and table.listed else edit.chance  # a dictionary lists the odd
            if chance * top_odds > most and (lemma := edit.applied(word, lower)):
                odds = self._odds(lemma, table, most / chance) if edit.is_regular else 0
                odds = odds or edit.is_safe_for(word)
                if chance * odds > most:
                    best, most = lemma, chance * odds
        return best

    def _odds(self, lemma: str, table: TagLemmas, needed: float) -> float:
        """Return the odds that a lemma exists. The slow tagger is asked only to beat `needed`."""
        if lemma in table.listed:
            return LISTED_ODDS
        if lemma in table.lemmas:
            return OWN_LEMMA_ODDS
        if len(lemma) < SHORTEST_GUESS:
            return 0
        is_lemma = self._unpacked().is_lemma.get(lemma)
        if is_lemma:
            return LEMMA_ODDS
        return WORD_ODDS * (is_lemma is None and needed < WORD_ODDS and self._is_word(lemma))

    def _is_word(self, word: str) -> bool:
        self.text.clear()
        self.text.append(word)
        return self.words.get(key_of(self.text, 0, self.text.length, False)) >= 0


@cython.no_gc  # as for `Token`: a novel has one of these for each `her`
@cython.cclass
class WordInDoubt:
    """Finds the lemma of a word from the next two tokens (`cues.REACH`) of its sentence."""

    lemmatizer: Lemmatizer
    second: Token | None
    third: Token | None

    def __call__(self, word: str, tag: str) -> str:
        following = [(x.text, x.tag) for x in (self.second, self.third) if x is not None]
        return self.lemmatizer.lemma_before(following, word, tag)


def _in_sentence(tokens: list[Token], index: int, sentence: int) -> Token | None:
    """Return a copy of a token of the sentence. The token itself would keep later ones alive."""
    if index >= len(tokens) or tokens[index].sentence != sentence:
        return None
    token = tokens[index]
    return Token(token.text, token.tag, 0, 0, sentence)


def _slot(word: str) -> int:
    """Hash a word by its ends alone, since this is done for every token."""
    size = len(word)
    return (ord(word[0]) * 31 + ord(word[size - 1]) + size * 131) & SLOTS - 1 if size else 0
