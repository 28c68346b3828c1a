"""Finds which substrings of a text are *listed*: known words, terms or user words.

Only substrings in a script without spaces count, since those have no case to differ in.
"""

from typing import Any

import cython

from hmm_tagger.base.buffers import zeros
from hmm_tagger.base.index import Index
from hmm_tagger.engine.joining import FindNames, FindTerms
from hmm_tagger.engine.splitting import Segment
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.extraction.atoms import Atoms
from hmm_tagger.lexicon.terms import LONGEST_INNER_WORD
from hmm_tagger.text.keys import key_of, read_keys
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.text.traits import ATTACHED, HAN, LETTER, SIMPLIFIED_ZHE

BLOCK = 384  # substrings looked up together
WORD_BLOCK = 128  # words whose substrings fill at most a block, at three to a word
LENGTH_BITS = 64
LONGEST_JOINED = 4  # characters, of a known word that the model took for two, such as 保护/套
MAX_EXTRA_COST = (
    6.0  # nats: the segmenter is sure that a word which would cost it more is not there
)


class Listing(Stage):
    """Asks about every substring, which suits a query. In blocks, their cache misses overlap.

    lengths[position]   has bit n set if the n positions before it are listed
    asked               the substrings of the current block
    """

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        lexicon = workspace.lexicon
        self.atoms = workspace.stage(Atoms)
        self.known, self.terms = lexicon.known, lexicon.terms
        terms, user_words = workspace.parts.terms, workspace.parts.user_words
        self.openings: Any = terms.openings if terms else None
        self.user_words = user_words.table if user_words else None
        self.asked = Words()
        self.asked.reserve(BLOCK)
        self.keys, self.found = zeros("Q", BLOCK), zeros("q", BLOCK)
        self.is_promising = zeros("i", BLOCK)
        self.lengths = zeros("Q", 256)

    def reserve(self) -> int:
        if self.text.length >= len(self.lengths):
            self.lengths = zeros("Q", 2 * self.text.length)
        for position in range(self.text.length + 1):
            self.lengths[position] = 0
        return 0

    def run(self, plan: Plan) -> int:
        self.ask_within(0, self.text.length, False)
        self.answer()
        return 0

    def has(self, start: int, end: int) -> bool:
        return bool((end - start < LENGTH_BITS) & self.lengths[end] >> (end - start) % LENGTH_BITS)

    def is_user_word(self, start: int, end: int) -> bool:
        """Return whether a range is a user word, in either Chinese script."""
        if self.user_words is None:
            return False
        return self.user_words.get(key_of(self.text, start, end, False)) > 0

    def ask_within(self, first: int, limit: int, trusts_zhe: bool) -> None:
        """Ask about each substring of two to LONGEST_INNER_WORD characters.

        A list may have a word with only one of 着 and 著. With `trusts_zhe` either makes it listed.
        """
        start = first
        while start < limit:
            end, count, is_trusted = start, 0, 0
            while end < limit and self.atoms.kinds[end] == LETTER and count < LONGEST_INNER_WORD:
                is_trusted |= trusts_zhe & (self.atoms.spelled[end] == SIMPLIFIED_ZHE)
                end, count = self.atoms.ends[end], count + 1
                if count > 1 and end - start < LENGTH_BITS:
                    self.lengths[end] |= is_trusted << end - start
                    self.ask(start, end, True)
            start = self.atoms.ends[start]

    def ask(self, start: int, end: int, is_wanted: bool) -> None:
        self.offer(start, end, is_wanted)
        if self.asked.count == BLOCK:
            self.answer()

    def offer(self, start: int, end: int, is_wanted: bool) -> None:
        """Queue a range if it is wanted. It is written anyway, to spare a mispredicted branch."""
        self.asked.starts[self.asked.count], self.asked.ends[self.asked.count] = start, end
        self.asked.count += is_wanted

    def answer(self) -> None:
        read_keys(self.text, self.asked, False, self.keys)
        self._strike_off(self.known, 0)
        if self.user_words is not None:
            self._strike_off(self.user_words, 1)  # 0 only begins an entry
        if self.terms is not None:
            self._keep_promising()
            self._strike_off(self.terms, 0)
        self.asked.clear()

    def _keep_promising(self) -> None:
        """Keep the substrings that may be terms."""
        self.openings.test_all(self.keys, self.is_promising, self.asked.count)
        kept = 0
        for item in range(self.asked.count):
            self._move(item, kept)
            kept += self.is_promising[item]
        self.asked.count = kept

    def _strike_off(self, table: Index, least: int) -> None:
        """Mark the substrings that have at least this value in a table, and keep the others."""
        table.get_all(self.keys, self.found, self.asked.count)
        kept = 0
        for item in range(self.asked.count):
            start, end = self.asked.starts[item], self.asked.ends[item]
            is_listed = self.found[item] >= least
            self.lengths[end] |= is_listed << end - start
            self._move(item, kept)
            kept += not is_listed
        self.asked.count = kept

    def _move(self, item: int, index: int) -> None:
        self.asked.starts[index] = self.asked.starts[item]
        self.asked.ends[index] = self.asked.ends[item]
        self.keys[index] = self.keys[item]


