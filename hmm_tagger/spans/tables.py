"""One layer: what a model holds to find the spans of some types."""

import json
from array import array
from collections.abc import Collection, Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from hmm_tagger.base.buffers import Arrays, Buffer, deflated_json, inflated_json, json_array
from hmm_tagger.base.index import Index
from hmm_tagger.hmm.sparse.costs import FORBIDDEN
from hmm_tagger.spans.layout import MAX_TYPES, VALUE_BITS, WEIGHT_SCALE, may_follow, state_count

# Neighbouring emissions share most of their cues, so they already say much of what transitions do.
TRANSITION_WEIGHT = 0.3
FORMATS = {"weights": "b", "evidence": "B", "moves": "I"}


class Marked(NamedTuple):
    """A text and its spans, in order. Each is a type, and a start and an end in the text."""

    text: str
    spans: list[tuple[str, int, int]]

    def of_types(self, types: Collection[str]) -> "Marked":
        return Marked(self.text, [span for span in self.spans if span[0] in types])


class SpanTables:
    """λ of the second HMM. `layout` numbers its states.

    words[key]              a word's role and where to split it, or that a sort is never in a span
    cues[key]               a cue's row
    weights[row, state]     a step's rows add up to log P(state | cues), but for a constant
    evidence[row]           how much training saw of the cue, and so how slowly it should change
    moves[state, state]     the counts of transitions
    on_request              the types that are found only when they are asked for
    """

    COUNTS = ("corrections", "samples")

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.words = Index(arrays, "words", VALUE_BITS)
        self.cues = Index(arrays, "cues", VALUE_BITS)
        self.types: tuple[str, ...] = tuple(json.loads(bytes(arrays["types"])))
        self.on_request = frozenset(json.loads(bytes(arrays.get("on_request", b"[]"))))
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
        for index, count in enumerate(counts):
            previous, state = divmod(index, size)
            if may_follow(previous, state):
                odds = count * total / (departures[previous] * arrivals[state])
                costs[index] = round(-TRANSITION_WEIGHT * WEIGHT_SCALE * log(odds))
        return costs

    def with_on_request(self, types: Collection[str]) -> "SpanTables":
        """Return the same layer, which finds these of its types only when it is asked to."""
        if self.on_request == set(types):
            return self
        return self._with({"on_request": json_array(sorted(types))})

    def with_corrections(self, corrections: Sequence[Marked]) -> "SpanTables":
        """Return the same layer, which keeps these texts in place of its `corrections`."""
        return self._with({"corrections": deflated_json(corrections)})

    def with_samples(self, samples: Sequence[Marked]) -> "SpanTables":
        return self._with({"samples": deflated_json(samples)})

    def _with(self, changed: Arrays) -> "SpanTables":
        arrays = {name: self.arrays[name] for name in self.arrays}  # This runs deferred checks.
        return SpanTables(arrays | changed)

    def corrections(self) -> list[Marked]:
        """Return the texts that it was corrected with, which later corrections must not undo."""
        return _texts_in(self.arrays["corrections"])

    def samples(self) -> list[Marked]:
        """Return a few of its mentions in context, which a new layer learns to leave to it."""
        return _texts_in(self.arrays["samples"]) if "samples" in self.arrays else []

    def validate(self) -> None:
        if any(self.arrays[name].format != code for name, code in FORMATS.items()):
            raise ValueError("an array of the spans has the wrong type")
        if not 0 < len(self.types) <= MAX_TYPES or set(map(type, self.types)) != {str}:
            raise ValueError("the types of its spans are not valid")
        if not self.on_request.issubset(self.types):
            raise ValueError("it finds types on request that it does not have")
        rows = len(self.arrays["evidence"])
        sizes = len(self.arrays["weights"]), len(self.arrays["moves"])
        if sizes != (rows * self.state_count, self.state_count**2):
            raise ValueError("the tables of its spans have the wrong size")
        if self.cues.largest(0, VALUE_BITS) >= rows:
            raise ValueError("a cue has weights that do not exist")

    def validate_counts(self) -> None:
        for text, spans in self.corrections() + self.samples():
            ends = [0, *(end for _, *both in spans for end in both), len(text)]
            is_typed = type(text) is str and all(type(end) is int for end in ends)
            if not is_typed or ends != sorted(ends) or any(x[0] not in self.types for x in spans):
                raise ValueError("a corrected sentence is not valid")


def _texts_in(array: Buffer) -> list[Marked]:
    rows = inflated_json(array)
    return [Marked(text, [(kind, a, b) for kind, a, b in spans]) for text, spans in rows]
