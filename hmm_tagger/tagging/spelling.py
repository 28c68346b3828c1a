"""The spelling model, P(tag | how a word is written), which is log-linear in the word's cues."""

from array import array

import cython

from hmm_tagger.base.buffers import Arrays, Buffer, flat, zeros
from hmm_tagger.base.index import Index
from hmm_tagger.tagging.cues import Describer, Form
from hmm_tagger.tagging.layout import (
    CUE_BITS,
    MAX_CUES,
    MAX_FORMS,
    MAX_TAGS_PER_WORD,
    MIN_SHARE,
    WEIGHT_SCALE,
)

if not cython.compiled:
    from math import exp, sqrt

    from hmm_tagger.base.hints import prefetch

Ragged = tuple[Buffer, Buffer]  # the items of all examples end to end, and where each one's start

NEGLIGIBLE = 8  # nats below the best score
ODDS = array(
    "d", [*(exp(-1.0 * gap / WEIGHT_SCALE) for gap in range(NEGLIGIBLE * WEIGHT_SCALE)), 0.0]
)

LEARNING_RATE = 0.3
INITIAL_ACCUMULATOR = 0.1
WEIGHT_DECAY = 0.002


class Guesser:
    """Scratch space that finds a word's plausible tags: `guess`, then `choose`.

    For several words, have `describer` describe them, `look_up` them all, and then `weigh` each.

    row_starts[form, n]   where the weights of the form's nth known cue start
    row_counts[form]      how many of its cues are known
    """

    def __init__(self, arrays: Arrays, form: Form, tag_count: int) -> None:
        self.describer = Describer(arrays, form)
        self.index = Index(arrays, "features", CUE_BITS)
        self.weights = arrays["weights"]  # [cue, tag]
        self.tag_count = tag_count
        self.rows = zeros("q", MAX_FORMS * MAX_CUES)
        self.row_starts = zeros("q", MAX_FORMS * MAX_CUES)
        self.row_counts = zeros("i", MAX_FORMS)
        self.scores = zeros("h", tag_count)
        self.probabilities = zeros("d", tag_count)
        self.tags = zeros("i", tag_count)
        self.shares = zeros("d", MAX_TAGS_PER_WORD)
        self.count = 0

    def guess(self, opens_sentence: bool, word: int) -> None:
        """Fill `probabilities` for the form alone. The arguments are as for `describe`."""
        self.describer.clear()
        self.describer.describe(opens_sentence, word)
        self.look_up()
        self.weigh(0)

    def look_up(self) -> None:
        """Find the weights of the forms that have been described, and start loading them."""
        self.describer.finish()
        self.index.get_all(self.describer.cues, self.rows, self.describer.count)
        for form in range(self.describer.form_count):
            self.row_counts[form] = 0
        for cue in range(self.describer.count):
            form, row = self.describer.owners[cue], self.rows[cue]
            start = max(row, 0) * self.tag_count
            self.row_starts[form * MAX_CUES + self.row_counts[form]] = start
            self.row_counts[form] += row >= 0
            prefetch(self.weights[start])
            prefetch(self.weights[start + self.tag_count - 1])

    def weigh(self, form: int) -> None:
        """Fill `probabilities` from a form's spelling. Tag 0, the boundary, gets none."""
        tag_count = self.tag_count
        for tag in range(tag_count):
            self.scores[tag] = 0
        for cue in range(self.row_counts[form]):
            start = self.row_starts[form * MAX_CUES + cue]
            for tag in range(tag_count):
                self.scores[tag] += self.weights[start + tag]
        best = self.scores[1]
        for tag in range(2, tag_count):
            best = max(best, self.scores[tag])
        total = 0.0
        for tag in range(1, tag_count):
            self.probabilities[tag] = ODDS[min(best - self.scores[tag], len(ODDS) - 1)]
            total += self.probabilities[tag]
        scale = 1.0 / total
        for tag in range(1, tag_count):
            self.probabilities[tag] *= scale

    def allow_only(self, tags: list[int]) -> None:
        """Make every tag impossible but these."""
        for tag in range(self.tag_count):
            if tag not in tags:
                self.probabilities[tag] = 0.0

    def keep_only(self, is_allowed: Buffer) -> None:
        """Make the tags that are not allowed impossible, and all the others possible."""
        for tag in range(1, self.tag_count):
            self.probabilities[tag] = is_allowed[tag] * (self.probabilities[tag] + 1e-9)

    def observe(self, tag: int, weight: float) -> None:
        """Add evidence for a tag, where all that spelling says weighs 1."""
        self.probabilities[tag] += weight

    def choose(self) -> None:
        """Keep the plausible `tags[:count]`, likeliest first, with `shares` that sum to one."""
        best = 0.0
        for tag in range(1, self.tag_count):
            best = max(best, self.probabilities[tag])
        plausible = 0
        for tag in range(1, self.tag_count):
            self.tags[plausible] = tag
            plausible += self.probabilities[tag] >= MIN_SHARE * best
        self.count = min(plausible, MAX_TAGS_PER_WORD)
        total = 0.0
        for rank in range(self.count):
            self._bring_likeliest(rank, plausible)
            total += self.probabilities[self.tags[rank]]
        for rank in range(self.count):
            self.shares[rank] = self.probabilities[self.tags[rank]] / total

    def settle_on(self, tag: int) -> None:
        """Choose one tag, whatever the spelling."""
        self.tags[0], self.shares[0], self.count = tag, 1.0, 1

    def _bring_likeliest(self, rank: int, end: int) -> None:
        """Swap the likeliest of `tags[rank:end]` to `rank`, as a selection sort does."""
        best, most = rank, 0.0
        for index in range(rank, end):
            probability = self.probabilities[self.tags[index]]
            best += (index - best) * (probability > most)
            most = max(most, probability)
        self.tags[rank], self.tags[best] = self.tags[best], self.tags[rank]

    def chosen(self) -> list[tuple[int, float]]:
        return [(self.tags[rank], self.shares[rank]) for rank in range(self.count)]

    def weights_by_kind(self) -> dict[str, list[float]]:
        """Return, for each kind of cue that was looked up, the nats that it gives each tag."""
        by_kind: dict[str, list[float]] = {}
        for cue in range(self.describer.count):
            if self.rows[cue] >= 0:
                sums = by_kind.setdefault(self.describer.kind_name(cue), [0.0] * self.tag_count)
                for tag in range(self.tag_count):
                    weight = self.weights[self.rows[cue] * self.tag_count + tag]
                    sums[tag] += 1.0 * weight / WEIGHT_SCALE
        return by_kind


