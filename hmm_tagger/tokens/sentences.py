"""Where sentences start, among words that are already split."""

import cython

from hmm_tagger.base.index import Index
from hmm_tagger.text.keys import key_of
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    ATTACHED,
    CLOSING,
    DIGIT,
    LETTER,
    LOWER,
    NEWLINE,
    OPENING,
    SPACED,
    TERMINAL,
    UPPER,
    WIDE,
)
from hmm_tagger.text.words import Words
from hmm_tagger.tokens.evidence import Evidence
from hmm_tagger.tokens.tokenizer import rule_of
from hmm_tagger.tokens.weights import HAS_SENTENCES, Weights
from hmm_tagger.tokens.word_rules import CONNECTIVE, STARTER, TITLE

if not cython.compiled:
    from hmm_tagger.text.patterns import is_clipped
    from hmm_tagger.tokens.asides import aside_end, footnote_end, is_list_number
    from hmm_tagger.tokens.evidence import case_of, kind_of, shape_of
    from hmm_tagger.tokens.markdown import mark_end

# What the words so far need of the next one, for it to start a sentence.
NO_END, NOTHING_WILL_DO, A_STARTER, A_CAPITAL, NO_LOWER_CASE, A_SPACE, ANYTHING, NO_NAME = range(8)
# The log-odds that a sentence starts. Counts can overturn all but the first.
NEVER, VERY_UNLIKELY, UNMARKED, UNLIKELY, LIKELY, VERY_LIKELY = -99, -6, -4, -2, 2, 5
UNMARKED_MARGIN = 1  # nats; a sentence that is torn apart is worse than two that are run together
NAME_MARGIN = 4  # before what may be a name, where only a short heading can end
ITEM_MARGIN = 3  # in an item of a list or a heading, where capitals say less
LONGEST_HEADING = 3
SITUATIONS = 8  # those below are the reviser's
ASCII_END = 128
LONGEST_ABBREVIATION = 6
# How surprising a capital is, in the tagger's steps, on a word that is usually in lower case.
SURPRISING, VERY_SURPRISING = 3, 5


