"""The forward-backward algorithm with Rabiner's scaling, and the E-step of Baum-Welch.

Sequences of like length run side by side, each in its own *lane*, so that a step is one matrix
product for all of them. In the tables, step t of a lane is row `t * lanes + lane`.

Scaling keeps a whole row from underflowing, but not one state within a row. Where a state lost in
that way could matter, the sequence is marked `given_up`, and the caller turns to `log_space`.
"""

from typing import NamedTuple

import cython
import numpy as np

from hmm_tagger.base.buffers import Buffer
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import GROUP, Floats, Ids, Tables
from hmm_tagger.hmm.dense.trellis import Trellis, view
from hmm_tagger.hmm.signals import STEPS_PER_TICK

if not cython.compiled:
    from math import log

    from hmm_tagger.base.hints import prefetch

RESCALE_BELOW = 1e-30  # a division at every step would take longer than a small model's step
# A state that underflows was below 1e-308. It stays negligible as long as its row of α is divided
# by no less than SMALLEST_SUM, and multiplied by no more than LARGEST_BETA.
SMALLEST_SUM = 1e-100
LARGEST_BETA = 1e150
ROWS_IN_CACHE = 2048  # steps × lanes
MOST_LANES = 256
MIN_MATRIX_PRODUCT = 8192  # multiplications, for NumPy's speed to repay the cost of calling it


class Scores(NamedTuple):
    """Each sequence's log-likelihood, which means nothing if the sequence was given up."""

    log_likelihoods: Floats
    given_up: Ids  # 1 or 0


class Rows:
    """A table with a column for each state: `array` for NumPy, and the same `cells` for loops."""

    def __init__(self, array: Floats) -> None:
        self.array = array
        self.cells = view(array)
        self.width = array.shape[1]

    def fill(self, row: int, value: float) -> None:
        for j in range(self.width):
            self.cells[row, j] = value


