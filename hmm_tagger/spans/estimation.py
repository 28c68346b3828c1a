"""Estimates the second HMM from labelled steps.

Transitions are counted. A step has many cues, which overlap, so P(state | cues) is log-linear, as
P(tag | spelling) is for the tagger's unknown words, and has the same fitter.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from hmm_tagger.base.buffers import Arrays, deflated_json, flat, json_array
from hmm_tagger.base.index import Index, build_index
from hmm_tagger.hmm.trigram_counts import Array, largest
from hmm_tagger.spans import layout
from hmm_tagger.spans.decoder import find_rows
from hmm_tagger.spans.layout import KEY_BITS, VALUE_BITS, WEIGHT_SCALE, state_count
from hmm_tagger.spans.tables import SpanTables
from hmm_tagger.tagging.spelling import Fitter

MAX_FITTED_WEIGHTS = 12_000_000  # The first pass fits the commonest cues, up to this size.
MAX_KEPT_CUES = 100_000  # Later passes fit only those that mattered most.
EPOCHS = 3
HIDDEN_PERCENT = 15
MIN_PASS_STEPS = 5000  # A pass goes through a shorter corpus several times.
SMALL_CORPUS = 50_000  # A corpus of fewer steps keeps the cues that it has once, and hides none.
# How many nats a new layer leans towards a span, by the common logarithm of its steps in spans.
# A few hundred make it too shy of words that it has not seen, and a handful make it too bold.
LEANS = {0.3: -3.0, 1.0: 0.0, 2.0: 1.7, 3.0: 1.7, 4.0: 0.5, 5.5: 0.0}
EVIDENCE_SCALE = 8  # Stored evidence grows by this much when the true figure doubles.
MARGIN = 5.0  # A corrected state must lead by this many nats, so that no transition overrules it.
ROUNDS, ROUNDS_PER_CHECK = 300, 30
# For each role: how often a word must be seen, and the share of its uses that end or are in a span.
MIN_CLOSINGS, MIN_CLOSING_SHARE = 5, 0.15
MIN_BREAKING_USES, MAX_BREAKING_SHARE = 20, 0.02
MIN_NEVER_USES, MAX_NEVER_SHARE = 100, 0.002
MIN_SORT_USES, MAX_SORT_SHARE = 150, 0.005


class Steps(NamedTuple):
    """What an `Observer` saw of some text, with an item for each step, and the steps' states.

    splits   a bit for each offset inside the step at which a span starts or ends
    opens    whether it starts a sentence
    repeats  how often it counts
    cues     those of all the steps end to end, of which each has `cue_counts[step]`
    """

    keys: Array
    sorts: Array
    splits: Array
    states: Array
    opens: Array
    repeats: Array
    cue_counts: Array
    cues: Array

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def as_outside(self) -> Self:
        """Count only the steps inside spans, and count them as outside."""
        return self._replace(states=0 * self.states, repeats=self.repeats * (self.states > 0))

    @property
    def is_small(self) -> bool:
        return len(self.states) < SMALL_CORPUS


class Rows(NamedTuple):
    """Cues, in order, with their weights in nats and with the fitter's accumulators."""

    keys: Array
    weights: Array
    evidence: Array

    @classmethod
    def of(cls, tables: SpanTables, states: int) -> "Rows":
        """Read a layer's rows. A state that it lacks gets half of each cue's lowest weight."""
        keys, rows = _entries_of(tables.arrays, "cues")
        weights = np.asarray(tables.arrays["weights"]).reshape(-1, tables.state_count)[rows]
        added = weights.min(axis=1, keepdims=True).repeat(states - tables.state_count, axis=1)
        evidence = np.exp2(np.asarray(tables.arrays["evidence"])[rows] / EVIDENCE_SCALE) - 1
        return cls(keys, np.hstack([weights, added // 2]) / WEIGHT_SCALE, evidence)

    def with_keys(self, added: Array) -> "Rows":
        keys = np.union1d(self.keys, added)
        grown = Rows(keys, np.zeros((len(keys), self.weights.shape[1])), np.zeros(len(keys)))
        indices = np.searchsorted(keys, self.keys)
        grown.weights[indices], grown.evidence[indices] = self.weights, self.evidence
        return grown

    def most_telling(self, count: int) -> "Rows":
        is_kept = largest((self.weights**2).sum(axis=1) * np.sqrt(self.evidence), count)
        return Rows(*(array[is_kept] for array in self))


def word_roles(words: Steps) -> dict[int, int]:
    """Return the role and the splits of each word, and an entry for each sort that is ruled out."""
    is_inside = words.states > 0
    sorts, sort_numbers, sort_uses = np.unique(words.sorts, return_inverse=True, return_counts=True)
    sort_shares = np.bincount(sort_numbers, is_inside) / sort_uses
    is_ruled_out = (sort_uses >= MIN_SORT_USES) & (sort_shares < MAX_SORT_SHARE)
    keys, numbers, uses = np.unique(words.keys, return_inverse=True, return_counts=True)
    is_closing = is_inside & ((words.states - 1) % layout.POSITIONS == layout.END)
    inside, closings, exceptions = (
        np.bincount(numbers, x, len(keys))
        for x in (is_inside, is_closing, is_inside & is_ruled_out[sort_numbers])
    )
    values = np.zeros(len(keys), np.int64)
    np.bitwise_or.at(values, numbers, words.splits << layout.SPLIT_SHIFT)
    values |= layout.CLOSES * ((closings >= MIN_CLOSINGS) & (closings > MIN_CLOSING_SHARE * uses))
    values |= layout.BREAKS * ((uses >= MIN_BREAKING_USES) & (inside < MAX_BREAKING_SHARE * uses))
    values |= layout.NEVER_IN * ((uses >= MIN_NEVER_USES) & (inside < MAX_NEVER_SHARE * uses))
    values |= layout.WAS_IN * (exceptions > MAX_NEVER_SHARE * uses)
    entries = dict(zip(keys[values > 0].tolist(), values[values > 0].tolist(), strict=True))
    return entries | dict.fromkeys(sorts[is_ruled_out].tolist(), layout.NEVER_IN)


def corrected_roles(words: Steps, base: SpanTables) -> dict[int, int]:
    """Let the words of spans into the base's roles, which stay since its cues rest on them."""
    entries = dict(zip(*(x.tolist() for x in _entries_of(base.arrays, "words")), strict=True))
    inside = words.states > 0
    for key, splits in zip(words.keys[inside].tolist(), words.splits[inside].tolist(), strict=True):
        role = entries.get(key, 0) & ~layout.NEVER_IN | layout.WAS_IN
        entries[key] = role | splits << layout.SPLIT_SHIFT
    return entries


def bare_tables(types: Sequence[str], words: dict[int, int]) -> SpanTables:
    """Return tables that know these words' roles, and so can observe, but that find nothing."""
    size = state_count(len(types))
    keys, values = (np.array(list(x), np.uint64) for x in (words, words.values()))
    arrays = {
        **build_index("words", flat(keys), flat(values), VALUE_BITS),
        **_packed(Rows(np.zeros(0, np.uint64), np.zeros((0, size)), np.zeros(0))),
        "types": json_array(types),
        "moves": flat(np.zeros(size * size, np.uint32)),
        "corrections": deflated_json([]),
    }
    return SpanTables(arrays)


def _entries_of(arrays: Arrays, name: str) -> tuple[Array, Array]:
    """Return the keys of an index in order, and their values."""
    slots = np.sort(np.asarray(arrays[f"{name}.slots"]))
    slots = slots[slots >> VALUE_BITS != (1 << KEY_BITS) - 1]
    return slots >> VALUE_BITS, (slots & (1 << VALUE_BITS) - 1).astype(np.int64)


def fitted_tables(
    bare: SpanTables, examples: Steps, base: SpanTables | None, max_cues: int
) -> SpanTables:
    """Fit the weights to `examples`, starting from those of any `base`.

    The examples were observed with `bare`, whose types start with those of the base.
    """
    rows = Rows.of(base or bare, bare.state_count)
    rows = _fitted(rows.with_keys(_commonest(examples, bare.state_count)), examples, 1)
    rows = _fitted(rows.most_telling(max_cues), examples, 1 if examples.is_small else EPOCHS)
    if base is None and len(examples.cues):
        is_bias = rows.keys == examples.cues[0]  # Every step's first cue is this.
        inside = np.count_nonzero(examples.states) + 1
        rows.weights[is_bias, 0] -= np.interp(np.log10(inside), list(LEANS), list(LEANS.values()))
    return _tables(bare, examples, base, rows)


def corrected_tables(bare: SpanTables, examples: Steps, base: SpanTables) -> SpanTables:
    """Change the weights of `base` until the `examples` come out as given.

    Only the steps in doubt are learnt, and cues with little evidence take most of the change.
    """
    fitting = _Fitting(Rows.of(base, bare.state_count).with_keys(examples.cues), examples)
    steps = np.flatnonzero(examples.cue_counts)
    doubtful = steps[:0]
    for number in range(ROUNDS):
        # Most rounds look only at the steps that were in doubt, which is far quicker.
        doubtful = fitting.in_doubt(doubtful if number % ROUNDS_PER_CHECK else steps)
        if not len(doubtful) and not len(doubtful := fitting.in_doubt(steps)):
            break
        fitting.fit(doubtful)
    rows = fitting.rows.most_telling(int(np.count_nonzero(fitting.rows.evidence)))
    return _tables(bare, examples, base, rows)


def _tables(bare: SpanTables, examples: Steps, base: SpanTables | None, rows: Rows) -> SpanTables:
    """Return `bare` with these rows, and with the examples' transitions added to the base's."""
    size = bare.state_count
    # What lies before and after a sentence is outside.
    states = np.insert(examples.states, [*np.flatnonzero(examples.opens), len(examples.opens)], 0)
    moves = np.bincount(states[:-1] * size + states[1:], minlength=size * size).reshape(size, size)
    if base is not None:
        known = base.state_count
        moves[:known, :known] += np.asarray(base.arrays["moves"]).reshape(known, known)
    counts = moves.clip(max=np.iinfo(np.uint32).max).astype(np.uint32)
    return SpanTables(bare.arrays | {"moves": flat(counts), **_packed(rows)})


def _commonest(examples: Steps, state_count: int) -> Array:
    keys, uses = np.unique(examples.cues, return_counts=True)
    is_common = (uses > 1) | examples.is_small
    return keys[is_common & largest(uses, MAX_FITTED_WEIGHTS // state_count)]


def _fitted(rows: Rows, examples: Steps, epochs: int) -> Rows:
    """Fit the rows. Each pass hides some cues, so that the others learn to do without a name."""
    repeats = examples.repeats * (examples.cue_counts > 0)
    steps = np.arange(len(repeats)).repeat(
        repeats * max(MIN_PASS_STEPS // max(repeats.sum(), 1), 1)
    )
    for epoch in range(epochs):
        random = np.random.RandomState(epoch)
        draws = random.randint(100, size=len(examples.cues), dtype=np.uint8)
        fitting = _Fitting(rows, examples, not examples.is_small and draws < HIDDEN_PERCENT)
        fitting.fit(random.permutation(steps))
        rows = fitting.rows
    return rows


class _Fitting:
    """A `Fitter` that starts from some rows. Its own `rows` show its progress.

    cues   the row of each of the examples' cues that has one
    """

    def __init__(self, start: Rows, examples: Steps, is_hidden: Array | bool = False) -> None:
        found = np.empty(len(examples.cues), np.int64)
        index = Index(_index_of(start.keys), "cues", VALUE_BITS)
        find_rows(index, flat(examples.cues), flat(found))
        is_missing = (found < 0) | is_hidden
        self.cues, missing = found[~is_missing], np.flatnonzero(is_missing)
        cue_starts = np.append(0, examples.cue_counts.cumsum())
        self.cue_starts = cue_starts - np.searchsorted(missing, cue_starts)
        self.states = examples.states
        count, width = len(start.keys), start.weights.shape[1] + 1
        tags = examples.states + 1, np.arange(len(cue_starts))  # A fitter's tag 0 is the boundary.
        shares = np.ones(len(examples.states))
        self.fitter = Fitter((self.cues, self.cue_starts), tags, shares, count, width)
        weights = np.asarray(self.fitter.weights).reshape(count, width)[:, 1:]
        self.rows = Rows(start.keys, weights, np.asarray(self.fitter.accumulators))
        self.rows.weights[:], self.rows.evidence[:] = start.weights, start.evidence

    def fit(self, steps: Array) -> None:
        self.fitter.fit(steps.tolist(), 1)

    def in_doubt(self, steps: Array) -> Array:
        """Return those of the steps, all of which have cues, whose state leads by too little."""
        if not len(steps):
            return steps
        counts = self.cue_starts[steps + 1] - self.cue_starts[steps]
        starts = counts.cumsum() - counts
        indices = np.arange(counts.sum()) + (self.cue_starts[steps] - starts).repeat(counts)
        scores = np.add.reduceat(self.rows.weights[self.cues[indices]], starts)
        each = np.arange(len(steps)), self.states[steps]
        own = scores[each]
        scores[each] = -np.inf
        return steps[own - scores.max(axis=1) < MARGIN]


def _index_of(keys: Array) -> Arrays:
    numbers = np.arange(len(keys), dtype=np.uint64)
    return build_index("cues", flat(keys), flat(numbers), VALUE_BITS)


def _packed(rows: Rows) -> Arrays:
    """Return the arrays of some rows, and of one more, since an empty slot leads to row 0."""
    weights = np.rint(np.vstack([rows.weights, np.zeros(rows.weights.shape[1])]) * WEIGHT_SCALE)
    evidence = np.ceil(np.log2(np.pad(rows.evidence, (0, 1)) + 1) * EVIDENCE_SCALE)
    return {
        **_index_of(rows.keys),
        "weights": flat(weights.clip(-127, 127).astype(np.int8)),
        "evidence": flat(evidence.clip(max=255).astype(np.uint8)),
    }
