"""Defines a content word, and when two words are the same. Counts and keywords rest on both."""

import re
from array import array
from collections.abc import Iterable
from typing import Any

import cython

from hmm_tagger.errors import InputError
from hmm_tagger.extraction.roles import (
    ADJECTIVE,
    AUXILIARIES,
    FOREIGN,
    NAME,
    NONE,
    NOUN,
    VERB,
    roles_of,
)
from hmm_tagger.storage.parts import Parts
from hmm_tagger.text.text import fold
from hmm_tagger.text.variants import has_false_variants
from hmm_tagger.tokens.wrapping import as_read

LONGEST_WORD = 100  # characters
MAX_REMEMBERED = 100_000  # words for each tag
# Web addresses, e-mail addresses and HTML's signs have letters, and models may tag them as names.
NOT_A_WORD = re.compile(r"://|^www\.|\w@[\w-]+\.\w|^&#?\w+;$", re.IGNORECASE)


@cython.no_gc
@cython.cclass
class Word:
    """What a tagged word of a text comes to.

    role       its role, which is NONE unless it is one of the words that the call chose
    spelling   what `content_words` gives for it
    key        equal for two words exactly if they are the same word
    form       the same for the word with the ending that it was typed with
    shown      its spelling for people to read, which keeps the script that it was typed in
    idf        its IDF by the model's own frequencies, or -1 until keywords have looked that up
    """

    def __init__(self, role: int, spelling: str, key: str, form: str, shown: str, tag: str) -> None:
        self.role, self.tag = role, tag
        self.spelling, self.key, self.form, self.shown = spelling, key, form, shown
        self.digest = hash((shown, tag))
        self.idf = -1.0

    def __hash__(self) -> int:
        return self.digest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Word) and (self.shown, self.tag) == (other.shown, other.tag)

    def __reduce__(self) -> tuple[Any, ...]:
        return Word, (self.role, self.spelling, self.key, self.form, self.shown, self.tag)


def folded(word: str) -> str:
    """Return a word as a model looks it up, unless that would make it another word, as of 乾隆."""
    plain = fold(word)
    return word if has_false_variants(word, plain) else plain


def key_of(word: str) -> str:
    """Return what a word has in common with its copies in any case, width or script."""
    return folded(str.__str__(word)).casefold()


class WordChoice:
    """Which words a call wants. It judges each word once, and remembers the result.

    noun, adjective   the numbers of the most typical tags with those roles
    roles[n]          the role that the tagset gives the tag with this number, whatever is wanted
    is_wanted[n]      whether a word with that tag may be chosen
    remembered[n]     the `Word` of each string that has had that tag
    """

    def __init__(
        self,
        parts: Parts,
        lemmatizer: Any,
        tags: Iterable[str] | None,
        stop_words: Iterable[str],
    ) -> None:
        self.tag_names = names = ("", *parts.labels())
        self.segments = parts.segmenter is not None
        self.lemmatizer = lemmatizer
        self.known = parts.word_tables()
        roles = roles_of(parts.tagger.tags if parts.tagger else (), names[1:])
        roles = roles or dict.fromkeys(names, NOUN)
        self.roles = array("B", [roles.get(tag, NONE) for tag in names])
        typical = {role: names.index(tag) for tag, role in reversed(roles.items())}
        self.noun, self.adjective = typical.get(NOUN, 0), typical.get(ADJECTIVE, 0)
        self.has_own_tags = tags is not None
        self.wanted = roles if tags is None else {x: roles.get(x, NOUN) for x in tags}
        if unknown := sorted(self.wanted.keys() - set(names)):
            raise InputError(
                f"The model has no tag {unknown[0]!r}. Its tags are: "
                f"{' '.join(names[1:]) or 'none, as it only segments'}."
            )
        self.is_wanted = array("B", [tag in self.wanted for tag in names])
        # A list that was read from a file has line ends, and may have a byte-order mark.
        self.stopped = {key_of(word).strip() for word in stop_words}
        self.remembered: list[dict[str, Word]] = [{} for _ in names]

    def word(self, typed: str, tag_number: int) -> Word:
        """Return the `Word` of a string that has the tag with this number."""
        remembered = self.remembered[tag_number]
        word = remembered.get(typed)
        if word is None:
            word = self._judged(as_read(typed, *self.known), self.tag_names[tag_number])
            if len(remembered) >= MAX_REMEMBERED:
                remembered.clear()
            if len(typed) <= LONGEST_WORD:
                remembered[typed] = word
        return word

    def _judged(self, typed: str, tag: str) -> Word:
        role = self.wanted.get(tag, NONE)
        spelling = folded(typed)
        form = spelling.casefold()
        if not role or not self._may_be_content(form, tag, role):
            return Word(NONE, spelling, form, form, typed, tag)
        shown = typed
        if self.lemmatizer is not None:
            shown = self._lemma(typed if self.segments else spelling, tag, role)
            spelling = folded(shown)
        # In a script without capitals, neither tags nor lemmas show how a Latin word is written.
        if role != NAME or self.segments:
            spelling = spelling.lower()
        if not self.segments:
            shown = spelling
        key = spelling.casefold()
        return Word(NONE if key in self.stopped else role, spelling, key, form, shown, tag)

    def _may_be_content(self, key: str, tag: str, role: int) -> bool:
        if not 0 < len(key) <= LONGEST_WORD or key in self.stopped:
            return False
        if role == VERB and key in AUXILIARIES:
            return False
        if self.has_own_tags:
            return True
        if tag in FOREIGN and key.isascii() and not self.segments:  # such as the `a` of a list
            return False
        return key.isalpha() or (any(map(str.isalpha, key)) and not NOT_A_WORD.search(key))

    def _lemma(self, word: str, tag: str, role: int) -> str:
        """A compound noun inflects its last part, and a name takes only its lemma's capitals."""
        start, hyphen, last = word.rpartition("-")
        if role == NOUN and start and last:
            return start + hyphen + str(self.lemmatizer.lemma_of(last, tag))
        lemma: str = self.lemmatizer.lemma_of(word, tag)
        return word if role == NAME and lemma.lower() != word.lower() else lemma
