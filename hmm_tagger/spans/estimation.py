"""Estimates the second HMM from labelled steps.

Transitions are counted. A step has many cues, which overlap, so P(state | cues) is log-linear, as
P(tag | spelling) is for the tagger's unknown words, and has the same fitter.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hmm_tagger.base.buffers import Arrays, deflated_json, flat, json_array
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.trigram_counts import Array, largest
from hmm_tagger.spans.layout import KEY_BITS, VALUE_BITS, WEIGHT_SCALE, state_count
from hmm_tagger.spans.tables import Marked, SpanTables
from hmm_tagger.tagging.spelling import Fitter

MAX_FITTED_WEIGHTS = 12_000_000  # at first, of the commonest cues
MAX_KEPT_CUES = 100_000  # then, of those that matter most
EPOCHS = 3
HIDDEN_PERCENT = 15
FEW_STEPS = 5000  # a corpus with fewer is gone through several times, and keeps cues seen once
EVIDENCE_SCALE = 8  # steps for each doubling
MARGIN = 5.0  # nats, by which a corrected state must lead, so that no transition overrules it
ROUNDS = 300


class Examples(NamedTuple):
    """Steps with their states. Step n has `cues[cue_starts[n]:cue_starts[n + 1]]`, if any.

    keys      of the distinct cues, in order; `cues` holds places among these
    repeats   how often each step counts
    opens     whether it starts a sentence
    """

    keys: Array
    cues: Array
    cue_starts: Array
    states: Array
    repeats: Array
    opens: Array


class Rows(NamedTuple):
    """Cues, in order, with their weights in nats and with the fitter's accumulators."""

    keys: Array
    weights: Array
    evidence: Array

    @classmethod
    def of(cls, tables: SpanTables, states: int) -> "Rows":
        """Any state that the tables lack is, for every cue, as unlikely as the least likely."""
        keys, rows = entries_of(tables.arrays, "cues")
        weights = np.asarray(tables.arrays["weights"]).reshape(-1, tables.state_count)[rows]
        added = weights.min(axis=1, keepdims=True).repeat(states - tables.state_count, axis=1)
        evidence = np.exp2(np.asarray(tables.arrays["evidence"])[rows] / EVIDENCE_SCALE) - 1
        return cls(keys, np.hstack([weights, added // 2]) / WEIGHT_SCALE, evidence)

    def with_keys(self, added: Array) -> "Rows":
        keys = np.union1d(self.keys, added)
        grown = Rows(keys, np.zeros((len(keys), self.weights.shape[1])), np.zeros(len(keys)))
        places = np.searchsorted(keys, self.keys)
        grown.weights[places], grown.evidence[places] = self.weights, self.evidence
        return grown

    def most_telling(self, count: int) -> "Rows":
        is_kept = largest((self.weights**2).sum(axis=1) * np.sqrt(self.evidence), count)
        return Rows(*(array[is_kept] for array in self))


def bare_tables(types: Sequence[str], words: dict[int, int]) -> SpanTables:
    """Tables that know these words' roles, and so can be observed with, but that find nothing."""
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


def entries_of(arrays: Arrays, name: str) -> tuple[Array, Array]:
    """The keys of an index in order, and their values."""
    slots = np.sort(np.asarray(arrays[f"{name}.slots"]))
    slots = slots[slots >> VALUE_BITS != (1 << KEY_BITS) - 1]
    return slots >> VALUE_BITS, (slots & (1 << VALUE_BITS) - 1).astype(np.int64)


def estimate_spans(
    bare: SpanTables, examples: Examples, base: SpanTables | None, corrections: Sequence[Marked]
) -> SpanTables:
    """`examples` were observed with `bare`, whose types start with those of any `base`.

    If they are those of `corrections`, each comes out as it was given.
    """
    size = bare.state_count
    moves = _count_moves(examples, size)
    rows = Rows.of(base or bare, size)
    if base is not None:
        known = base.state_count
        moves[:known, :known] += np.asarray(base.arrays["moves"]).reshape(known, known)
    if corrections:
        rows = _insisting(rows.with_keys(examples.keys), examples)
    else:
        rows = _fitted(rows.with_keys(_commonest(examples, size)), examples, 1)
        rows = _fitted(rows.most_telling(MAX_KEPT_CUES), examples, EPOCHS)
    counts = moves.clip(max=np.iinfo(np.uint32).max).astype(np.uint32)
    learnt = {"moves": flat(counts), "corrections": deflated_json(corrections), **_packed(rows)}
    return SpanTables(bare.arrays | learnt)


def _count_moves(examples: Examples, size: int) -> Array:
    """What lies before and after a sentence is outside."""
    states = np.insert(examples.states, [*np.flatnonzero(examples.opens), len(examples.opens)], 0)
    return np.bincount(states[:-1] * size + states[1:], minlength=size * size).reshape(size, size)


def _commonest(examples: Examples, size: int) -> Array:
    uses = np.bincount(examples.cues)
    is_common = (uses > 1) | (len(examples.states) < FEW_STEPS)
    kept: Array = examples.keys[is_common & largest(uses, MAX_FITTED_WEIGHTS // size)]
    return kept


def _fitted(rows: Rows, examples: Examples, epochs: int) -> Rows:
    """Each pass hides some cues, so that the others learn to do without a name that is unknown."""
    repeats = examples.repeats * (np.diff(examples.cue_starts) > 0)
    steps = np.arange(len(repeats)).repeat(repeats * max(FEW_STEPS // max(repeats.sum(), 1), 1))
    for epoch in range(epochs):
        random = np.random.RandomState(epoch)
        is_hidden = random.randint(100, size=len(examples.cues), dtype=np.uint8) < HIDDEN_PERCENT
        fitting = _Fitting(rows, examples, is_hidden)
        fitting.fit(random.permutation(steps))
        rows = fitting.rows
    return rows


def _insisting(rows: Rows, examples: Examples) -> Rows:
    """Only the steps in doubt are learnt. Cues with little evidence take most of the change."""
    fitting = _Fitting(rows, examples)
    steps = np.flatnonzero(np.diff(examples.cue_starts))
    each = np.arange(len(steps)), examples.states[steps]
    for _ in range(ROUNDS if len(steps) else 0):
        scores = np.add.reduceat(fitting.rows.weights[fitting.cues], examples.cue_starts[steps])
        own = scores[each]
        scores[each] = -np.inf
        doubtful = steps[own - scores.max(axis=1) < MARGIN]
        if not len(doubtful):
            break
        fitting.fit(doubtful)
    return fitting.rows.most_telling(int(np.count_nonzero(fitting.rows.evidence)))


class _Fitting:
    """A `Fitter` that starts from some rows. Its own `rows` show its progress.

    cues   the row of each of the examples' cues that has one
    """

    def __init__(self, start: Rows, examples: Examples, is_hidden: Array | bool = False) -> None:
        has_row = np.isin(examples.keys, start.keys, assume_unique=True)
        found = np.where(has_row, np.searchsorted(start.keys, examples.keys), -1)[examples.cues]
        is_missing = (found < 0) | is_hidden
        self.cues, missing = found[~is_missing], np.flatnonzero(is_missing)
        arrays = {
            "features": self.cues,
            "feature_starts": examples.cue_starts - np.searchsorted(missing, examples.cue_starts),
            "tags": examples.states + 1,  # a fitter's tag 0 is the boundary
            "shares": np.ones(len(examples.states)),
            "tag_starts": np.arange(len(examples.cue_starts)),
        }
        count, width = len(start.keys), start.weights.shape[1] + 1
        self.fitter = Fitter({name: flat(a) for name, a in arrays.items()}, count, width)
        weights = np.asarray(self.fitter.weights).reshape(count, width)[:, 1:]
        self.rows = Rows(start.keys, weights, np.asarray(self.fitter.accumulators))
        self.rows.weights[:], self.rows.evidence[:] = start.weights, start.evidence

    def fit(self, steps: Array) -> None:
        self.fitter.fit(steps.tolist(), 1)


def _packed(rows: Rows) -> Arrays:
    """There is one more row, since an empty slot of the index leads to row 0."""
    weights = np.rint(np.vstack([rows.weights, np.zeros(rows.weights.shape[1])]) * WEIGHT_SCALE)
    numbers = np.arange(len(rows.keys), dtype=np.uint64)
    evidence = np.ceil(np.log2(np.append(rows.evidence, 0) + 1) * EVIDENCE_SCALE)
    return {
        **build_index("cues", flat(rows.keys), flat(numbers), VALUE_BITS),
        "weights": flat(weights.clip(-127, 127).astype(np.int8)),
        "evidence": flat(evidence.clip(max=255).astype(np.uint8)),
    }