class SentenceMarker:
    """Scratch space. `first` is the current sentence's first word, and `body` follows its marks."""

    def __init__(self, text: Text, words: Words, weights: Weights | None) -> None:
        self.text = text
        self.words = words
        self.first = self.body = 0
        self.has_lexicon = False
        self.has_evidence = weights is not None and weights.shown & HAS_SENTENCES != 0
        if weights is not None:
            self.evidence = Evidence(weights.cues)

    def consult(self, known: Index, caseless: Index, most_surprise: int) -> None:
        """Use a tagger's words. The low bits of `caseless` say how surprising a capital is."""
        self.known = known
        self.caseless = caseless
        self.most_surprise = most_surprise
        self.has_lexicon = True

    def mark(self) -> None:
        """Fill `words.opens`. A line break always ends a sentence."""
        self._mark_lines()
        need = NO_END
        is_item = False
        previous_end = footnote = aside = stop = self.first = self.body = 0
        for word in range(self.words.count):
            start, end = self.words.starts[word], self.words.ends[word]
            is_glued = start == previous_end
            opens = self.words.opens[word] != 0
            previous_end = end
            if word <= self.body:
                pass  # marks are no sentence
            elif need and not opens:
                if word >= footnote:
                    footnote = footnote_end(self.text, self.words, word, is_glued)
                if word < footnote or _closes(self.text, start, end, is_glued):
                    need = NO_LOWER_CASE if need == A_SPACE else need  # "Why?" he asked
                    continue
                if is_glued and A_CAPITAL <= need <= A_SPACE and _is_dash(self.text.folded[start]):
                    need = A_CAPITAL  # as in older books: "It was gone.--Emma wept."
                    continue
                opens = self._decide(word, need, self._odds(word, stop, need, is_glued))
            elif self.has_evidence and not (opens or is_glued) and self._may_open(word):
                opens = self._decide(word, need, UNMARKED - ITEM_MARGIN * is_item)
            if opens:
                self.first = word
                self.body = self._marks_end(word)
                is_item = self.body > word and self.words.opens[word] != 0
            self.words.opens[word] = opens
            need = NO_END
            if self.text.traits[start] & OPENING and word >= aside:
                aside = aside_end(self.text, self.words, word, opens)
            last = self._last_visible(end)
            if self.text.traits[last] & TERMINAL:
                need = NOTHING_WILL_DO if word < aside else self._need_after(word, last)
                stop = word

    def _mark_lines(self) -> None:
        """Mark the first word of each line, so that no look ahead passes into another text."""
        previous_end = 0
        for word in range(self.words.count):
            traits = NEWLINE if word == 0 else 0
            for position in range(previous_end, self.words.starts[word]):
                traits |= self.text.traits[position]
            self.words.opens[word] = traits & NEWLINE != 0
            previous_end = self.words.ends[word]

    def _marks_end(self, first: int) -> int:
        """Return a sentence's first word after any marks such as >, ##, - [x] and 2)."""
        body = first
        end = mark_end(self.text, self.words.starts[first])
        for word in range(first + 1, self.words.count):
            if end == self.words.starts[body] or self.words.opens[word]:
                break
            if self.words.starts[word] >= end:
                body, end = word, mark_end(self.text, self.words.starts[word])
        return body

    def _last_visible(self, end: int) -> int:
        """Return `Text.cluster_start`, and spare most words that call."""
        return self.text.cluster_start(end) if self.text.traits[end - 1] & ATTACHED else end - 1

    def _need_after(self, word: int, last: int) -> int:
        """Return what the next word needs to start a sentence, after a stop at `last`."""
        start = self.words.starts[word]
        code = self.text.folded[last]
        if code == ord("…") or (
            code == ord(".") and last > start and self.text.folded[last - 1] == code
        ):
            return A_CAPITAL
        if code == ord("."):
            if is_list_number(self.text, self.words, word, self.body):
                return NOTHING_WILL_DO
            if last > start and self.text.traits[start] & (LETTER | DIGIT):
                is_label = start > 0 and self.text.traits[start - 1] & OPENING != 0  # "B.2. Land"
                leading = CONNECTIVE | TITLE * (self.text.traits[start] & UPPER != 0)
                leads_on = rule_of(self.text, start, last) & leading != 0
                return NOTHING_WILL_DO if is_label else NO_NAME if leads_on else A_STARTER
        return ANYTHING if code >= ASCII_END or self.text.traits[last] & WIDE else A_SPACE

    def _odds(self, word: int, stop: int, need: int, is_glued: bool) -> int:
        """Return the log-odds that a sentence starts at `word`, after the word `stop`."""
        start = self.words.starts[word]
        traits, code = self.text.traits[start], self.text.folded[start]
        if need == NOTHING_WILL_DO or code in (ord(","), ord(";"), ord(":"), ord("、")):
            return NEVER
        if traits & TERMINAL and not self.text.traits[self.words.ends[word] - 1] & LETTER:
            return NEVER
        if need == ANYTHING:
            return LIKELY
        if traits & LOWER and (need in (A_STARTER, NO_NAME) or word > stop + 1):
            return NEVER
        if need == NO_NAME:
            return UNLIKELY if self._is_starter(word) else VERY_UNLIKELY
        if need == A_STARTER:
            return VERY_LIKELY if self._surprise(word) >= SURPRISING else UNLIKELY
        if need == A_CAPITAL:
            return LIKELY if traits & UPPER else UNLIKELY
        if need == A_SPACE and not is_glued:
            return NEVER if self._is_abbreviation(stop, word) else LIKELY
        return UNLIKELY if traits & LOWER or (is_glued and not traits & LETTER) else LIKELY

    def _is_abbreviation(self, stop: int, word: int) -> bool:
        """Return whether a full stop shortens the word before it, though no list has that word."""
        if stop == self.body or self.words.starts[stop] != self.words.ends[stop - 1]:
            return False
        start, end = self.words.starts[stop - 1], self.words.ends[stop - 1]
        if self.text.folded[end] != ord(".") or end - start > LONGEST_ABBREVIATION:
            return False
        traits = self.text.traits[self.words.starts[word]]
        if traits & LOWER:  # a writer who began this sentence with a capital would do so again
            has_capital = self.text.traits[self.words.starts[self.body]] & UPPER != 0
            return (
                has_capital and self.text.traits[start] & LETTER != 0 and not self._is_starter(word)
            )
        is_title = self.text.traits[start] & UPPER != 0 and is_clipped(self.text, start, end)
        return is_title and traits & (UPPER | DIGIT) != 0 and self._surprise(word) < VERY_SURPRISING

    def _is_starter(self, word: int) -> bool:
        return rule_of(self.text, self.words.starts[word], self.words.ends[word]) & STARTER != 0

    def _surprise(self, word: int) -> int:
        """Return how surprising a word's capital would be inside a sentence, or 0 without one."""
        start, end = self.words.starts[word], self.words.ends[word]
        if not self.text.traits[start] & UPPER:
            return 0
        if self._is_starter(word):
            return VERY_SURPRISING
        if not self.has_lexicon or end - start == 1 or self.text.folded[end - 1] == ord("."):
            return 0
        key = key_of(self.text, start, end, True)
        found = self.caseless.get(key)
        if found >= 0:
            return found & self.most_surprise
        return VERY_SURPRISING if self.known.get(key) >= 0 else 0

    def _may_open(self, word: int) -> bool:
        """Return whether a space may end a sentence. One between lower-case words does not."""
        if self.text.traits[self.words.starts[word]] & (SPACED | UPPER) != SPACED:
            return True
        last = self._last_visible(self.words.ends[word - 1])
        return not self.text.traits[last] & (LETTER | DIGIT)

    def _is_name_in_passing(self, word: int) -> bool:
        """Return whether a capital proves nothing, and follows lower case, a comma or a dash."""
        start, end = self.words.starts[word], self.words.ends[word]
        if not self.text.traits[start] & UPPER:
            return False
        last = self.words.ends[word - 1] - 1
        is_pause = self.text.folded[last] == ord(",") or _is_dash(self.text.folded[last])
        if not (is_pause or self.text.traits[last] & LOWER):
            return False
        return end - start == 1 or self._surprise(word) < SURPRISING

    def _decide(self, word: int, need: int, odds: int) -> bool:
        """Return whether a sentence starts at `word`, by the rules' `odds` and the learnt cues."""
        start, end = self.words.starts[word], self.words.ends[word]
        left_start, left_end = self.words.starts[word - 1], self.words.ends[word - 1]
        if not self.has_evidence or odds == NEVER or left_end == start:
            return odds > 0
        left_case = case_of(self.text, left_start, left_end)
        right_case = case_of(self.text, start, end)
        self.evidence.begin(SITUATIONS + need)
        self.evidence.add(left_case, right_case, odds > 0)
        if self.evidence.is_settled():
            return odds > 0
        if need == NO_END and not self.evidence.is_recording:
            is_name = self._is_name_in_passing(word)
            if is_name and word - self.first > LONGEST_HEADING:
                return False
            odds -= NAME_MARGIN if is_name else UNMARKED_MARGIN

        far_start = far_end = next_start = next_end = 0
        if word - 1 > self.first:
            far_start, far_end = self.words.starts[word - 2], self.words.ends[word - 2]
        if word + 1 < self.words.count and not self.words.opens[word + 1]:
            next_start = self.words.starts[word + 1]
            next_end = next_start + 1
        left = key_of(self.text, left_start, left_end, True)
        right = key_of(self.text, start, end, False)
        far_case = case_of(self.text, far_start, far_end)
        next_case = case_of(self.text, next_start, next_end)
        opening = self.words.starts[self.first]

        self.evidence.add(kind_of(self.text, left_start, left_end), 0, 0)
        self.evidence.add(right_case, next_case, next_start == end)
        self.evidence.add(far_case, left_case, far_start < far_end == left_start)
        self.evidence.add(far_case, left_case, right_case)
        self.evidence.add(left_case, right_case, next_case)
        self.evidence.add(
            case_of(self.text, opening, opening + 1), min(word - self.first, 3), left_case
        )
        self.evidence.add(
            shape_of(self.text, far_start, far_end), shape_of(self.text, left_start, left_end), 0
        )
        self.evidence.add(left, 0, 0)
        self.evidence.add(right, 0, 0)
        self.evidence.add(left, right_case, 0)
        self.evidence.add(right, next_case, 0)
        self.evidence.add(key_of(self.text, far_start, far_end, True), left, 0)
        return self.evidence.decide(start, odds)


def _is_dash(code: int) -> bool:
    return code in (ord("-"), ord("–"), ord("—"), ord("―"))


def _closes(text: Text, start: int, end: int, is_glued: bool) -> bool:
    """Return whether a word after a stop is a closing mark, and so still in that sentence."""
    traits = text.traits[start]
    if traits & (CLOSING | OPENING):
        return traits & CLOSING != 0
    code = text.folded[start]
    if code in (ord("*"), ord("_"), ord("`"), ord("~")):  # markdown's
        return is_glued and not text.has(end, SPACED | DIGIT)
    if code in (ord("|"), ord("␣")):  # the end of a table's cell, and a blank sign such as &nbsp;
        return True
    return is_glued and code in (ord('"'), ord("'"))
