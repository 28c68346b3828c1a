"""The terms to index a text under, and those to ask for.

A query finds a passage only if both are cut alike, and a word that the model does not know may be
cut one way alone and another in context. So an unknown word is indexed under its parts as well, and
is asked for by its parts alone.
"""

from typing import Any

from hmm_tagger.runtime.results import Reader
from hmm_tagger.runtime.terms import LONGEST_INNER_WORD, MOST_WORDS
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, SPACED
from hmm_tagger.text.units import may_cut

LONGEST_KNOWN_SPAN = 16
# They are rare in passages, so a ranking would take them for the heart of the question.
QUESTION_WORDS = frozenset(
    """
    什么 什麼 什么样 什么时候 为什么 為什麼 为何 為何 怎么 怎麼 怎么样 怎样 怎樣 如何 多少 何时 何時
    何处 谁 誰 哪 哪里 哪裡 哪儿 哪个 哪個 哪些 哪位 哪种 哪一 哪一年 哪几 吗 嗎 呢
    """.split()  # noqa: SIM905
)


class SearchReader(Reader):
    """Each word after its parts, and each term and whole name after its words."""

    def collect(self, results: list[Any]) -> None:
        was_loose = False
        for word in range(self.first, self.end):
            start, end = self.words.starts[word], self.words.ends[word]
            has_elements = end - start > 1 and self.element_end(start, end) < end
            is_unknown = has_elements and not self._lists_in_word(start, end)
            # Between lone characters and unknown words, a cut may well have parted a known word.
            is_loose = is_unknown or end - start == 1
            if is_loose and was_loose and self._parts_a_word(start):
                results.append(self.term(start - 1, start + 1))
            was_loose = is_loose
            if has_elements:
                self.add_elements(start, end, is_unknown, results)
                self.add_inner_words(start, end, results)
            results.append(self.term(start, end))
            if self.workspace.has_terms:
                self._add_terms(word, results)
            if self._ends_name(word):
                results.append(self.term(self.words.starts[word - 1], end))
                self.name += 1

    def element_end(self, start: int, end: int) -> int:
        """The end of an *element*: one character, number or Latin word."""
        position = start + 1
        while position < end and not may_cut(self.workspace.text, position):
            position += 1
        return position

    def add_elements(self, start: int, end: int, every_one: bool, results: list[Any]) -> None:
        """A word's characters, numbers and Latin words, or only the last two kinds."""
        while start < end:
            stop = self.element_end(start, end)
            traits = self.workspace.text.traits[start]
            if traits & (SPACED | DIGIT) or (every_one and traits & LETTER):
                results.append(self.term(start, stop))
            start = stop

    def add_inner_words(self, start: int, end: int, results: list[Any]) -> None:
        for length in range(2, min(end - start - 1, LONGEST_INNER_WORD) + 1):
            for inner in range(start, end - length + 1):
                stop = inner + length
                if self._lists_in_word(inner, stop) and self._has_whole_elements(inner, stop):
                    results.append(self.term(inner, stop))

    def _lists_in_word(self, start: int, end: int) -> bool:
        """As `workspace.lists`, for a stretch of one word, which `listing` has answered for."""
        if end - start > LONGEST_INNER_WORD:
            return self.workspace.lists(start, end)
        return self.workspace.listing.has(start, end) or self.workspace.is_user_word(start, end)

    def is_listed(self, start: int, end: int) -> bool:
        """Whether a stretch is a known word or a term of several elements."""
        return self.workspace.lists(start, end) and self._has_whole_elements(start, end)

    def _has_whole_elements(self, start: int, end: int) -> bool:
        return (
            may_cut(self.workspace.text, start)
            and may_cut(self.workspace.text, end)
            and self.element_end(start, end) < end
        )

    def _parts_a_word(self, cut: int) -> bool:
        """Whether the characters beside a cut are a known word. A term is added in any case."""
        traits = self.workspace.text.traits[cut - 1] & self.workspace.text.traits[cut]
        if not (traits & HAN and self.workspace.knows(cut - 1, cut + 1)):
            return False
        return may_cut(self.workspace.text, cut + 1) and not self.workspace.is_term(
            cut - 1, cut + 1
        )

    def _add_terms(self, last: int, results: list[Any]) -> None:
        """The terms that end with a word, unless they are added as a name."""
        for length in range(2 + self._ends_name(last), min(last - self.first + 1, MOST_WORDS) + 1):
            if self.workspace.joiner.lengths[last + 1 - length] >> length & 1:
                start = self.words.starts[last + 1 - length]
                results.append(self.term(start, self.words.ends[last]))

    def _ends_name(self, word: int) -> bool:
        if not self.workspace.has_tagger or self.name == self.workspace.names.count:
            return False
        return self.workspace.names.surnames[self.name] == word - 1

    def term(self, start: int, end: int) -> Any:
        return self.between(start, end)


class SpanReader(SearchReader):
    def term(self, start: int, end: int) -> Any:
        shift = self.offset - self.base
        return self.between(start, end), start + shift, end + shift


class KnownSpanReader(SpanReader):
    """Every known word and term, wherever it falls."""

    def collect(self, results: list[Any]) -> None:
        limit = self.base + len(self.string)
        for start in range(self.base, limit):
            for end in range(start + 2, min(start + LONGEST_KNOWN_SPAN, limit) + 1):
                if self.is_listed(start, end):
                    results.append(self.term(start, end))


class QueryReader(SearchReader):
    """Each known word and term, and the parts of any other word."""

    def collect(self, results: list[Any]) -> None:
        for word in range(self.first, self.end):
            start, end = self.words.starts[word], self.words.ends[word]
            if self.element_end(start, end) == end or self.workspace.lists(start, end):
                results.append(self.term(start, end))
            else:
                self._add_parts(start, end, results)

    def _add_parts(self, start: int, end: int, results: list[Any]) -> None:
        """From the left, the longest known word or else one element."""
        while start < end:
            stop = min(end, start + LONGEST_INNER_WORD)
            while stop > start + 1 and not self.is_listed(start, stop):
                stop -= 1
            stop = max(stop, self.element_end(start, end))
            results.append(self.term(start, stop))
            start = stop


def worth_asking(terms: list[str]) -> list[str]:
    """Without punctuation and question words, unless nothing else is left."""
    words = [term for term in terms if any(map(str.isalnum, term))] or terms
    return [word for word in words if word not in QUESTION_WORDS] or words