class ForwardBackward(Trellis):
    """The two passes over a batch. Each of `score`, `posteriors` and `expect` uses it up.

    alpha[row, i]   α: P(the symbols up to t, and state i at t), times the scales up to t
    beta[row, i]    β: P(the symbols after t | state i at t), times the later scales: α·β is γ
    ahead[row, i]   B[i, symbol t] · β[t, i] · the scale of t: what step t - 1 sees ahead of it
    scales[row]     what α was multiplied by: 1, unless it had grown small or t is the last
    order           the sequences, longest first. The lanes hold those from `first` on.
    """

    def __init__(self, tables: Tables, batch: Batch, kept_steps: int) -> None:
        """The forward pass alone needs two `kept_steps`, and the backward pass needs them all."""
        Trellis.__init__(self, tables, batch)
        lengths = batch.lengths
        self.lengths, self.order = view(lengths), view(np.argsort(-lengths, kind="stable"))
        self.scores = Scores(np.zeros(batch.size), np.zeros(batch.size, np.uint8))
        self.log_likelihoods, self.given_up = map(view, self.scores)
        self.transitions, self.reverse_transitions = Rows(tables.outgoing), Rows(tables.incoming)
        self.group_count = self.width // GROUP
        most_lanes = min(batch.size, MOST_LANES)
        self.row_count = max(kept_steps, min(kept_steps * most_lanes, ROWS_IN_CACHE))
        self.alpha, self.beta, self.ahead = map(Rows, np.empty((3, self.row_count, self.width)))
        self.scales = view(np.empty(self.row_count))
        self.first = self.lanes = self.longest = self.work_per_step = 0

    def score(self, check_beta: bool) -> None:
        """Fill `scores`.

        Without `check_beta`, the caller vouches that β stays below LARGEST_BETA.
        """
        with cython.nogil:
            while self.fill_lanes():
                self.forward()
                if check_beta:
                    self.backward()

    def posteriors(self, gamma: Buffer) -> None:
        """Fill `scores`, and write γ[step of the batch, state]."""
        with cython.nogil:
            while self.fill_lanes():
                self.forward()
                self.backward()
                for lane in range(self.lanes):
                    sequence = self.order[self.first + lane]
                    if self.given_up[sequence]:
                        continue
                    for t in range(self.lengths[sequence]):
                        step, row = self.offsets[sequence] + t, t * self.lanes + lane
                        for i in range(self.state_count):
                            gamma[step, i] = self.gamma(row, i)

    def expect(self, start_counts: Floats, pair_sums: Floats, emission_counts: Floats) -> None:
        """Fill `scores`, and add to counts laid out like `Tables`. `pair_sums` times A is Σ ξ."""
        starts, emissions = Rows(start_counts), Rows(emission_counts)
        while self.fill_lanes():
            with cython.nogil:
                self.forward()
                self.backward()
                self.count(starts, emissions)
            # ξ[t, i, j] = α[t, i] · A[i, j] · ahead[t + 1, j], so its sum over t is a product.
            end = self.longest * self.lanes
            behind = self.alpha.array[: end - self.lanes, : self.state_count]
            pair_sums[: self.state_count] += behind.T @ self.ahead.array[self.lanes : end]

    def fill_lanes(self) -> bool:
        """Give the longest sequences that remain a lane each. False if none with a step remain."""
        self.first += self.lanes
        if self.first == self.sequence_count or self.lengths[self.order[self.first]] == 0:
            return False
        self.longest = self.lengths[self.order[self.first]]
        lanes_in_cache = max(ROWS_IN_CACHE // self.longest, 1)
        self.lanes = min(self.sequence_count - self.first, MOST_LANES, lanes_in_cache)
        self.work_per_step = self.lanes * self.width * self.width
        return True

    def forward(self) -> int:
        """α[0] = π · B[symbol 0], and α[t] = (α[t - 1] @ A) · B[symbol t]"""
        for lane in range(self.lanes):
            sequence = self.order[self.first + lane]
            if self.is_running(sequence, 0):
                prefetch(self.symbols[self.offsets[sequence]])
            for j in range(self.width):
                self.alpha.cells[lane, j] = self.start[0, j]
        now = 0  # the first row of step t
        for t in range(self.longest):
            self.tick_at(t)
            if t > 0:
                before = now  # where only two steps are kept, the rows go round
                now = before + self.lanes if before + 2 * self.lanes <= self.row_count else 0
                self.multiply(self.alpha, before, self.transitions, self.alpha, now)
            for lane in range(self.lanes):
                self.emit(now + lane, self.order[self.first + lane], t)
        return 0

    def emit(self, row: int, sequence: int, t: int) -> None:
        """Multiply a row of α by B[symbol t]."""
        if not self.is_running(sequence, t):
            self.alpha.fill(row, 0.0)
            return
        upcoming = self.symbol_after(sequence, t)
        for group in range(self.group_count):
            prefetch(self.emitted[upcoming, group * GROUP])
        total = self.weigh(self.alpha, row, self.symbol_at(sequence, t), 1.0, self.alpha)
        self.scales[row] = 1.0
        if total < RESCALE_BELOW or t + 1 == self.lengths[sequence]:
            self.rescale(row, sequence, total)

    def rescale(self, row: int, sequence: int, total: float) -> None:
        """Bring a row of α to a sum of one.

        The last row always is, so the likelihood is the product of the sums that were divided out.
        """
        if total < SMALLEST_SUM:
            self.given_up[sequence] = True
            return
        self.log_likelihoods[sequence] += log(total)
        self.scales[row] = 1.0 / total
        for j in range(self.width):
            self.alpha.cells[row, j] *= self.scales[row]

    def backward(self) -> int:
        """β[the last step] = 1, and β[t - 1] = A @ (B[symbol t] · β[t])"""
        for t in range(self.longest - 1, -1, -1):
            self.tick_at(t)
            now = t * self.lanes
            for lane in range(self.lanes):
                self.look_ahead(now + lane, self.order[self.first + lane], t)
            if t > 0:
                before = now - self.lanes
                self.multiply(self.ahead, now, self.reverse_transitions, self.beta, before)
        return 0

    def look_ahead(self, row: int, sequence: int, t: int) -> None:
        """Write a row of `ahead` from that of β."""
        if not self.is_running(sequence, t):
            self.ahead.fill(row, 0.0)
            return
        if t + 1 == self.lengths[sequence]:
            self.beta.fill(row, 1.0)
        symbol = self.symbol_at(sequence, t)
        if self.weigh(self.beta, row, symbol, self.scales[row], self.ahead) > LARGEST_BETA:
            self.given_up[sequence] = True  # a state lost from α could matter

    def count(self, starts: Rows, emissions: Rows) -> None:
        """Add each step's γ to the counts."""
        for t in range(self.longest):
            for lane in range(self.lanes):
                sequence, row = self.order[self.first + lane], t * self.lanes + lane
                if not self.is_running(sequence, t):
                    self.ahead.fill(row, 0.0)  # so that one given up half way adds no ξ either
                    continue
                upcoming = self.symbol_after(sequence, t)
                for group in range(self.group_count):
                    prefetch(emissions.cells[upcoming, group * GROUP])
                self.add_gamma(row, emissions, self.symbol_at(sequence, t))
                if t == 0:
                    self.add_gamma(row, starts, 0)

    def add_gamma(self, row: int, counts: Rows, to_row: int) -> None:
        for i in range(self.width):
            counts.cells[to_row, i] += self.gamma(row, i)

    def gamma(self, row: int, i: int) -> float:
        return self.alpha.cells[row, i] * self.beta.cells[row, i]

    def is_running(self, sequence: int, t: int) -> bool:
        return t < self.lengths[sequence] and not self.given_up[sequence]

    def symbol_at(self, sequence: int, t: int) -> int:
        return self.symbols[self.offsets[sequence] + t]

    def symbol_after(self, sequence: int, t: int) -> int:
        """Return the next symbol, so that its rows can start loading into the cache early."""
        return self.symbol_at(sequence, min(t + 1, self.lengths[sequence] - 1))

    def weigh(self, source: Rows, row: int, symbol: int, scale: float, target: Rows) -> float:
        """target[row] = source[row] · B[symbol] · scale. Returns the sum of that row."""
        total = 0.0
        for group in range(self.group_count):
            i = group * GROUP
            a = source.cells[row, i] * (self.emitted[symbol, i] * scale)
            b = source.cells[row, i + 1] * (self.emitted[symbol, i + 1] * scale)
            c = source.cells[row, i + 2] * (self.emitted[symbol, i + 2] * scale)
            d = source.cells[row, i + 3] * (self.emitted[symbol, i + 3] * scale)
            target.cells[row, i], target.cells[row, i + 1] = a, b
            target.cells[row, i + 2], target.cells[row, i + 3] = c, d
            total += (a + c) + (b + d)
        return total

    def multiply(self, source: Rows, row: int, matrix: Rows, target: Rows, to_row: int) -> int:
        """For each lane, target[to_row + lane] = source[row + lane] @ matrix."""
        if self.work_per_step >= MIN_MATRIX_PRODUCT:
            return self.multiply_by_numpy(source, row, matrix, target, to_row)
        for lane in range(self.lanes):
            # The first group stands apart, so that the compiler can drop the test for it.
            self.add_group(source, row + lane, 0, matrix, target, to_row + lane)
            for group in range(1, self.group_count):
                self.add_group(source, row + lane, group * GROUP, matrix, target, to_row + lane)
        return 0

    def add_group(
        self, source: Rows, row: int, i: int, matrix: Rows, target: Rows, to_row: int
    ) -> None:
        """Add to a product the part of the GROUP states from i on, which fill vector registers."""
        a, b = source.cells[row, i], source.cells[row, i + 1]
        c, d = source.cells[row, i + 2], source.cells[row, i + 3]
        for j in range(self.width):
            part = a * matrix.cells[i, j] + b * matrix.cells[i + 1, j]
            part += c * matrix.cells[i + 2, j] + d * matrix.cells[i + 3, j]
            target.cells[to_row, j] = part if i == 0 else target.cells[to_row, j] + part

    def multiply_by_numpy(
        self, source: Rows, row: int, matrix: Rows, target: Rows, to_row: int
    ) -> int:
        """Do as `multiply` does, by `dot`, a call of which costs half as much as `matmul`."""
        product = target.array[to_row : to_row + self.lanes]
        source.array[row : row + self.lanes].dot(matrix.array, product)
        return 0

    def tick_at(self, t: int) -> int:
        if t & (STEPS_PER_TICK - 1) == 0:  # a multiple of it, told without dividing
            self.tick(STEPS_PER_TICK * self.work_per_step)
        return 0
