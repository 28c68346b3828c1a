"""The forward-backward algorithm with Rabiner's scaling, and the E-step of Baum-Welch.

Scaling keeps a whole row from underflowing, but not one state within a row. Where a state lost in
that way could matter, the log-likelihood is given as NaN and the caller turns to `log_space`.
"""

import cython
import numpy as np

from hmm_tagger.buffers import Buffer
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.parameters import GROUP, Floats, Tables
from hmm_tagger.hmm.dense.trellis import Trellis, view
from hmm_tagger.hmm.signals import STEPS_PER_TICK

if not cython.compiled:
    from math import log

# What underflows is below 1e-308. Divided by a scale and multiplied by β, it must stay negligible.
BOOST_BELOW = 1e-30  # a division at every step would take longer than a small model's step
SMALLEST_SCALE = 1e-100
LARGEST_BETA = 1e150
UNSURE = float("nan")
ROWS_IN_CACHE = 2048
MOST_LANES = 256
MIN_MATRIX_PRODUCT = 8192  # multiplications, for NumPy's speed to repay the cost of calling it


class ForwardBackward(Trellis):
    """Scratch space that runs sequences of like length in step, each in its own *lane*.

    A step is then one matrix product for all of them. `rows` holds three tables: α, then β from
    row `beta` on, then from `ahead` on B[symbol] · β on the scale of the step before. In each,
    step t of a lane is row `t * lanes + lane`.

    α   P(the symbols up to t, and the state at t), times the boosts up to t
    β   P(the symbols after t | the state at t), times the later boosts: so α·β is γ
    boosts[row]   1, unless α had grown small or the step is the last
    """

    def __init__(self, tables: Tables, batch: Batch, both_passes: bool) -> None:
        """Without `both_passes` only the likelihood is found, and only two steps of α are kept."""
        Trellis.__init__(self, tables, batch)
        lengths = batch.offsets[1:] - batch.offsets[:-1]
        self.order = view(np.argsort(-lengths, kind="stable"))
        self.lengths = view(lengths)  # 0 once a sequence is given up
        self.scores = np.zeros(batch.size)
        self.log_likelihoods = view(self.scores)
        self.step_mask = -1 if both_passes else 1
        most_lanes = min(batch.size, MOST_LANES)
        self.beta = 2 * most_lanes
        if both_passes:
            self.beta = max(batch.longest, min(batch.longest * most_lanes, ROWS_IN_CACHE))
        self.ahead = 2 * self.beta
        self.row_array = np.empty((3 * self.beta + 1, self.width))
        self.matrix_array = np.concatenate([tables.outgoing, tables.incoming])
        self.rows, self.matrices = view(self.row_array), view(self.matrix_array)
        self.boosts = view(np.empty(self.beta + 1))
        self.first = self.lanes = self.work_per_step = 0

    def score(self) -> None:
        """Fill `scores` with the log-likelihood of each sequence."""
        with cython.nogil:
            while self.run_next():
                pass

    def posteriors(self, gamma: Buffer) -> None:
        """As `score`, and write γ[step of the batch, state]."""
        with cython.nogil:
            while self.run_next():
                for lane in range(self.lanes):
                    sequence = self.order[self.first + lane]
                    for t in range(self.lengths[sequence]):
                        row = t * self.lanes + lane
                        for i in range(self.states):
                            posterior = self.rows[row, i] * self.rows[self.beta + row, i]
                            gamma[self.offsets[sequence] + t, i] = posterior

    def expect(self, start: Buffer, pairs: Floats, emitted: Buffer) -> None:
        """As `score`, and add to counts laid out like `Tables`. `pairs` times A is the sum of ξ."""
        self.start_counts, self.emission_counts = start, emitted
        while True:
            with cython.nogil:
                self.run_next()
                for t in range(self.length):
                    for lane in range(self.lanes):
                        self.count(t, lane)
            if not self.length:
                return
            # ξ[t, i, j] = α[t, i] · A[i, j] · ahead[t + 1, j], so its sum over t is a product.
            size = (self.length - 1) * self.lanes
            pairs += self.row_array[:size].T @ self.row_array[self.ahead + self.lanes :][:size]

    def run_next(self) -> int:
        """Give the longest sequences that remain a lane each, and run them. 0 if none remain."""
        self.first += self.lanes
        self.length = self.lengths[self.order[self.first]] if self.first < self.size else 0
        if not self.length:
            return 0
        self.lanes = min(self.size - self.first, MOST_LANES, max(ROWS_IN_CACHE // self.length, 1))
        self.work_per_step = self.lanes * self.width * self.width
        self.forward()
        if self.step_mask < 0:
            self.backward()
        return 1

    def forward(self) -> int:
        """α[t] = (α[t - 1] @ A) · B[symbol t]"""
        for t in range(self.length):
            self.tick_at(t)
            now = (t & self.step_mask) * self.lanes
            if t:
                self.multiply(now, (t - 1 & self.step_mask) * self.lanes, 0)
            for lane in range(self.lanes):
                sequence = self.order[self.first + lane]
                if t >= self.lengths[sequence]:
                    self.fill(now + lane, 0.0)
                    continue
                for j in range(0 if t else self.width):
                    self.rows[lane, j] = self.start[0, j]
                self.emit(now + lane, sequence, t)
        return 0

    def emit(self, row: int, sequence: int, t: int) -> None:
        total = self.weigh(row, row, self.symbols[self.offsets[sequence] + t], 1.0)
        self.boosts[row] = 1.0
        if total < BOOST_BELOW or t + 1 == self.lengths[sequence]:
            self.boost(row, sequence, total)

    def boost(self, row: int, sequence: int, total: float) -> None:
        """Bring a row of α to a sum of one. The last is, so the boosts give the likelihood."""
        if total < SMALLEST_SCALE:
            self.give_up(sequence)
            return
        self.log_likelihoods[sequence] += log(total)
        self.boosts[row] = 1.0 / total
        for j in range(self.width):
            self.rows[row, j] *= self.boosts[row]

    def backward(self) -> int:
        """β[t - 1] = A @ (B[symbol t] · β[t])"""
        for t in range(self.length - 1, -1, -1):
            self.tick_at(t)
            for lane in range(self.lanes):
                self.look_ahead(t * self.lanes + lane, self.order[self.first + lane], t)
            if t:
                self.multiply(
                    self.beta + (t - 1) * self.lanes, self.ahead + t * self.lanes, self.width
                )
        return 0

    def look_ahead(self, row: int, sequence: int, t: int) -> None:
        if t >= self.lengths[sequence]:
            self.fill(self.ahead + row, 0.0)
            return
        if t + 1 == self.lengths[sequence]:
            self.fill(self.beta + row, 1.0)
        symbol = self.symbols[self.offsets[sequence] + t]
        if self.weigh(self.ahead + row, self.beta + row, symbol, self.boosts[row]) > LARGEST_BETA:
            self.give_up(sequence)  # a state lost from α could matter

    def count(self, t: int, lane: int) -> None:
        """Add γ to the counts."""
        sequence, row = self.order[self.first + lane], t * self.lanes + lane
        if t >= self.lengths[sequence]:
            self.fill(self.ahead + row, 0.0)  # if it was given up, it adds no ξ either
            return
        symbol = self.symbols[self.offsets[sequence] + t]
        for i in range(self.width):
            self.emission_counts[symbol, i] += self.rows[row, i] * self.rows[self.beta + row, i]
        for i in range(0 if t else self.width):
            self.start_counts[0, i] += self.rows[row, i] * self.rows[self.beta + row, i]

    def weigh(self, target: int, source: int, symbol: int, factor: float) -> float:
        """Write a row times B[symbol] and `factor`, and return the sum of that."""
        total = 0.0
        for group in range(self.width // GROUP):
            i = group * GROUP
            a = self.rows[source, i] * (self.emitted[symbol, i] * factor)
            b = self.rows[source, i + 1] * (self.emitted[symbol, i + 1] * factor)
            c = self.rows[source, i + 2] * (self.emitted[symbol, i + 2] * factor)
            d = self.rows[source, i + 3] * (self.emitted[symbol, i + 3] * factor)
            self.rows[target, i], self.rows[target, i + 1] = a, b
            self.rows[target, i + 2], self.rows[target, i + 3] = c, d
            total += (a + c) + (b + d)
        return total

    def multiply(self, target: int, source: int, matrix: int) -> int:
        """Each lane's row from `source` on, times the matrix that starts at that row."""
        if self.work_per_step >= MIN_MATRIX_PRODUCT:
            return self.multiply_by_numpy(target, source, matrix)
        for lane in range(self.lanes):
            for group in range(self.width // GROUP):
                self.add_group(target + lane, source + lane, matrix, group * GROUP)
        return 0

    def multiply_by_numpy(self, target: int, source: int, matrix: int) -> int:
        left, right = (
            self.row_array[source : source + self.lanes],
            self.matrix_array[matrix : matrix + self.width],
        )
        np.matmul(left, right, self.row_array[target : target + self.lanes])
        return 0

    def add_group(self, target: int, source: int, matrix: int, i: int) -> None:
        """Taking GROUP states at once gives the inner loop enough to do in vector registers."""
        a, b = self.rows[source, i], self.rows[source, i + 1]
        c, d = self.rows[source, i + 2], self.rows[source, i + 3]
        row = matrix + i
        for j in range(self.width):
            part = a * self.matrices[row, j] + b * self.matrices[row + 1, j]
            part += c * self.matrices[row + 2, j] + d * self.matrices[row + 3, j]
            self.rows[target, j] = self.rows[target, j] + part if i else part

    def tick_at(self, t: int) -> int:
        return 0 if t & STEPS_PER_TICK - 1 else self.tick(STEPS_PER_TICK * self.work_per_step)

    def fill(self, row: int, value: float) -> None:
        for j in range(self.width):
            self.rows[row, j] = value

    def give_up(self, sequence: int) -> None:
        self.log_likelihoods[sequence] = UNSURE
        self.lengths[sequence] = 0
