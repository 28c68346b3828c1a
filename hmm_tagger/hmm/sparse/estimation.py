"""From counts of states to the tables of `Transitions`, by Witten-Bell smoothing.

Each distribution is its history's counts mixed with the distribution of a shorter history:

    (count + D · distinct · shorter) / (total + D · distinct)

The next tag backs off from two states, to a tag and a state, to one state, to two tags, to one.
The refinement of that tag backs off from the previous state, to its tag, to nothing.
"""

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.sparse.costs import (
    COST_BITS,
    LINK_BITS,
    MAX_COST,
    ROW_STEP,
    STATE_BITS,
    costs_of,
)
from hmm_tagger.hmm.sparse.counts import TransitionCounts
from hmm_tagger.hmm.trigram_counts import (
    ID_BITS,
    MAX_ID,
    Array,
    TrigramCounts,
    as_types,
    find,
    largest,
    pack,
    sum_by_key,
)

SHORT_HISTORY_WEIGHT = 6.0  # the D above
LONG_HISTORY_WEIGHT = 12.0
REFINEMENT_WEIGHT = 8.0
UNSEEN_COUNT = 0.5  # of each tag and state, at the lowest order
MAX_CELLS = 560_000  # in the rows of each kind of history; others use a shorter one's row
MAX_PAIRS = 170_000
SLACK = 1.25  # a table is pruned only this far past its budget, so that adapting can add to it


