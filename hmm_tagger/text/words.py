"""The words of a `Text`, as offsets."""

from hmm_tagger.buffers import zeros


class Words:
    """Scratch space. Word i is [starts[i], ends[i]); opens[i] is 1 if a sentence starts."""

    def __init__(self) -> None:
        self.capacity = -1
        self.reserve(0)

    def reserve(self, size: int) -> None:
        """Forget all words, and make room for `size`."""
        self.count = 0
        if size > self.capacity:
            self.capacity = max(size, 2 * self.capacity, 64)
            self.starts = zeros("i", self.capacity + 1)
            self.ends = zeros("i", self.capacity + 1)
            self.opens = zeros("B", self.capacity + 1)

    def clear(self) -> None:
        self.count = 0

    def add(self, start: int, end: int) -> None:
        """Add a word that opens no sentence. Room for it must have been reserved."""
        self.starts[self.count] = start
        self.ends[self.count] = end
        self.opens[self.count] = 0
        self.count += 1
