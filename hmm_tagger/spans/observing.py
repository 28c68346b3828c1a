"""What the second HMM observes: the cues of each word, from the words and tags around it."""

from collections.abc import Sequence

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.hashes import MASK_64
from hmm_tagger.base.index import Index
from hmm_tagger.spans.layout import (
    BREAKS,
    CLOSES,
    LAST_SPLIT,
    MAX_CUES,
    NEVER_IN,
    ROLE_BITS,
    VALUE_BITS,
)
from hmm_tagger.text.keys import key_of, keys_of, read_keys
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, LOWER, PUNCTUATION, UPPER
from hmm_tagger.text.words import Words

MIXER = 0x56E8FEB86659FD93  # not the multiplier of words' keys, or cues of them would collide
REACH = 10  # steps, within which the ends of a name are looked for
AFFIX_LETTERS = 3
CAPITAL = 1  # in a shape


class Observer:
    """Scratch space: `read` the words as `steps`, and then `observe` those of each sentence.

    A step is a word, or part of one inside which a corpus has started or ended a span.

    own_types[word]    set before `read`: 0, or the number from 1 of the type that a user gave it
    sources[step]      its word
    keys[step]         of its lower case
    cues               from `cue_starts[n]` up to the next, those of the sentence's nth step
    """

    def __init__(self, known: Index, text: Text, words: Words, tag_names: Sequence[str]) -> None:
        self.known = known
        self.text = text
        self.words = words
        self.steps = Words()
        self.tag_keys = keys_of(list(tag_names))  # unlike their numbers, these survive adapting
        self.first = self.end = self.cue_count = 0
        self._grow(0)
        self._grow_cues(0)

    def reserve(self) -> int:
        """There are no more steps than characters, nor more words than `words` has room for."""
        self.steps.reserve(self.text.length + self.words.count)
        if max(self.steps.capacity, self.words.capacity) > len(self.keys):
            self._grow(max(self.steps.capacity, self.words.capacity))
        return 0

    def read(self, tags: Buffer) -> None:
        """`tags` has each word's, or is empty if the model has none."""
        read_keys(self.text, self.words, True, self.word_keys)
        for word in range(self.words.count):
            self.word_keys[word] = _mixed(0, self.word_keys[word]) >> VALUE_BITS
        self.known.get_all(self.word_keys, self.entries, self.words.count)
        self.steps.count = 0
        for word in range(self.words.count):
            tag = self.tag_keys[tags[word] if len(tags) else 0]
            if word and self.words.starts[word] < self.words.ends[word - 1]:
                last = self.steps.count - 1  # a token such as French `au` is one step
                self.tags[last] = _mixed(self.tags[last], tag)
            else:
                self._add_word(word, tag)

    def _add_word(self, word: int, tag: int) -> None:
        first, start, end = self.steps.count, self.words.starts[word], self.words.ends[word]
        entry = 0 if self.own_types[word] else max(self.entries[word], 0)
        if entry >> ROLE_BITS:
            for offset in range(1, min(end - start, LAST_SPLIT + 1)):
                if entry >> ROLE_BITS + offset & 1:
                    self._add_step(word, start, self.words.starts[word] + offset, tag)
                    start = self.words.starts[word] + offset
        self._add_step(word, start, end, tag)
        self.steps.opens[first] = self.words.opens[word]
        if self.steps.count == first + 1:
            self.keys[first] = self.word_keys[word]
            self.roles[first] = entry & (1 << ROLE_BITS) - 1
            return
        for step in range(first, self.steps.count):
            self.keys[step] = key_of(
                self.text, self.steps.starts[step], self.steps.ends[step], True
            )

    def _add_step(self, word: int, start: int, end: int, tag: int) -> None:
        step = self.steps.count
        self.steps.add(start, end)
        self.sources[step], self.tags[step], self.roles[step] = word, tag, 0
        later = 0
        for position in range(start + 1, end):
            later |= self.text.traits[position]
        opening = self.text.traits[start] if end > start else 0
        self.shapes[step] = _shape_of(opening, later, end - start)

    def observe(self, first: int, end: int) -> int:
        """Fill `cues` for a sentence. A step that cannot be in a span has none."""
        if end - first >= len(self.cue_starts):
            self._grow_cues(2 * (end - first))
        self.first, self.end, self.cue_count = first, end, 0
        for step in range(first, end):
            is_capital = self.shapes[step] & CAPITAL
            is_open = is_capital or not self.roles[step] & NEVER_IN
            if is_open and not self.own_types[self.sources[step]]:
                self._note_window(step)
                self._note_clause(step)
                if is_capital:
                    self._note_capitals(step)
            self.cue_starts[step - first + 1] = self.cue_count
        return 0

    def _note_window(self, step: int) -> None:
        word, before, after = self._word(step), self._word(step - 1), self._word(step + 1)
        tag, tag_before, tag_after = self._tag(step), self._tag(step - 1), self._tag(step + 1)
        self._note(1, 0, 0, 0)
        self._note(2, word, 0, 0)
        self._note(3, before, 0, 0)
        self._note(4, after, 0, 0)
        self._note(5, self._word(step - 2), 0, 0)
        self._note(6, self._word(step + 2), 0, 0)
        self._note(7, before, word, 0)
        self._note(8, word, after, 0)
        self._note(9, before, tag, 0)
        self._note(10, tag, after, 0)
        self._note(11, self._tag(step - 2), tag_before, tag)
        self._note(12, tag_before, tag, tag_after)
        self._note(13, tag, tag_after, self._tag(step + 2))
        self._note(14, tag, self._shape(step), 0)
        self._note(15, self._shape(step - 1), self._shape(step), self._shape(step + 1))
        self._note(16, tag, self._affix(step, False), 0)
        self._note(17, tag, self._affix(step, True), 0)
        self._note(18, tag, self._affix(step + 1, True), 0)

    def _note_clause(self, step: int) -> None:
        """Lets a name's first words know that its last will be 公司, and how it began."""
        nearest = farthest = 0  # of the closing words before the next breaking one
        for other in range(step + 1, min(step + REACH, self.end)):
            if self.roles[other] & BREAKS:
                break
            if self.roles[other] & CLOSES:
                nearest, farthest = nearest or other, other
        tag, tag_before = self._tag(step), self._tag(step - 1)
        if nearest:
            self._note(19, self.keys[nearest], tag, tag_before)
            self._note(20, self.keys[nearest], min(nearest - step, 4), 0)
            self._note(21, self.keys[farthest], tag, 0)
        opener = step
        while opener > max(step - REACH, self.first) and not self.roles[opener - 1] & BREAKS:
            opener -= 1
        self._note(22, self.tags[opener] if opener < step else 0, tag, tag_before)

    def _note_capitals(self, step: int) -> None:
        """The ends of a run of capitalised words, and the words on either side of it."""
        first = last = step
        while first > step - REACH and self._shape(first - 1) & CAPITAL:
            first -= 1
        while last < step + REACH and self._shape(last + 1) & CAPITAL:
            last += 1
        left, right = min(step - first, 1), min(last - step, 2)
        self._note(23, self._word(first - 1), left, right)
        self._note(24, self._word(first), left, right)
        self._note(25, self._word(last), left, right)
        self._note(26, self._word(last + 1), left, right)

    def _note(self, kind: int, a: int, b: int, c: int) -> None:
        """Saved models depend on each `kind` keeping its meaning."""
        self.cues[self.cue_count] = _mixed(_mixed(_mixed(_mixed(0, kind), a), b), c) >> VALUE_BITS
        self.cue_count += 1

    def _word(self, step: int) -> int:
        return self.keys[step] if self.first <= step < self.end else 0

    def _tag(self, step: int) -> int:
        return self.tags[step] if self.first <= step < self.end else 0

    def _shape(self, step: int) -> int:
        return self.shapes[step] if self.first <= step < self.end else 0

    def _affix(self, step: int, is_suffix: bool) -> int:
        """The first or last few letters, or one Han character."""
        if step >= self.end:
            return 0
        start, end = self.steps.starts[step], self.steps.ends[step]
        length = min(1 if self.shapes[step] & HAN else AFFIX_LETTERS, end - start)
        first = end - length if is_suffix else start
        affix = 0
        for position in range(first, first + length):
            affix = _mixed(affix, self.text.lowered[position])
        return affix

    def _grow(self, count: int) -> int:
        self.own_types, self.entries = zeros("i", count), zeros("q", count)
        self.sources, self.roles = zeros("i", count), zeros("B", count)
        self.tags, self.shapes = zeros("Q", count), zeros("I", count)
        self.word_keys, self.keys = zeros("Q", count), zeros("Q", count)
        return 0

    def _grow_cues(self, steps: int) -> int:
        self.cues = zeros("Q", steps * MAX_CUES)
        self.cue_starts = zeros("i", steps + 1)
        return 0


def _mixed(key: int, item: int) -> int:
    return (key + item) * MIXER & MASK_64


def _shape_of(opening: int, later: int, length: int) -> int:
    """From the traits of a word's first character and of the others."""
    shape = (opening | later) & (LETTER | LOWER | DIGIT | HAN) | later & (UPPER | PUNCTUATION)
    return shape | min(length, 5 if shape & HAN else 2) << 16 | CAPITAL * (opening & UPPER != 0)
