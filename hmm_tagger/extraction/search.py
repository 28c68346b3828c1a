"""Gives the terms to index a text under, and those that a query asks for.

A query finds a passage only if both give the same terms, yet a word may be cut one way alone and
another in context. So a query asks only for atoms, their compounds and listed substrings, and a
word is indexed under all of those that it holds. A *plain* word, which the model lists, is not
indexed under each of its characters, since a query never splits it that far.
"""

from typing import Any

import cython

from hmm_tagger.engine import Engine
from hmm_tagger.engine.joining import FindNames, FindTerms, JoinTerms
from hmm_tagger.engine.plans import WORDS
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import FixUserTags, OpenTags
from hmm_tagger.extraction.atoms import Atoms, respelled
from hmm_tagger.extraction.listing import DocumentListing, Listing
from hmm_tagger.text.units import may_cut
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.text.traits import LETTER

BLOCK = 64  # positions for whose terms room is made at once
LENGTH_BITS = 64  # as in `Listing.lengths`
LONGEST_KNOWN_SPAN = 16
# These are rare in passages, so a ranking would make much of them.
QUESTION_WORDS = frozenset({
    "什么", "为什么", "是什么", "怎么", "怎样", "怎么样", "如何", "为何", "何时", "多少",
    "谁", "吗", "呢", "哪", "哪里", "哪儿", "哪个", "哪些", "哪位", "哪种", "哪年", "哪一",
    "哪一年", "哪几",
})  # fmt: skip


class TermReader(Reader):
    """A reader that spells its results as search terms."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.atoms = self.stage(Atoms)

    def terms(self) -> list[str]:
        """Return each of `spans` in one case, width and script."""
        spelling = self.atoms.spelling(self.start, self.stop)
        terms = self.strings.of(spelling, self.start, self.spans, 0, self.spans.count)
        irregulars = self.atoms.irregulars
        if irregulars[self.start] < irregulars[self.stop]:
            for span in range(self.spans.count):
                if irregulars[self.spans.starts[span]] < irregulars[self.spans.ends[span]]:
                    terms[span] = respelled(terms[span])
        return terms


class IndexReader(TermReader):
    """Gives the terms to index, in the order of their ends, and the shorter first.

    They are marked in `listing.lengths`, so that none comes twice. `long_spans` has any too long.
    """

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.listing = self.stage(DocumentListing)
        self.long_spans = Words()

    def collect(self) -> list[Any]:
        self.long_spans.clear()
        for word in range(self.first, self.end):
            runs, first = self.listing.runs[word] >> 1, word
            while runs:
                if runs & 1:
                    self._mark_word(self.words.starts[first], self.words.ends[word])
                runs, first = runs >> 1, first - 1
        self._add_marked()
        return self.terms()

    def _mark_word(self, start: int, end: int) -> None:
        if self.listing.is_plain(start, end):
            self._mark(end - 1, end)  # as `listing` has done for single words
        elif reach := self._mark_atoms(start, end, self.text.length):
            self._mark(start, end)
            if reach > end:  # as when the do of don't is a word
                self._mark_atoms(start, end, end)

    def _mark_atoms(self, start: int, end: int, limit: int) -> int:
        """Mark each atom that starts in a word, and its compound. Return their last end, or 0."""
        reach = 0
        while start < end:
            stop = min(self.atoms.ends[start], limit)
            if self.atoms.kinds[start]:
                self._mark(start, stop)
                reach = self.atoms.compound_end(start, limit)
                self._mark(start, reach)
            start = stop
        return reach

    def _mark(self, start: int, end: int) -> None:
        bit, last = 1, self.long_spans.count - 1
        if end - start < LENGTH_BITS:
            self.listing.lengths[end] |= bit << end - start
        elif last < 0 or self.long_spans.starts[last] != start or self.long_spans.ends[last] != end:
            self.long_spans.append(start, end)

    def _add_marked(self) -> None:
        done, limit, waiting = self.start, self.stop, 0
        while done < limit or waiting < self.long_spans.count:
            has_long = waiting < self.long_spans.count
            stop = min(done + BLOCK, self.long_spans.ends[waiting] if has_long else limit)
            if self.spans.count + BLOCK * LENGTH_BITS > self.spans.capacity:
                self.spans.grow(self.spans.count + BLOCK * LENGTH_BITS)
            self._add_block(done, stop)
            if has_long and self.long_spans.ends[waiting] <= stop:
                self.spans.append(self.long_spans.starts[waiting], self.long_spans.ends[waiting])
                waiting += 1
            done = max(done, stop)

    def _add_block(self, after: int, last: int) -> None:
        """Add the marked terms that end in a range. Room must have been made."""
        count = self.spans.count
        for end in range(after + 1, last + 1):
            lengths = self.listing.lengths[end]
            count = self._offer(count, end - 1, end, lengths >> 1 & 1)
            count = self._offer(count, end - 2, end, lengths >> 2 & 1)
            start, lengths = end - 3, lengths >> 3
            while lengths:
                count = self._offer(count, start, end, lengths & 1)
                start, lengths = start - 1, lengths >> 1
        self.spans.count = count

    def _offer(self, count: int, start: int, end: int, is_wanted: int) -> int:
        """Add a span if it is wanted. It is written anyway, to spare a mispredicted branch."""
        self.spans.starts[count], self.spans.ends[count] = start, end
        return count + is_wanted


class SpanReader(IndexReader):
    """Gives the terms to index, each with its start and end."""

    def collect(self) -> list[Any]:
        return self.with_offsets(IndexReader.collect(self))


class QueryReader(TermReader):
    """Gives the terms to ask for. The model's cuts matter only in scripts without spaces."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        self.listing = self.stage(Listing)

    def collect(self) -> list[Any]:
        start, limit = self.start, self.stop
        self.word = self.first
        while start < limit:
            end = self.atoms.compound_end(start, limit)
            if self.atoms.kinds[start] == LETTER:
                while end < limit and self.atoms.kinds[end] == LETTER:
                    end = self.atoms.ends[end]
                self._add_run(start, end)
            elif self.atoms.kinds[start]:
                self.spans.append(start, end)
            start = end
        return self.terms()

    def _add_run(self, start: int, end: int) -> None:
        """Add a run of characters as one word if it is listed, and else as the model's words."""
        if self.listing.has(start, end):
            self._add_listed(start, end)
        else:
            while start < end:
                while self.word + 1 < self.end and self.words.ends[self.word] <= start:
                    self.word += 1
                start = self._add_longest(start, min(end, self.words.ends[self.word]))

    def _add_longest(self, start: int, limit: int) -> int:
        """Add the longest listed substring, or else one character, and return its end."""
        for end in range(min(limit, start + LENGTH_BITS), start + 1, -1):
            if self.listing.has(start, end):
                self._add_listed(start, end)
                return end
        self.spans.append(start, self.atoms.ends[start])
        return int(self.atoms.ends[start])

    def _add_listed(self, start: int, end: int) -> None:
        """Add a listed substring by its words, if any, so that 无线耳机 finds 无线降噪耳机."""
        while start < end:
            stop = end if self.listing.is_user_word(start, end) else self._first_part(start, end)
            self.spans.append(start, stop)
            start = stop

    def _first_part(self, start: int, end: int) -> int:
        """Return where the first of the listed substrings that make up a range ends, or `end`."""
        for middle in range(start + 2, end - 1):
            if self.listing.has(start, middle) and (
                self.listing.has(middle, end) or self._first_part(middle, end) < end
            ):
                return middle
        return end


