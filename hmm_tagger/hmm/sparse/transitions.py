"""Second-order transitions between states, each of which refines a tag.

    P(s3 | s1, s2) = P(tag of s3 | s1, s2) · P(s3 | tag of s3, s2)

The first factor is a row of costs, one per tag, for the longest history that training saw often
enough. The second depends on two states only. So one look-up of a pair of states, its *link*,
gives both what the pair costs and the row for whatever follows it.
"""

import cython

from hmm_tagger.base.buffers import Arrays, Buffer
from hmm_tagger.base.index import Index

if not cython.compiled:
    from hmm_tagger.base.hints import prefetch
    from hmm_tagger.hmm.sparse.costs import COST_BITS, LINK_BITS, MAX_COST, ROW_STEP, STATE_BITS


class Transitions:
    """The tables that `estimation.estimate_transitions` makes.

    state_tags[state]                the tag that a state refines
    rows[row, tag]                   the cost of the next tag after one history
    pairs[previous, state]           the link of a pair seen in training
    fallbacks[state, previous tag]   the link of any other pair...
    backoffs[previous, tag]          ...and the cost to add to it for not having been seen
    """

    def __init__(self, arrays: Arrays) -> None:
        self.state_tags = arrays["state_tags"]
        self.rows = arrays["rows"]
        self.fallbacks = arrays["fallbacks"]
        self.backoffs = arrays["backoffs"]
        self.pairs = Index(arrays, "pairs", LINK_BITS)
        self.state_count = len(self.state_tags)
        self.tag_count = len(self.fallbacks) // max(self.state_count, 1)

    def validate(self) -> None:
        """Raise ValueError unless every look-up stays inside its table."""
        cells = self.state_count * self.tag_count
        is_whole = 0 < cells == len(self.fallbacks) == len(self.backoffs)
        if not is_whole or self.state_count >= 1 << STATE_BITS:
            raise ValueError("its transition tables differ in size")
        last_row = max(
            max(memoryview(self.fallbacks)) >> COST_BITS,
            self.pairs.largest(COST_BITS, LINK_BITS - COST_BITS),
        )
        if last_row >= len(self.rows) // self.tag_count:
            raise ValueError("a transition names a row that does not exist")
        if max(memoryview(self.state_tags)) >= self.tag_count:
            raise ValueError("a state has a tag that does not exist")

    def tag_all(self, states: Buffer, tags: Buffer, count: int) -> None:
        """Write the tags of the first `count` states, and prefetch what `link_all` will read."""
        for item in range(count):
            state = states[item]
            tags[item] = self.state_tags[state]
            first, last = state * self.tag_count, (state + 1) * self.tag_count - 1
            prefetch(self.fallbacks[first])
            prefetch(self.fallbacks[last])
            prefetch(self.backoffs[first])
            prefetch(self.backoffs[last])

    def link_all(
        self, pairs: Buffer, links: Buffer, rows: Buffer, costs: Buffer, count: int
    ) -> None:
        """For each of `count` pairs, give the start of its row and the cost of its refinement.

        A pair is previous << STATE_BITS | state, and `links` is scratch space.
        """
        self.pairs.get_all(pairs, links, count)
        for item in range(count):
            link = self._link(pairs[item], links[item])
            rows[item] = row = (link >> COST_BITS) * self.tag_count
            costs[item] = link & MAX_COST
            prefetch(self.rows[row])
            prefetch(self.rows[row + self.tag_count - 1])

    def _link(self, pair: int, seen: int) -> int:
        """Return the row for what follows two states, packed above the refinement's cost."""
        previous, state = pair >> STATE_BITS, pair & (1 << STATE_BITS) - 1
        unseen = self.fallbacks[state * self.tag_count + self.state_tags[previous]]
        unseen += self.backoffs[previous * self.tag_count + self.state_tags[state]]
        return seen ^ (seen ^ unseen) & seen >> 63  # `unseen` if `seen` is missing, with no branch

    def cost(self, earlier: int, previous: int, state: int) -> int:
        """Return the cost of `state` after two others."""
        history, pair = earlier << STATE_BITS | previous, previous << STATE_BITS | state
        row = self._link(history, self.pairs.get(history)) >> COST_BITS
        tag_cost = self.rows[row * self.tag_count + self.state_tags[state]]
        return ROW_STEP * tag_cost + (self._link(pair, self.pairs.get(pair)) & MAX_COST)