class DocumentListing(Listing):
    """Asks only about the substrings in a word or a term, and those that a wrong cut may part.

    So 男鞋 is found in 耐克男/鞋, and yet 和服 is not in 产品/和/服务.

    Inherited methods are called as `Listing.has(self, …)`, since only then are they inlined.

    runs[word]   has bit n set if the n words that end with this one make a term or a name, and
                 bit 1 if the word itself is neither plain nor a sign
    """

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        parts = workspace.parts
        self.units = workspace.units
        self.segmenter: Any = workspace.stage(Segment).decoder if Segment.suits(parts) else None
        self.names: Any = workspace.stage(FindNames).finder if FindNames.suits(parts) else None
        self.joiner: Any = workspace.stage(FindTerms).joiner if FindTerms.suits(parts) else None
        self.runs = zeros("H", 0)

    def reserve(self) -> int:
        Listing.reserve(self)
        if len(self.runs) < len(self.lengths):
            self.runs = zeros("H", len(self.lengths))
        return 0

    def run(self, plan: Plan) -> int:
        for block in range((self.words.count + WORD_BLOCK - 1) // WORD_BLOCK):
            self._offer_words(block * WORD_BLOCK, min((block + 1) * WORD_BLOCK, self.words.count))
            self.answer()
        for word in range(self.words.count):
            if self.words.ends[word] - self.words.starts[word] > 2:
                self.ask_within(self.words.starts[word], self.words.ends[word], True)
        self.answer()
        if self.segmenter is not None:
            self._weigh_cuts()
        self._sort_words()
        self._add_runs()
        self.answer()
        return 0

    def is_plain(self, start: int, end: int) -> bool:
        """Return whether no query splits a range: it is a character, or listed in any script."""
        return self._is_listed_alike(start, end) and not self.is_user_word(start, end)

    def _is_listed_alike(self, start: int, end: int) -> bool:
        is_listed = (end - start == 1) | Listing.has(self, start, end)
        return bool(is_listed & (self.atoms.plains[end] >= end - start))

    def _offer_words(self, first: int, limit: int) -> None:
        """Queue each word of two characters, and what may be a word across a one-character word.

        Here and in `_sort_words` the loops call nothing, so their buffers stay in registers.
        """
        for word in range(first, limit):
            start, end = self.words.starts[word], self.words.ends[word]
            are_letters = self.atoms.kinds[start] & self.atoms.kinds[end - 1] == LETTER
            is_pair = (end - start == 2) & (self.atoms.ends[start] < end)
            Listing.offer(self, start, end, are_letters & is_pair)
        for word in range(limit if self.segmenter is None else max(first, 1), limit):
            start, cut = self.words.starts[word - 1], self.words.ends[word - 1]
            end, are_han = self.words.ends[word], self._is_between_han(cut)
            Listing.offer(self, cut - 1, cut + 1, are_han & ((cut - start == 1) | (end - cut == 1)))
            is_joinable = ((cut - start == 1) != (end - cut == 1)) & (end - start <= LONGEST_JOINED)
            Listing.offer(self, start, end, are_han & is_joinable)

    def _sort_words(self) -> None:
        """Note which words are plain, and mark the last character of each, as 茶 in 红茶."""
        for word in range(self.words.count):
            start, end = self.words.starts[word], self.words.ends[word]
            is_plain = self._is_listed_alike(start, end)
            is_sign = (end - start == 1) & (self.atoms.kinds[start] == 0)
            self.lengths[end] |= is_plain << 1
            self.runs[word] = (not (is_plain | is_sign)) << 1
        for word in range(0 if self.user_words is None else self.words.count):
            start, end = self.words.starts[word], self.words.ends[word]
            self.runs[word] |= self.is_user_word(start, end) << 1

    def _add_runs(self) -> None:
        for word in range(0 if self.joiner is None else self.words.count):
            self.runs[word] |= self.joiner.lengths_to[word]
        for word in range(0 if self.names is None else self.words.count):
            self.runs[word] |= (self.names.ends_name[word] != 0) << 2
        for word in range(self.words.count):
            if self.runs[word] >> 2:
                self._ask_within_run(word)

    def _weigh_cuts(self) -> None:
        """Look further across the cuts beside unknown words. The segmenter judges the others."""
        unit, was_unknown = 0, False
        for word in range(self.words.count):
            cut, end = self.words.starts[word], self.words.ends[word]
            is_unknown = (end - cut > 1) & (not Listing.has(self, cut, end))
            if (is_unknown | was_unknown) and cut and self._is_between_han(cut):
                has_more = cut + 1 < self.text.length
                self.ask(cut - 1, cut + 1, True)
                self.ask(cut - 2, cut + 1, cut > 1 and self._is_between_han(cut - 1))
                self.ask(cut - 1, cut + 2, has_more and self._is_between_han(cut + 1))
            elif self.lengths[cut + 1] >> 2 & 1:
                while self.units.starts[unit] < cut:
                    unit += 1
                if self.segmenter.extra_cost(unit - 1, unit, True) > MAX_EXTRA_COST:
                    self.lengths[cut + 1] ^= 1 << 2
            was_unknown = is_unknown

    def _is_between_han(self, cut: int) -> bool:
        before, after = self.text.traits[cut - 1], self.text.traits[cut]
        return bool((before & after & HAN | (before | after) & ATTACHED) == HAN)

    def _ask_within_run(self, last: int) -> None:
        """Look inside the longest term or name that ends with a word, unless that is plain."""
        runs, first = self.runs[last], last
        while runs >> last - first + 2:
            first -= 1
        start, end = self.words.starts[first], self.words.ends[last]
        if end - start <= 3 and not (self.names is not None and self.names.ends_name[last]):
            self.lengths[end] |= 1 << end - start
            if self.is_plain(start, end):
                return
        self.ask_within(start, end, True)