class KnownSpanReader(Reader):
    """Gives every known word and term, wherever it falls, as it was typed and with its offsets."""

    def collect(self) -> list[Any]:
        for start in range(self.start, self.stop):
            for end in range(start + 2, min(start + LONGEST_KNOWN_SPAN, self.stop) + 1):
                if self.lexicon.lists(start, end) and self._has_whole_parts(start, end):
                    self.spans.append(start, end)
        return self.with_offsets(self.span_strings())

    def _has_whole_parts(self, start: int, end: int) -> bool:
        """Return whether a range is several characters, numbers or Latin words, and parts none."""
        inside = start + 1
        while inside < end and not may_cut(self.text, inside):
            inside += 1
        return inside < end and may_cut(self.text, start) and may_cut(self.text, end)


INDEXING = (*WORDS, OpenTags, FixUserTags, FindNames, FindTerms, Atoms, DocumentListing)
QUERYING = (*WORDS, OpenTags, JoinTerms, Atoms, Listing)
INDEX_TERMS = Plan(INDEXING, IndexReader)
INDEX_SPANS = Plan(INDEXING, SpanReader)
KNOWN_SPANS = Plan(WORDS, KnownSpanReader)
QUERY_TERMS = Plan(QUERYING, QueryReader)


def query_terms(engine: Engine, text: str) -> list[str]:
    """Return the terms to ask for, without emoji and question words unless nothing else is left."""
    terms = engine.read(QUERY_TERMS, text)
    words = [term for term in terms if term[0].isalnum()] or terms
    return [word for word in words if word not in QUESTION_WORDS] or words