class Fitter:
    """Fits `weights[cue, tag]` by Adagrad on the cross-entropy of each example's tags.

    Example n has `cues[cue_starts[n]:cue_starts[n + 1]]`, and likewise `tags` with their `shares`.
    """

    def __init__(
        self, cues: Ragged, tags: Ragged, shares: Buffer, cue_count: int, tag_count: int
    ) -> None:
        self.cues, self.cue_starts = map(flat, cues)
        self.tags, self.tag_starts = map(flat, tags)
        self.shares = flat(shares)
        self.tag_count = tag_count
        self.weights = zeros("d", cue_count * tag_count)
        self.accumulators = zeros("d", cue_count)
        self.scores, self.probabilities = zeros("d", tag_count), zeros("d", tag_count)
        self.gradient = zeros("d", tag_count)

    def fit(self, order: Buffer, epochs: int) -> None:
        """Make `epochs` passes over the examples in `order`."""
        for _ in range(epochs):
            for example in order:
                self._predict(example)
                self._update(example)

    def _predict(self, example: int) -> None:
        """Fill `probabilities` with the softmax of an example's scores."""
        tag_count = self.tag_count
        for tag in range(tag_count):
            self.scores[tag] = 0.0
        for item in range(self.cue_starts[example], self.cue_starts[example + 1]):
            row = self.cues[item] * tag_count
            for tag in range(tag_count):
                self.scores[tag] += self.weights[row + tag]
        best = self.scores[1]
        for tag in range(2, tag_count):
            best = max(best, self.scores[tag])
        total = 0.0
        for tag in range(1, tag_count):
            self.probabilities[tag] = exp(self.scores[tag] - best)
            total += self.probabilities[tag]
        for tag in range(1, tag_count):
            self.probabilities[tag] /= total

    def _update(self, example: int) -> None:
        """Take one step down the gradient of the example that was just predicted."""
        tag_count = self.tag_count
        for tag in range(tag_count):
            self.gradient[tag] = self.probabilities[tag]
        for item in range(self.tag_starts[example], self.tag_starts[example + 1]):
            self.gradient[self.tags[item]] -= self.shares[item]
        size = 0.0
        for tag in range(tag_count):
            size += self.gradient[tag] * self.gradient[tag]
        for item in range(self.cue_starts[example], self.cue_starts[example + 1]):
            cue = self.cues[item]
            self.accumulators[cue] += size
            rate = LEARNING_RATE / sqrt(INITIAL_ACCUMULATOR + self.accumulators[cue])
            kept = 1.0 - rate * WEIGHT_DECAY
            row = cue * tag_count
            for tag in range(tag_count):
                self.weights[row + tag] = kept * self.weights[row + tag] - rate * self.gradient[tag]
