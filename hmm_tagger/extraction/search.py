"""The terms to index a text under, and those to ask for.

A query finds a passage only if both are cut alike, and a word that the model does not know may be
cut one way alone and another in context. So an unknown word is indexed under its parts as well, and
is asked for by its parts alone.
"""

from typing import Any

from hmm_tagger.engine.joining import FindNames, FindTerms, JoinTerms
from hmm_tagger.engine.plans import WORDS
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import FixUserTags, OpenTags
from hmm_tagger.extraction.listing import Listing
from hmm_tagger.lexicon.terms import LONGEST_INNER_WORD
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


class TermReader(Reader):
    """Adds terms to `spans`. An *element* is a character, number or Latin word."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        names, terms = self.stage(FindNames), self.stage(FindTerms)
        self.names = None if names is None else names.finder
        self.joiner = None if terms is None else terms.joiner
        self.listing = self.stage(Listing)

    def placed_spans(self) -> list[Any]:
        """Each of `spans` as a string with its start and end."""
        texts, shift = self.span_strings(), self.offset - self.base
        return [
            (texts[span], self.spans.starts[span] + shift, self.spans.ends[span] + shift)
            for span in range(self.spans.count)
        ]

    def find_index_terms(self) -> None:
        """Each word after its parts, and each term and whole name after its words."""
        was_unknown = was_lone = False
        for word in range(self.first, self.end):
            start, end = self.words.starts[word], self.words.ends[word]
            is_lone = end - start == 1
            has_parts = not self._is_plain(start, end) and self._element_end(start, end) < end
            is_unknown = has_parts and not self._lists_in_word(start, end)
            # Between lone characters and unknown words, a cut may well have parted a known word.
            is_doubtful = (is_unknown & (was_unknown | was_lone)) | (is_lone & was_unknown)
            is_doubtful |= is_lone & was_lone & self._lists_pair(start - was_lone)
            if is_doubtful and self._parts_a_word(start):
                self.spans.append(start - 1, start + 1)
            was_unknown, was_lone = is_unknown, is_lone
            if has_parts:
                self._add_elements(start, end, is_unknown)
                self._add_inner_words(start, end)
            self.spans.append(start, end)
            self._add_runs(word)

    def find_query_terms(self) -> None:
        """Each known word and term, and the parts of any other word."""
        for word in range(self.first, self.end):
            start, end = self.words.starts[word], self.words.ends[word]
            if self._element_end(start, end) == end or self.lexicon.lists(start, end):
                self.spans.append(start, end)
            else:
                self._add_longest_parts(start, end)

    def find_listed(self) -> None:
        limit = self.base + len(self.string)
        for start in range(self.base, limit):
            for end in range(start + 2, min(start + LONGEST_KNOWN_SPAN, limit) + 1):
                if self._is_listed(start, end):
                    self.spans.append(start, end)

    def _is_plain(self, start: int, end: int) -> bool:
        """Most words are one character or two listed Han characters, which have no parts to add."""
        are_han = self.text.traits[start] & self.text.traits[end - 1] & HAN != 0
        return (end - start == 1) | ((end - start == 2) & are_han & self._lists_pair(start))

    def _lists_pair(self, start: int) -> bool:
        """As `listing.has` for two characters. Every word asks, and that call is not inlined."""
        return bool(self.listing.lengths[start] >> 2 & 1)

    def _element_end(self, start: int, end: int) -> int:
        position = start + 1
        while position < end and not may_cut(self.text, position):
            position += 1
        return position

    def _add_elements(self, start: int, end: int, every_one: bool) -> None:
        """A word's characters, numbers and Latin words, or only the last two kinds."""
        while start < end:
            stop = self._element_end(start, end)
            traits = self.text.traits[start]
            if traits & (SPACED | DIGIT) or (every_one and traits & LETTER):
                self.spans.append(start, stop)
            start = stop

    def _add_inner_words(self, start: int, end: int) -> None:
        for length in range(2, min(end - start - 1, LONGEST_INNER_WORD) + 1):
            for inner in range(start, end - length + 1):
                stop = inner + length
                if self._lists_in_word(inner, stop) and self._has_whole_elements(inner, stop):
                    self.spans.append(inner, stop)

    def _add_runs(self, last: int) -> None:
        """The terms that end with a word, the shortest first, and then any name that does."""
        ends_name = self.names is not None and self.names.ends_name[last] != 0
        lengths = 0 if self.joiner is None else self.joiner.lengths_to[last]
        length = 3 if ends_name else 2
        while lengths >> length:
            if lengths >> length & 1:
                self.spans.append(self.words.starts[last + 1 - length], self.words.ends[last])
            length += 1
        if ends_name:
            self.spans.append(self.words.starts[last - 1], self.words.ends[last])

    def _add_longest_parts(self, start: int, end: int) -> None:
        """From the left, the longest known word or else one element."""
        while start < end:
            stop = min(end, start + LONGEST_INNER_WORD)
            while stop > start + 1 and not self._is_listed(start, stop):
                stop -= 1
            stop = max(stop, self._element_end(start, end))
            self.spans.append(start, stop)
            start = stop

    def _lists_in_word(self, start: int, end: int) -> bool:
        """As `lexicon.lists`, for a stretch of one word, which `listing` has answered for."""
        if end - start > LONGEST_INNER_WORD:
            return self.lexicon.lists(start, end)
        return self.listing.has(start, end) or self.lexicon.is_user_word(start, end)

    def _is_listed(self, start: int, end: int) -> bool:
        """Whether a stretch is a known word or a term of several elements."""
        return self.lexicon.lists(start, end) and self._has_whole_elements(start, end)

    def _has_whole_elements(self, start: int, end: int) -> bool:
        return (
            may_cut(self.text, start)
            and may_cut(self.text, end)
            and self._element_end(start, end) < end
        )

    def _parts_a_word(self, cut: int) -> bool:
        """Whether the characters beside a cut are a known word. A term is added in any case."""
        start, end = cut - 1, cut + 1
        if not self.text.traits[start] & self.text.traits[cut] & HAN:
            return False
        return (
            self.lexicon.knows(start, end)
            and may_cut(self.text, end)
            and not self.lexicon.is_term(start, end)
        )


class SearchReader(TermReader):
    """The terms to index."""

    def collect(self) -> list[Any]:
        self.find_index_terms()
        return self.span_strings()


class SpanReader(TermReader):
    """The terms to index, each with its start and end."""

    def collect(self) -> list[Any]:
        self.find_index_terms()
        return self.placed_spans()


class KnownSpanReader(TermReader):
    """Every known word and term, wherever it falls."""

    def collect(self) -> list[Any]:
        self.find_listed()
        return self.placed_spans()


class QueryReader(TermReader):
    """The terms to ask for."""

    def collect(self) -> list[Any]:
        self.find_query_terms()
        return self.span_strings()


INDEXING = (*WORDS, OpenTags, FixUserTags, FindNames, FindTerms, Listing)
INDEX_TERMS = Plan(INDEXING, SearchReader)
INDEX_SPANS = Plan(INDEXING, SpanReader)
KNOWN_SPANS = Plan(WORDS, KnownSpanReader)
QUERY_TERMS = Plan((*WORDS, OpenTags, JoinTerms), QueryReader)


def worth_asking(terms: list[str]) -> list[str]:
    """Without punctuation and question words, unless nothing else is left."""
    words = [term for term in terms if any(map(str.isalnum, term))] or terms
    return [word for word in words if word not in QUESTION_WORDS] or words
