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
        self._grow(0)
        self._grow_rows(0)

    def decode(self) -> int:
        """Find the spans of all the words that the observer has read."""
        if self.steps.count > len(self.firsts):
            self._grow(2 * self.steps.count)
        self.count = first = 0
        while first < self.steps.count:
            end = self.steps.sentence_end(first, LONGEST_CHAIN - 1)
            self.fill_chain(first, end)
            self.chain.viterbi()
            self._list_spans(first, end)
            first = end
        return 0

    def fill_chain(self, first: int, end: int) -> int:
        """Make `chain` that of the steps from `first` up to `end`."""
        self.observer.observe(first, end)
        if self.observer.cue_count > len(self.rows):
            self._grow_rows(2 * self.observer.cue_count)
        self.index.get_all(self.observer.cues, self.rows, self.observer.cue_count)
        for cue in range(self.observer.cue_count):
            prefetch(self.weights[max(self.rows[cue], 0) * self.state_count])
        self.chain.open(end - first)
        for step in range(end - first):
            first_cue, end_cue = self.observer.cue_starts[step], self.observer.cue_starts[step + 1]
            if first_cue == end_cue and not self._is_bound(first + step):
                self.chain.add(0, 0)
            else:
                self._add_states(first + step, self._score(first_cue, end_cue))
            self.chain.advance()
        return 0

    def _is_bound(self, step: int) -> bool:
        """Whether a step must share the span, if any, of the one before."""
        return self.keeps_compounds and self.observer.is_in_compound(step)

    def _score(self, first_cue: int, end_cue: int) -> int:
        """Add up the weights of a step's cues in `scores`, and return the best state's."""
        state_count = self.state_count
        for state in range(state_count):
            self.scores[state] = 0
        for cue in range(first_cue, end_cue):
            if self.rows[cue] >= 0:
                row = self.rows[cue] * state_count
                for state in range(state_count):
                    self.scores[state] += self.weights[row + state]
        best: int = self.scores[0]
        for state in range(1, state_count):
            best = max(best, self.scores[state])
        return best

    def _add_states(self, step: int, best: int) -> None:
        """Add the plausible states. Any step may be outside, so some path is always possible."""
        self.chain.add(0, best - self.scores[0])
        goes_on, must_go_on = self._is_bound(step), self._is_bound(step + 1)
        for state in range(1, self.state_count):
            if goes_on or must_go_on:
                position = (state - 1) % POSITIONS
                is_plausible = not (goes_on and position in (BEGIN, SINGLE)) and not (
                    must_go_on and position in (END, SINGLE)
                )
            else:
                is_plausible = best - self.scores[state] < PLAUSIBLE * WEIGHT_SCALE
            if is_plausible:
                self.chain.add(state, best - self.scores[state])

    def _list_spans(self, first: int, end: int) -> None:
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
                self._add_span(opener, step, (state - 1) // POSITIONS, confidence)

    def _add_span(self, first: int, last: int, kind: int, confidence: float) -> None:
        self.firsts[self.count], self.lasts[self.count] = first, last
        self.types[self.count], self.confidences[self.count] = kind, confidence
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
