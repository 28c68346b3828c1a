"""What a model holds to find one kind of span."""

import json
from array import array
from functools import cached_property
from math import log
from typing import NamedTuple

from hmm_tagger.base.buffers import Arrays, Buffer, inflated_json
from hmm_tagger.base.index import Index
from hmm_tagger.hmm.sparse.costs import FORBIDDEN
from hmm_tagger.spans.layout import MAX_TYPES, VALUE_BITS, WEIGHT_SCALE, may_follow, state_count

# Neighbouring emissions share most of their cues, so they already say much of what transitions do.
TRANSITION_WEIGHT = 0.3
ELEMENTS = {"weights": "b", "evidence": "B", "moves": "I"}


class Marked(NamedTuple):
    """A text and all of its spans, in order: a type, a start and an end in the text."""

    text: str
    spans: list[tuple[str, int, int]]


class SpanTables:
    """λ of the second HMM. `layout` numbers its states.

    words[key]              a word's role, and where to split it
    cues[key]               a cue's row
    weights[row, state]     a step's rows add up to log P(state | cues), but for a constant
    evidence[row]           how much training saw of the cue, and so how slowly it should change
    moves[state, state]     the counts of transitions
    """

    COUNTS = ("corrections",)

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.words = Index(arrays, "words", VALUE_BITS)
        self.cues = Index(arrays, "cues", VALUE_BITS)
        self.types: tuple[str, ...] = tuple(json.loads(bytes(arrays["types"])))
        self.state_count = state_count(len(self.types))

    @cached_property
    def move_costs(self) -> Buffer:
        """The cost of P(state | previous) / P(state), for each previous state and each state.

        The divisor is Bayes' rule, which turns P(state | cues) into an emission.
        """
        size = self.state_count
        counts = [count + 1 for count in self.arrays["moves"]]
        departures = [sum(counts[row * size : (row + 1) * size]) for row in range(size)]
        arrivals = [sum(counts[column::size]) for column in range(size)]
        total = sum(arrivals)
        costs = array("i", [FORBIDDEN]) * len(counts)
        for place, count in enumerate(counts):
            previous, state = divmod(place, size)
            if may_follow(previous, state):
                odds = count * total / (departures[previous] * arrivals[state])
                costs[place] = round(-TRANSITION_WEIGHT * WEIGHT_SCALE * log(odds))
        return costs

    def corrections(self) -> list[Marked]:
        """The texts that it was corrected with, which later corrections must not undo."""
        rows = inflated_json(self.arrays["corrections"])
        return [Marked(text, [(kind, a, b) for kind, a, b in spans]) for text, spans in rows]

    def validate(self) -> None:
        if any(self.arrays[name].format != element for name, element in ELEMENTS.items()):
            raise ValueError("an array of the spans has the wrong type")
        if len(self.types) > MAX_TYPES or not all(type(name) is str for name in self.types):
            raise ValueError("the types of its spans are not valid")
        rows = len(self.arrays["evidence"])
        sizes = len(self.arrays["weights"]), len(self.arrays["moves"])
        if sizes != (rows * self.state_count, self.state_count**2):
            raise ValueError("the tables of its spans have the wrong size")
        if self.cues.largest(0, VALUE_BITS) >= rows:
            raise ValueError("a cue has weights that do not exist")

    def validate_counts(self) -> None:
        for text, spans in self.corrections():
            ends = [0, *(end for _, *both in spans for end in both), len(text)]
            is_typed = type(text) is str and all(type(end) is int for end in ends)
            if not is_typed or ends != sorted(ends) or any(x[0] not in self.types for x in spans):
                raise ValueError("a corrected sentence is not valid")
