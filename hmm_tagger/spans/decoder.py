"""Finds the spans among an observer's steps."""

import cython

from hmm_tagger.base.buffers import Buffer, zeros
from hmm_tagger.base.index import Index
from hmm_tagger.hmm.sparse.chain import Chain
from hmm_tagger.spans.layout import BEGIN, END, LONGEST_CHAIN, POSITIONS, SINGLE, WEIGHT_SCALE
from hmm_tagger.spans.observing import Observer
from hmm_tagger.spans.tables import SpanTables

if not cython.compiled:
    from hmm_tagger.base.hints import prefetch

PLAUSIBLE = 7  # A state is left out if it is this many nats below a step's likeliest.
NEAR = 5  # Steps farther away than this seldom decide whether a step is in a span.


class SpanDecoder:
    """Scratch space. Span n, of `count`, runs from step `firsts[n]` to step `lasts[n]`.

    types[n]         the index of its type among the layer's
    confidences[n]   the probability that exactly these steps are a span of this type
    """

    def __init__(
        self, tables: SpanTables, observer: Observer, temperature: float, keeps_compounds: bool
    ) -> None:
        """With `keeps_compounds`, no span starts or ends at the hyphen of `gluten-free`."""
        self.keeps_compounds = keeps_compounds
        self.observer = observer
        self.steps = observer.steps
        self.index = tables.cues
        self.weights = tables.arrays["weights"]
        self.state_count = tables.state_count
        self.chain = Chain(tables.move_costs, tables.state_count, WEIGHT_SCALE * temperature)
        self.scores = zeros("i", tables.state_count)
        self.count = 0
        self.must_go_on = False  # Whether a hyphen binds the next step to the latest.
        self._grow(2 * NEAR + 1)  # `covers` finds at most one span for each step that it decodes.
        self._grow_rows(0)

    def decode(self) -> int:
        """Find the spans of all the words that the observer has read."""
        if self.steps.count > len(self.firsts):
            self._grow(2 * self.steps.count)
        self.count = first = 0
        while first < self.steps.count:
            end = self.steps.sentence_end(first, LONGEST_CHAIN - 1)
            self._decode_sentence(first, end)
            first = end
        return 0

    def covers(self, step: int) -> bool:
        """Return whether a step is in a span, by decoding only the steps near it.

        This replaces the spans that `decode` found.
        """
        first = step
        while first > max(step - NEAR, 0) and not self.steps.opens[first]:
            first -= 1
        self.count = 0
        self._decode_sentence(first, self.steps.sentence_end(step, NEAR))
        for span in range(self.count):
            if self.lasts[span] >= step:
                return self.firsts[span] <= step
        return False

    def _decode_sentence(self, first: int, end: int) -> int:
        """Decode each run of steps alone, since one that can only be outside parts the chain."""
        self._look_up(first, end)
        start = first
        for step in range(first, end):
            if self._add_step(step, step - first):
                self.chain.advance()
                continue
            if step > start:
                self._list_spans(start, step)
                self.chain.open(end - step)
            start = step + 1
        if end > start:
            self._list_spans(start, end)
        return 0

    def fill_chain(self, first: int, end: int) -> int:
        """Make `chain` that of all the steps from `first` up to `end`, for an explanation."""
        self._look_up(first, end)
        for step in range(first, end):
            if not self._add_step(step, step - first):
                self.chain.add(0, 0)
            self.chain.advance()
        return 0

    def _look_up(self, first: int, end: int) -> int:
        """Find the rows of a sentence's cues, and open its chain."""
        self.observer.observe(first, end)
        if self.observer.cue_count > len(self.rows):
            self._grow_rows(2 * self.observer.cue_count)
        self.index.get_all(self.observer.cues, self.rows, self.observer.cue_count)
        for cue in range(self.observer.cue_count):
            prefetch(self.weights[max(self.rows[cue], 0) * self.state_count])
        self.must_go_on = False
        return self.chain.open(end - first)

    def _add_step(self, step: int, number: int) -> bool:
        """Add the plausible states of a sentence's nth step, unless it can only be outside.

        Any step may be outside, so some path is always possible.
        """
        first_cue, end_cue = self.observer.cue_starts[number], self.observer.cue_starts[number + 1]
        goes_on = self.must_go_on
        self.must_go_on = self.keeps_compounds and self.observer.is_in_compound(step + 1)
        is_bound = goes_on or self.must_go_on
        if first_cue == end_cue and not is_bound:
            return False
        inside = self._score(first_cue, end_cue)
        best = max(inside, self.scores[0])
        if best - inside >= PLAUSIBLE * WEIGHT_SCALE and not is_bound:
            return False
        self.chain.add(0, best - self.scores[0])
        for state in range(1, self.state_count):
            if is_bound:
                position = (state - 1) % POSITIONS
                starts, ends = position in (BEGIN, SINGLE), position in (END, SINGLE)
                is_plausible = not ((goes_on and starts) or (self.must_go_on and ends))
            else:
                is_plausible = best - self.scores[state] < PLAUSIBLE * WEIGHT_SCALE
            if is_plausible:
                self.chain.add(state, best - self.scores[state])
        return True

    def _score(self, first_cue: int, end_cue: int) -> int:
        """Add up the weights of a step's cues in `scores`, and return the best but outside's."""
        state_count = self.state_count
        for state in range(state_count):
            self.scores[state] = 0
        for cue in range(first_cue, end_cue):
            if self.rows[cue] >= 0:
                row = self.rows[cue] * state_count
                for state in range(state_count):
                    self.scores[state] += self.weights[row + state]
        best = self.scores[1]
        for state in range(2, state_count):
            best = max(best, self.scores[state])
        return best

    def _list_spans(self, first: int, end: int) -> None:
        """Decode the chain, which has the steps from `first` up to `end`, and add its spans."""
        self.chain.viterbi()
        is_weighed = False
        opener = first
        for step in range(first, end):
            state = self.chain.states[self.chain.path[step - first + 1]]
            if state == 0:
                continue
            position = (state - 1) % POSITIONS
            if position in (BEGIN, SINGLE):
                opener = step
            if position in (END, SINGLE):
                if not is_weighed:
                    self.chain.forward_backward()
                    is_weighed = True
                confidence = self.chain.probability(opener - first + 1, step - first + 1)
                self.firsts[self.count], self.lasts[self.count] = opener, step
                self.types[self.count] = (state - 1) // POSITIONS
                self.confidences[self.count] = confidence
                self.count += 1

    def _grow(self, count: int) -> int:
        self.lasts, self.types = zeros("i", count), zeros("i", count)
        self.confidences, self.firsts = zeros("d", count), zeros("i", count)
        return 0

    def _grow_rows(self, count: int) -> int:
        self.rows = zeros("q", count)
        return 0


def find_rows(index: Index, cues: Buffer, rows: Buffer) -> None:
    """Put each cue's row in `rows`, or -1. This lets uncompiled code call `Index.get_all`."""
    index.get_all(cues, rows, len(cues))
