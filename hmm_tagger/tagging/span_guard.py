"""Keeps a lattice of span labels to the sequences that their scheme allows."""

from hmm_tagger.base.buffers import zeros
from hmm_tagger.hmm.sparse.costs import FORBIDDEN
from hmm_tagger.hmm.sparse.lattice import Lattice
from hmm_tagger.tagging.layout import OPEN
from hmm_tagger.tagging.span_rules import SpanRules


class SpanGuard:
    """Scratch space that prunes each step as it is added, so that a legal path remains."""

    def __init__(self, rules: SpanRules, lattice: Lattice) -> None:
        self.applies = bool(rules.follows)
        self.follows, self.follows_after_one, self.is_same_type = rules
        self.lattice = lattice
        self.tag_count = lattice.transitions.tag_count
        self.allowed = zeros("B", self.tag_count)

    def prune(self, next_tag: int, tag_after: int) -> bool:
        """Drop the current step's candidates that no legal path takes, and say if any are left.

        If none is, `allowed` has the tags to use. Only the next two tags can matter, since two
        open words can close any span and begin any other.
        """
        likeliest = self.lattice.tag_of(self.lattice.first_candidates[self.lattice.length + 1])
        if not self._allow(next_tag, tag_after) and not self._allow(OPEN, OPEN):
            return True
        if self.lattice.keep_only(self.allowed):
            return True
        row, kin = likeliest * self.tag_count, 0
        for tag in range(self.tag_count):
            kin += self.allowed[tag] & self.is_same_type[row + tag]
        if kin:  # B-NP is the best stand-in for I-NP
            for tag in range(self.tag_count):
                self.allowed[tag] &= self.is_same_type[row + tag]
        return False

    def _allow(self, next_tag: int, tag_after: int) -> int:
        """Fill `allowed`, and count its tags."""
        step, count = self.lattice.length, 0
        for tag in range(1, self.tag_count):
            fits = 0
            for previous in range(
                self.lattice.first_candidates[step], self.lattice.first_candidates[step + 1]
            ):
                fits |= self.follows[self.lattice.tag_of(previous) * self.tag_count + tag]
            if next_tag != OPEN:
                fits &= self.follows[tag * self.tag_count + next_tag]
            elif tag_after != OPEN:
                fits &= self.follows_after_one[tag * self.tag_count + tag_after]
            self.allowed[tag] = fits
            count += fits
        return count

    def forbid(self) -> None:
        """Bar a closed lattice's illegal nodes, unless fixed tags leave a step with no other."""
        for step in range(1, self.lattice.length + 2):
            first, end = self.lattice.first_node_at(step), self.lattice.first_node_at(step + 1)
            legal = 0
            for node in range(first, end):
                legal += self._is_legal(node)
            if not legal:
                continue
            for node in range(first, end):
                if not self._is_legal(node):
                    self.lattice.node_costs[node] = FORBIDDEN

    def _is_legal(self, node: int) -> bool:
        previous = self.lattice.tags[self.lattice.earlier[node]]
        tag = self.lattice.tags[self.lattice.later[node]]
        return self.follows[previous * self.tag_count + tag] != 0
