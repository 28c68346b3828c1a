"""The words of a `Text`, as offsets."""

from hmm_tagger.base.buffers import enlarged, zeros

FIRST_CAPACITY = 64


class Words:
    """Scratch space. Word i is [starts[i], ends[i]); opens[i] is 1 if a sentence starts."""

    def __init__(self) -> None:
        self.count = 0
        self.capacity = FIRST_CAPACITY
        self.starts = zeros("i", self.capacity + 1)
        self.ends = zeros("i", self.capacity + 1)
        self.opens = zeros("B", self.capacity + 1)

    def reserve(self, size: int) -> None:
        """Forget all words, and make room for `size`."""
        self.count = 0
        if size > self.capacity:
            self.grow(size)

    def grow(self, size: int) -> int:
        """Make room for at least `size` words, and keep those that there are."""
        self.capacity = max(size, 2 * self.capacity)
        self.starts = enlarged(self.starts, self.count, self.capacity + 1)
        self.ends = enlarged(self.ends, self.count, self.capacity + 1)
        self.opens = enlarged(self.opens, self.count, self.capacity + 1)
        return 0

    def clear(self) -> None:
        self.count = 0

    def add(self, start: int, end: int) -> None:
        """Add a word that opens no sentence. Room for it must have been reserved."""
        self.starts[self.count] = start
        self.ends[self.count] = end
        self.opens[self.count] = 0
        self.count += 1

    def append(self, start: int, end: int) -> int:
        """Add a word as `add` does, and make room for it."""
        if self.count == self.capacity:
            self.grow(self.count + 1)
        self.add(start, end)
        return 0

    def move_to(self, draft: "Words") -> None:
        """Make these the words of `draft`, which has room for them, and keep none."""
        for word in range(self.count):
            draft.starts[word], draft.ends[word] = self.starts[word], self.ends[word]
        draft.count, self.count = self.count, 0

    def sentence_start(self, word: int, reach: int) -> int:
        """Return where the sentence of `word` starts, looking at most `reach` words back."""
        first = word
        while first > max(word - reach, 0) and not self.opens[first]:
            first -= 1
        return first

    def sentence_end(self, word: int, reach: int) -> int:
        """Return where the sentence of `word` ends, looking at most `reach` words on."""
        end, limit = word + 1, min(word + 1 + reach, self.count)
        while end < limit and not self.opens[end]:
            end += 1
        return end