def estimate_transitions(counts: TransitionCounts, state_tags: Array, tag_count: int) -> Arrays:
    """Return the arrays of a `Transitions`. `state_tags[state]` is the state's tag."""
    counts = within_budget(counts, state_tags, tag_count)
    rows, fallback_rows = _short_rows(counts, state_tags, tag_count)
    histories = np.unique(counts.after_states.keys >> ID_BITS)
    shorter = rows[fallback_rows[histories & MAX_ID, state_tags[histories >> ID_BITS]]]
    long_rows = _mix(
        _histograms(counts.after_states, histories, tag_count), shorter, LONG_HISTORY_WEIGHT
    )
    refinements = _Refinements(counts, state_tags, tag_count)

    _, previous, states = counts.pairs.columns()
    positions, has_row = find(histories, counts.pairs.keys)
    pair_rows = np.where(
        has_row, len(rows) + positions, fallback_rows[states, state_tags[previous]]
    )
    pairs = (previous << STATE_BITS | states).astype(np.uint64)
    links = (pair_rows << COST_BITS | costs_of(refinements.after_state)).astype(np.uint64)
    # A back-off is added to a fallback's cost, and must not carry into its row.
    backoff_costs = costs_of(refinements.backoffs).clip(max=MAX_COST // 4)
    fallback_costs = costs_of(refinements.after_tag).clip(max=MAX_COST - MAX_COST // 4)
    row_costs = np.rint(costs_of(np.concatenate([rows, long_rows])) / ROW_STEP)
    return {
        "state_tags": flat(state_tags.astype(np.uint16)),
        "rows": flat(row_costs.clip(max=255).astype(np.uint8)),
        "fallbacks": flat((fallback_rows << COST_BITS | fallback_costs).astype(np.uint32)),
        "backoffs": flat(backoff_costs.astype(np.uint16)),
        **build_index("pairs", flat(pairs), flat(links), LINK_BITS),
    }


def within_budget(counts: TransitionCounts, state_tags: Array, tag_count: int) -> TransitionCounts:
    """Prune the long histories and the pairs that differ least from what they back off to."""
    histories, history_of = np.unique(counts.after_states.keys >> ID_BITS, return_inverse=True)
    if len(histories) > SLACK * MAX_CELLS // tag_count:
        rows, fallback_rows = _short_rows(counts, state_tags, tag_count)
        earlier, previous, tags = counts.after_states.columns()
        shorter = rows[fallback_rows[previous, state_tags[earlier]], tags]
        seen = counts.after_states.values
        totals, types = np.bincount(history_of, seen), np.bincount(history_of, as_types(seen))
        worth, left = _shares(totals, types, LONG_HISTORY_WEIGHT)
        gains = seen * np.log(seen * worth[history_of] / shorter + left[history_of])
        is_kept = largest(np.bincount(history_of, gains), MAX_CELLS // tag_count)
        counts = counts._replace(after_states=counts.after_states.where(is_kept[history_of]))
        histories = histories[is_kept]
    if len(counts.pairs) > SLACK * MAX_PAIRS:
        refinements = _Refinements(counts, state_tags, tag_count)
        gains = counts.pairs.values * abs(np.log(refinements.after_state / refinements.shorter))
        gains[find(histories, counts.pairs.keys)[1]] = gains.max()  # a row is found by its pair
        counts = counts._replace(pairs=counts.pairs.where(largest(gains, MAX_PAIRS)))
    return counts


def added(
    pruned: TransitionCounts, new: TransitionCounts, state_tags: Array, tag_count: int
) -> TransitionCounts:
    """Add `new` to `pruned`. A pruned pair comes back with the count that its back-off implies."""
    refinements = _Refinements(pruned, state_tags, tag_count)
    missing = new.pairs.where(~find(pruned.pairs.keys, new.pairs.keys)[1])
    _, previous, states = missing.columns()
    implied = (
        refinements.lost[previous, state_tags[states]]
        * refinements.after_tag[states, state_tags[previous]]
    )
    pairs = TrigramCounts.total([new.pairs, TrigramCounts.of(missing.keys, implied)])
    return TransitionCounts(
        *map(TrigramCounts.total, zip(pruned, new._replace(pairs=pairs), strict=True))
    )


def _short_rows(counts: TransitionCounts, state_tags: Array, tag_count: int) -> tuple[Array, Array]:
    """Return the rows of P(tag | short history), and the row of each [state, tag before it].

    There is a row for each state, and then one for each kept history of a tag and a state.
    """
    state_count = len(state_tags)
    earlier_tags, previous, tags = counts.after_mixed.columns()
    seen = counts.after_mixed.values
    by_state = _table(previous, tags, seen, state_count, tag_count)
    by_tag = _table(state_tags[previous], tags, seen, tag_count, tag_count)
    overall = by_tag.sum(axis=0) + UNSEEN_COUNT
    after_tag = _mix(by_tag, overall / overall.sum(), SHORT_HISTORY_WEIGHT)
    after_state = _mix(by_state, after_tag[state_tags], SHORT_HISTORY_WEIGHT)

    histories, totals = sum_by_key(counts.after_mixed.keys >> ID_BITS, seen)
    histories = histories[largest(totals, MAX_CELLS // tag_count)]
    tag_before, state = histories >> ID_BITS, histories & MAX_ID
    tag_triples = TrigramCounts.of(pack(earlier_tags, state_tags[previous], tags), seen)
    by_tags = _histograms(tag_triples, tag_before << ID_BITS | state_tags[state], tag_count)
    after_mixed = _mix(by_tags, after_tag[state_tags[state]], SHORT_HISTORY_WEIGHT)
    after_mixed = _mix(by_state[state], after_mixed, SHORT_HISTORY_WEIGHT)
    by_mixed = _histograms(counts.after_mixed, histories, tag_count)
    after_mixed = _mix(by_mixed, after_mixed, LONG_HISTORY_WEIGHT)
    fallback_rows = np.arange(state_count).repeat(tag_count).reshape(state_count, tag_count)
    fallback_rows[state, tag_before] = state_count + np.arange(len(histories))
    return np.concatenate([after_state, after_mixed]), fallback_rows


class _Refinements:
    """P(state | its tag, the previous state), and what it backs off to.

    after_state[pair]                for each of the counted pairs
    after_tag[state, previous tag]   P(state | its tag, the previous tag); `shorter` is by pair
    backoffs[previous, tag]          what `after_tag` is multiplied by for any other pair
    lost[previous, tag]              the same, to give the count of a pair that was pruned
    """

    def __init__(self, counts: TransitionCounts, state_tags: Array, tag_count: int) -> None:
        def table(rows: Array, columns: Array, values: Array) -> Array:
            return _table(rows, columns, values, len(state_tags), tag_count)

        def by_tag(by_state: Array) -> Array:
            """Give each state the sum over all the states of its tag."""
            sums = np.zeros((tag_count, *by_state.shape[1:]))
            np.add.at(sums, state_tags, by_state)
            return sums[state_tags]

        _, previous_tags, states = counts.arrivals.columns()
        seen = table(states, previous_tags, counts.arrivals.values)
        overall = seen.sum(axis=1, keepdims=True) + UNSEEN_COUNT
        # By Bayes' rule from P(previous tag | state), so each state is smoothed by its own counts.
        before_tag = by_tag(seen) + UNSEEN_COUNT
        before_tag /= before_tag.sum(axis=1, keepdims=True)
        self.after_tag = _mix(seen, before_tag, LONG_HISTORY_WEIGHT) * overall
        self.after_tag /= by_tag(self.after_tag)

        totals = table(*counts.after_mixed.columns()[1:], counts.after_mixed.values)
        _, previous, states = counts.pairs.columns()
        tags, seen = state_tags[states], counts.pairs.values
        kept = table(previous, tags, seen)
        totals = np.maximum(totals, kept)
        worth, left = _shares(totals, table(previous, tags, as_types(seen)), REFINEMENT_WEIGHT)
        self.shorter = self.after_tag[states, state_tags[previous]]
        self.after_state = seen * worth[previous, tags] + left[previous, tags] * self.shorter
        self.lost = (totals - kept) / (1 - table(previous, tags, self.shorter)).clip(min=1e-3)
        self.backoffs = left + self.lost * worth


def _table(rows: Array, columns: Array, values: Array, height: int, width: int) -> Array:
    return np.bincount(rows * width + columns, values, height * width).reshape(height, width) + 0.0


def _histograms(counts: TrigramCounts, wanted: Array, tag_count: int) -> Array:
    """Return the counts of the next tag after each wanted history, as [wanted, tag]."""
    distinct, inverse = np.unique(wanted, return_inverse=True)
    positions, found = find(distinct, counts.keys >> ID_BITS)
    tags = counts.keys[found] & MAX_ID
    return _table(positions[found], tags, counts.values[found], len(distinct), tag_count)[inverse]


def _mix(counts: Array, shorter: Array, weight: float) -> Array:
    """Smooth each row of counts with the same row of `shorter`."""
    worth, left = _shares(counts.sum(axis=1), as_types(counts).sum(axis=1), weight)
    return counts * worth[:, None] + left[:, None] * shorter


def _shares(totals: Array, types: Array, weight: float) -> tuple[Array, Array]:
    """Return the probability that one count is worth, and that left for the shorter history."""
    reserved = weight * np.maximum(types, 1)
    worth = 1 / (totals + reserved)
    return worth, reserved * worth
