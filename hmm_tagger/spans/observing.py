"""What the second HMM observes: the cues of each word, from the words and tags around it."""

from collections.abc import Sequence
from typing import Any

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.hashes import MASK_64
from hmm_tagger.base.index import Index
from hmm_tagger.spans.layout import (
    BREAKS,
    CLASS_BITS,
    CLASS_KEY_SHIFT,
    CLOSES,
    FINE_BITS,
    LAST_SPLIT,
    MAX_CUES,
    NEVER_IN,
    ROLE_MASK,
    SPLIT_SHIFT,
    VALUE_BITS,
    WAS_IN,
)
from hmm_tagger.text.keys import key_of, keys_of, read_keys
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, LOWER, NEWLINE, PUNCTUATION, UPPER
from hmm_tagger.text.words import Words

MIXER = 0x56E8FEB86659FD93  # With the multiplier of words' keys, their cues would collide.
REACH = 10  # The ends of a name are looked for within this many steps.
AFFIX_LETTERS = 3
CAPITAL = 1  # This bit of a shape says that the word starts with a capital.
COLUMN_GAP = 3  # This many spaces part two columns, as a tab does.
TAB = 9
HYPHEN = 45


class Observer:
    """Scratch space, which can `read` the words as `steps` and `observe` those of each sentence.

    A step is a word, or part of one inside which a corpus has started or ended a span.

    sources[step]   the word that it comes from
    keys[step]      the key of its lower case
    sorts[step]     a key for its tag, its fine class and whether it has a capital
    cues, kinds     from `cue_starts[n]` up to the next, the key and the kind of each cue of the
                    sentence's nth step
    """

    def __init__(
        self, known: Index, classes: Any, text: Text, words: Words, tag_names: Sequence[str]
    ) -> None:
        """`known` is a layer's index of words, and `classes` the index of word classes or None."""
        self.known = known
        self.classes = classes
        self.text = text
        self.words = words
        self.steps = Words()
        self.tag_keys = keys_of(list(tag_names))  # Unlike tags' numbers, these survive adapting.
        self.first = self.end = self.cue_count = 0
        self._grow(0)
        self._grow_cues(0)

    def reserve(self) -> int:
        """Make room for a step for each character, and for all that `words` can hold."""
        self.steps.reserve(self.text.length + self.words.count)
        if max(self.steps.capacity, self.words.capacity) > len(self.keys):
            self._grow(max(self.steps.capacity, self.words.capacity))
        return 0

    def read(self, tags: Buffer, own_types: Buffer) -> None:
        """Make the steps. Each argument has an item for each word, or else is empty.

        A word whose own type is not 0 is a mention by the user's word, and so is in no other.
        """
        read_keys(self.text, self.words, True, self.lookups)
        for word in range(self.words.count):
            self.lookups[word] = _mixed(0, self.lookups[word]) >> VALUE_BITS
        self.known.get_all(self.lookups, self.entries, self.words.count)
        self.steps.count = 0
        for word in range(self.words.count):
            tag = self.tag_keys[tags[word] if len(tags) else 0]
            if word and self.words.starts[word] < self.words.ends[word - 1]:
                last = self.steps.count - 1  # A token such as French `au` is one step.
                self.tags[last] = _mixed(self.tags[last], tag)
            else:
                self._add_word(word, tag, len(own_types) > 0 and own_types[word] != 0)
        self._find_classes()
        self._close_steps()

    def _add_word(self, word: int, tag: int, is_taken: bool) -> None:
        """Add a word as one step, or as several if its entry says where to split it."""
        first, start, end = self.steps.count, self.words.starts[word], self.words.ends[word]
        entry = 0 if is_taken else max(self.entries[word], 0)
        if entry > ROLE_MASK:
            for offset in range(1, min(end - start, LAST_SPLIT + 1)):
                if entry >> SPLIT_SHIFT + offset & 1:
                    self._add_step(word, start, self.words.starts[word] + offset, tag)
                    start = self.words.starts[word] + offset
        self._add_step(word, start, end, tag)
        self.steps.opens[first] = self.words.opens[word] or self._starts_column(word)
        if self.steps.count == first + 1:
            self.keys[first] = self.lookups[word]
            self.roles[first] = entry & ROLE_MASK
            self.is_closed[first] = is_taken
            return
        for step in range(first, self.steps.count):
            self.roles[step] = WAS_IN
            self.keys[step] = key_of(
                self.text, self.steps.starts[step], self.steps.ends[step], True
            )

    def _add_step(self, word: int, start: int, end: int, tag: int) -> None:
        step = self.steps.count
        self.steps.add(start, end)
        self.sources[step], self.tags[step], self.is_closed[step] = word, tag, False
        later = 0
        for position in range(start + 1, end):
            later |= self.text.traits[position]
        opening = self.text.traits[start] if end > start else 0
        self.shapes[step] = _shape_of(opening, later, end - start)

    def _starts_column(self, word: int) -> bool:
        """Return whether a tab or a wide gap in a line precedes the word. No span crosses one."""
        start, end = self.words.ends[word - 1] if word else 0, self.words.starts[word]
        is_wide = end - start >= COLUMN_GAP
        for position in range(start, end):
            if self.text.traits[position] & NEWLINE:
                return False
            is_wide = is_wide or self.text.typed[position] == TAB
        return is_wide

    def _find_classes(self) -> None:
        """Give each step its two classes. Those of a word with digits are its patterns."""
        count = self.steps.count
        for step in range(count):
            key, word = self.keys[step], self.sources[step]
            length = self.steps.ends[step] - self.steps.starts[step]
            if length != self.words.ends[word] - self.words.starts[word]:
                key = _mixed(0, key) >> VALUE_BITS  # A part's key is not yet in a word's form.
            self.lookups[step], self.entries[step] = key >> CLASS_KEY_SHIFT, -1
        if self.classes is not None:
            self.classes.get_all(self.lookups, self.entries, count)
        for step in range(count):
            if self.shapes[step] & DIGIT:
                self.fine[step] = self._pattern(step, True)
                self.coarse[step] = self._pattern(step, False)
            elif self.entries[step] < 0:
                self.fine[step] = self.coarse[step] = 1 << CLASS_BITS
            else:
                self.fine[step] = (self.entries[step] & (1 << FINE_BITS) - 1) + 1
                self.coarse[step] = (self.entries[step] >> FINE_BITS) + 1

    def _pattern(self, step: int, counts_digits: bool) -> int:
        """Return a key for a word in which all digits, or else all runs of them, are alike."""
        pattern = previous = 0
        for position in range(self.steps.starts[step], self.steps.ends[step]):
            code = DIGIT if self.text.traits[position] & DIGIT else self.text.lowered[position]
            if counts_digits or code != previous:
                pattern = _mixed(pattern, code)
            previous = code
        return pattern

    def _close_steps(self) -> None:
        """Rule out the steps whose word, or whose sort, a corpus hardly ever had in a span."""
        for step in range(self.steps.count):
            sort = _mixed(_mixed(self.tags[step], self.fine[step]), self.shapes[step] & CAPITAL)
            self.sorts[step] = sort >> VALUE_BITS
        self.known.get_all(self.sorts, self.entries, self.steps.count)
        for step in range(self.steps.count):
            role = self.roles[step]
            by_word = (role & NEVER_IN != 0) & (self.shapes[step] & CAPITAL == 0)
            by_sort = (self.entries[step] >= 0) & (role & WAS_IN == 0)
            self.is_closed[step] |= by_word | by_sort

    def is_in_compound(self, step: int) -> bool:
        """Return whether a hyphen with no space around it binds the step to the one before."""
        return self._is_hyphen(step) or self._is_hyphen(step - 1)

    def _is_hyphen(self, step: int) -> bool:
        if not self.first < step < self.end - 1:
            return False
        start = self.steps.starts[step]
        return (
            self.steps.ends[step - 1] == start
            and self.steps.starts[step + 1] == start + 1
            and self.text.folded[start] == HYPHEN
            and self.shapes[step - 1] & (LETTER | DIGIT) != 0
            and self.shapes[step + 1] & (LETTER | DIGIT) != 0
        )

    def observe(self, first: int, end: int) -> int:
        """Fill `cues` for a sentence. A step that cannot be in a span has none."""
        if end - first >= len(self.cue_starts):
            self._grow_cues(2 * (end - first))
        self.first, self.end, self.cue_count = first, end, 0
        for step in range(first, end):
            if not self.is_closed[step]:
                self._note_window(step)
                self._note_clause(step)
                if self.classes is not None:
                    self._note_classes(step)
                if self.shapes[step] & CAPITAL:
                    self._note_capitals(step)
                elif self.shapes[step] & HAN:
                    self._note_spaces(step)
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
        """Let a name's first words know that its last will be 公司, and how the name began."""
        nearest = farthest = 0  # These are closing words, before the next breaking one.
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
        """Note the ends of a run of capitalised words, and the words on either side of it."""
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
        if self.classes is not None and (left or right):
            self._note(33, self.fine[first], left, right)
            self._note(34, self.fine[last], left, right)

    def _note_classes(self, step: int) -> None:
        self._note(27, self.fine[step], 0, 0)
        self._note(28, self.coarse[step], self.shapes[step] & CAPITAL, 0)
        self._note(29, self.coarse[step - 1] if step > self.first else 0, 0, 0)
        self._note(30, self.coarse[step + 1] if step + 1 < self.end else 0, 0, 0)

    def _note_spaces(self, step: int) -> None:
        """Note a space on either side. In Chinese, one suggests that a name starts or ends."""
        if step > self.first and self.steps.starts[step] > self.steps.ends[step - 1]:
            self._note(31, 0, 0, 0)
        if step + 1 < self.end and self.steps.starts[step + 1] > self.steps.ends[step]:
            self._note(32, 0, 0, 0)

    def _note(self, kind: int, a: int, b: int, c: int) -> None:
        """Add a cue. Saved models, and `explain`, depend on each `kind` keeping its meaning."""
        self.cues[self.cue_count] = _mixed(_mixed(_mixed(_mixed(0, kind), a), b), c) >> VALUE_BITS
        self.kinds[self.cue_count] = kind
        self.cue_count += 1

    def _word(self, step: int) -> int:
        return self.keys[step] if self.first <= step < self.end else 0

    def _tag(self, step: int) -> int:
        return self.tags[step] if self.first <= step < self.end else 0

    def _shape(self, step: int) -> int:
        return self.shapes[step] if self.first <= step < self.end else 0

    def _affix(self, step: int, is_suffix: bool) -> int:
        """Return the key of the first or last few letters, or of one Han character."""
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
        self.lookups, self.entries = zeros("Q", count), zeros("q", count)
        self.sources, self.roles = zeros("i", count), zeros("B", count)
        self.tags, self.shapes = zeros("Q", count), zeros("I", count)
        self.fine, self.coarse = zeros("Q", count), zeros("Q", count)
        self.sorts, self.is_closed = zeros("Q", count), zeros("B", count)
        self.keys = zeros("Q", count)
        return 0

    def _grow_cues(self, steps: int) -> int:
        self.cues, self.kinds = zeros("Q", steps * MAX_CUES), zeros("B", steps * MAX_CUES)
        self.cue_starts = zeros("i", steps + 1)
        return 0


def word_keys_of(words: list[str]) -> list[int]:
    """Return the key that an observer gives to each of these words."""
    text, keys = Text(), []
    for word in words:
        text.clear()
        text.append(word)
        keys.append(_mixed(0, key_of(text, 0, text.length, True)) >> VALUE_BITS)
    return keys


def _mixed(key: int, item: int) -> int:
    return (key + item) * MIXER & MASK_64


def _shape_of(opening: int, later: int, length: int) -> int:
    """Return a word's shape, from the traits of its first character and of the others."""
    shape = (opening | later) & (LETTER | LOWER | DIGIT | HAN) | later & (UPPER | PUNCTUATION)
    return shape | min(length, 5 if shape & HAN else 2) << 16 | CAPITAL * (opening & UPPER != 0)
