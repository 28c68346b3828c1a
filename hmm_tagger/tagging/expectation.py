"""The tagger's E-step: the posterior of three tags in a row, at each word of raw text."""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.tagging.decoder import TagDecoder
from hmm_tagger.tagging.layout import TAG_BITS

SHARES = 6  # into which each word's posterior is parted
PHASE_STEP = 0.618034  # the golden ratio spreads the remainders that words start with most evenly


class Expectation:
    """Item n says that the tags packed in `triples[n]` end at `positions[n]`, with `weights[n]`.

    Positions count the words, and one more for the boundary after each sentence. A weak model gives
    hundreds of triples at a word, so posteriors are rounded to whole shares. Each remainder is
    carried to the next triple, which keeps the rounding from favouring any.
    """

    def __init__(self, decoder: TagDecoder) -> None:
        """Collect for the decoder's words, which it must have looked up."""
        self.decoder = decoder
        self.lattice = decoder.lattice
        self.posteriors = decoder.posteriors
        self.log_likelihood = 0.0
        self.carried = 0.5
        self.count = self.position = 0
        self.columns = [zeros(code, 2 * SHARES * (decoder.words.count + 1)) for code in "qqd"]
        self.positions, self.triples, self.weights = self.columns
        with cython.nogil:
            self._collect()

    def items(self) -> list[Buffer]:
        """Return the filled parts of `positions`, `triples` and `weights`."""
        return [column[: self.count] for column in self.columns]

    def _collect(self) -> int:
        first = 0
        while first < self.decoder.words.count:
            end = self.decoder.words.sentence_end(first, self.decoder.words.count)
            self.decoder.fill_lattice(first, end)
            self.log_likelihood += self.posteriors.compute(1.0)
            for step in range(1, end - first + 2):
                self._add_step(step)
                self.position += 1
            first = end
        return 0

    def _add_step(self, step: int) -> None:
        self.carried = (self.carried + PHASE_STEP) % 1.0
        for node in range(self.lattice.first_node_at(step), self.lattice.first_node_at(step + 1)):
            for source in range(self.lattice.first_source(node), self.lattice.sources_end(node)):
                self.carried += SHARES * self.posteriors.triple(step, source, node)
                if self.carried >= 1.0 and self.count < len(self.weights):
                    self._add(source, node)

    def _add(self, source: int, node: int) -> None:
        """Make an item of the whole shares that are carried, for the tags of two nodes."""
        first = self.lattice.tags[self.lattice.earlier[source]]
        second = self.lattice.tags[self.lattice.earlier[node]]
        third = self.lattice.tags[self.lattice.later[node]]
        shares = self.carried // 1.0
        self.carried -= shares
        self.positions[self.count] = self.position
        self.triples[self.count] = (first << TAG_BITS | second) << TAG_BITS | third
        self.weights[self.count] = shares / SHARES
        self.count += 1
