"""Where to part a line that is too long for one piece, as the model itself reads it.

Only the model knows that `Mr.` ends no sentence, or that a user word spans a comma.
"""

from array import array
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import ATTACHED
from hmm_tagger.text.words import Words

MARGIN = 512  # characters of context, which is more than any rule or user word spans
NEAR = 4 * MARGIN  # where a sentence's start is looked for first
TRIAL_WORDS = 40  # on each side of a border that is tried
MOST_TRIALS = 16


class Split(NamedTuple):
    """The words of a window that starts at `offset` in the text, laid out as in `Words`."""

    offset: int
    starts: "array[int]"
    ends: "array[int]"
    opens: bytes

    @classmethod
    def of(cls, words: Words, offset: int) -> "Split":
        starts, ends = (array("i", bytes(x[: words.count])) for x in (words.starts, words.ends))
        return cls(offset, starts, ends, bytes(words.opens[: words.count]))

    def start_of(self, word: int) -> int:
        return self.offset + self.starts[word]

    def count_to(self, position: int) -> int:
        """Return how many words start at `position` or before it."""
        return bisect_right(self.starts, position - self.offset)

    def words(self, border: int) -> list[tuple[int, int, bool]]:
        """Return each word's offsets, and whether it opens a sentence or follows `border`."""
        return [
            (self.offset + start, self.offset + end, bool(opens) or self.offset + start == border)
            for start, end, opens in zip(self.starts, self.ends, self.opens, strict=True)
        ]


def border_in(read: Callable[[str, int, int], Split], text: str, start: int, limit: int) -> int:
    """Return the start of a sentence just before `limit`, or else of a word or a cluster.

    `read` gives the model's words for a window of the text.
    """
    split = partial(read, text)
    middle = (start + limit) // 2  # no piece ends before it, which keeps the time linear
    near = max(limit - NEAR, middle)
    # A word's start is sure only when reading from `start`, but that of a sentence soon is.
    for left, least in ((max(near - MARGIN, start), near), (start, middle)):
        found = split(left, limit + MARGIN)
        words = range(max(found.count_to(least), 1), found.count_to(limit))[::-1]
        if openers := list(islice(filter(found.opens.__getitem__, words), MOST_TRIALS)):
            return _harmless(split, found, openers)
    if words:
        after_signs = [x for x in words[:MARGIN] if not text[found.start_of(x) - 1].isalnum()]
        return _harmless(split, found, [*after_signs[:MOST_TRIALS], *words[:MOST_TRIALS]])
    window = Text(text[start : limit + 1])
    last = window.length - 1
    while last > 0 and window.traits[last] & ATTACHED:
        last -= 1
    border = start + window.start_offset(max(last, 0))
    return border if middle < border <= limit else limit


def _harmless(split: Callable[[int, int], Split], found: Split, words: list[int]) -> int:
    """Return the start of the first of `words` at which a border changes no word."""
    for word in words:
        left = found.start_of(max(word - TRIAL_WORDS, 0))
        right = found.offset + found.ends[min(word + TRIAL_WORDS, len(found.ends) - 1)]
        border = found.start_of(word)
        left, right = max(left, border - NEAR), min(right, border + NEAR)
        parted = split(left, border).words(border) + split(border, right).words(border)
        if parted == split(left, right).words(border):
            return border
    return found.start_of(words[0])
