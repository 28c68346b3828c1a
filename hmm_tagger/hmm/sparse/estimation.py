"""From counts of state triples to the tables of `Transitions`, by Witten-Bell smoothing.

Each distribution is its history's counts mixed with the distribution of a shorter history:

    (count + D · distinct · shorter) / (total + D · distinct)

The next tag backs off from two states, to a tag and a state, to one state, to two tags, to one.
The refinement of that tag backs off from the previous state, to its tag, to nothing.
"""

import numpy as np

from hmm_tagger.buffers import Arrays, flat
from hmm_tagger.hmm.sparse.costs import (
    COST_BITS,
    LINK_BITS,
    MAX_COST,
    ROW_STEP,
    STATE_BITS,
    costs_of,
)
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, as_types, find, sum_by_key
from hmm_tagger.index import build_index

SHORT_HISTORY_WEIGHT = 6.0  # the D above
LONG_HISTORY_WEIGHT = 12.0
REFINEMENT_WEIGHT = 8.0
UNSEEN_COUNT = 0.5  # of each tag and state, at the lowest order
MAX_CELLS = 800_000  # in the rows of each kind of history; rarer ones use a shorter one's row


def estimate_transitions(triples: TrigramCounts, state_tags: Array, tag_count: int) -> Arrays:
    """The arrays of a `Transitions`. `state_tags[state]` is the tag that the state refines."""
    state_count = len(state_tags)
    _, previous, states = triples.columns()
    pairs, pair_counts = sum_by_key(previous * state_count + states, triples.values)
    rows, fallback_rows, long_histories = _tag_rows(triples, state_tags, tag_count)
    pair_odds, fallback_odds, backoffs = _refinements(pairs, pair_counts, state_tags, tag_count)

    previous, states = np.divmod(pairs, state_count)
    positions, has_row = find(long_histories, pairs)
    first_long_row = len(rows) - len(long_histories)
    pair_rows = np.where(
        has_row, first_long_row + positions, fallback_rows[states, state_tags[previous]]
    )
    links = (pair_rows << COST_BITS | costs_of(pair_odds)).astype(np.uint64)
    # A back-off is added to a fallback's cost, and must not carry into its row.
    backoff_costs = costs_of(backoffs).clip(max=MAX_COST // 4)
    fallback_costs = costs_of(fallback_odds).clip(max=MAX_COST - MAX_COST // 4)
    return {
        "state_tags": flat(state_tags.astype(np.uint16)),
        "rows": flat(np.rint(costs_of(rows) / ROW_STEP).clip(max=255).astype(np.uint8)),
        "fallbacks": flat((fallback_rows << COST_BITS | fallback_costs).astype(np.uint32)),
        "backoffs": flat(backoff_costs.astype(np.uint16)),
        **build_index(
            "pairs",
            flat((previous << STATE_BITS | states).astype(np.uint64)),
            flat(links),
            LINK_BITS,
        ),
    }


def _tag_rows(
    triples: TrigramCounts, state_tags: Array, tag_count: int
) -> tuple[Array, Array, Array]:
    """P(tag | history) with a row for each state, then each kept history of a tag and a state,
    then each of two states. Also the row of each [state, tag before it], and the last kind's keys.
    """
    state_count = len(state_tags)
    earlier, previous, states = triples.columns()
    counts = triples.values.astype(np.float64)
    earlier_tags, previous_tags, tags = (state_tags[s] for s in (earlier, previous, states))

    def histograms(histories: Array, wanted: Array) -> Array:
        """The counts of the next tag after each wanted history: [wanted, tag]."""
        distinct, inverse = np.unique(wanted, return_inverse=True)
        positions, found = find(distinct, histories)
        cells = positions[found] * tag_count + tags[found]
        sums = np.bincount(cells, counts[found], len(distinct) * tag_count)
        return sums.reshape(-1, tag_count)[inverse]

    def commonest(histories: Array) -> Array:
        distinct, totals = sum_by_key(histories, counts)
        order = np.argsort(-totals, kind="stable")[: MAX_CELLS // tag_count]
        return np.sort(distinct[order])

    overall = np.bincount(tags, counts, tag_count) + UNSEEN_COUNT
    by_tag = histograms(previous_tags, np.arange(tag_count))
    by_state = histograms(previous, np.arange(state_count))
    after_tag = _mix(by_tag, overall / overall.sum(), SHORT_HISTORY_WEIGHT)
    after_state = _mix(by_state, after_tag[state_tags], SHORT_HISTORY_WEIGHT)

    mixed_histories = previous * tag_count + earlier_tags
    mixed = commonest(mixed_histories)
    state, tag_before = np.divmod(mixed, tag_count)
    tag_pairs = state_tags[state] * tag_count + tag_before
    by_tags = histograms(previous_tags * tag_count + earlier_tags, tag_pairs)
    after_mixed = _mix(by_tags, after_tag[state_tags[state]], SHORT_HISTORY_WEIGHT)
    after_mixed = _mix(by_state[state], after_mixed, SHORT_HISTORY_WEIGHT)
    after_mixed = _mix(histograms(mixed_histories, mixed), after_mixed, LONG_HISTORY_WEIGHT)
    rows = np.concatenate([after_state, after_mixed])
    fallback_rows = np.arange(state_count).repeat(tag_count).reshape(state_count, tag_count)
    fallback_rows[state, tag_before] = state_count + np.arange(len(mixed))

    long_histories = earlier * state_count + previous
    long = commonest(long_histories)
    state_before, state = np.divmod(long, state_count)
    shorter = rows[fallback_rows[state, state_tags[state_before]]]
    after_states = _mix(histograms(long_histories, long), shorter, LONG_HISTORY_WEIGHT)
    return np.concatenate([rows, after_states]), fallback_rows, long


def _refinements(
    pairs: Array, counts: Array, state_tags: Array, tag_count: int
) -> tuple[Array, Array, Array]:
    """P(state | its tag, previous state) for each seen pair; P(state | its tag, previous tag) as
    [state, previous tag]; and the share that the first leaves to the second, as [previous, tag].
    """
    state_count = len(state_tags)
    previous, states = np.divmod(pairs, state_count)

    def table(rows: Array, columns: Array, values: Array) -> Array:
        sums = np.bincount(rows * tag_count + columns, values, state_count * tag_count)
        return sums.reshape(state_count, tag_count)

    def by_tag(by_state: Array) -> Array:
        """For each state, the sum over all the states of its tag."""
        sums = np.zeros((tag_count, *by_state.shape[1:]))
        np.add.at(sums, state_tags, by_state)
        return sums[state_tags]

    overall = np.bincount(states, counts, state_count) + UNSEEN_COUNT
    seen = table(states, state_tags[previous], counts)
    # By Bayes' rule from P(previous tag | state), so that each state is smoothed by its own counts.
    before_tag = by_tag(seen) + UNSEEN_COUNT
    before_tag /= before_tag.sum(axis=1, keepdims=True)
    after_tag = _mix(seen, before_tag, LONG_HISTORY_WEIGHT) * overall[:, None]
    after_tag /= by_tag(after_tag)

    tags = state_tags[states]
    totals, types = table(previous, tags, counts), table(previous, tags, as_types(counts))
    unit, left = _shares(totals, types, REFINEMENT_WEIGHT)
    shorter = after_tag[states, state_tags[previous]]
    return counts * unit[previous, tags] + left[previous, tags] * shorter, after_tag, left


def _mix(counts: Array, shorter: Array, weight: float) -> Array:
    """Smooth each row of counts with the same row of `shorter`."""
    unit, left = _shares(counts.sum(axis=1), as_types(counts).sum(axis=1), weight)
    mixed: Array = counts * unit[:, None] + left[:, None] * shorter
    return mixed


def _shares(totals: Array, types: Array, weight: float) -> tuple[Array, Array]:
    """The probability that one count is worth, and what is left for the shorter history."""
    reserved = weight * np.maximum(types, 1)
    unit = 1 / (totals + reserved)
    return unit, reserved * unit
