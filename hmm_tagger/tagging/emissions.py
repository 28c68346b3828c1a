"""Each known word's shortlist: its plausible states, with P(word | state).

Emissions come from P(tag | word) by Bayes' rule, so a known word can take a tag that it was never
seen with.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index, extend_all
from hmm_tagger.hmm.sparse.costs import COST_BITS, costs_of
from hmm_tagger.hmm.trigram_counts import Array, TrigramCounts, as_types, find
from hmm_tagger.tagging.cues import Form
from hmm_tagger.tagging.layout import (
    COUNT_BITS,
    MAX_TAGS_PER_WORD,
    MIN_SHARE,
    OPENING_MARK,
    SHORTLIST_BITS,
    SURPRISE_BITS,
    SURPRISE_SCALE,
)
from hmm_tagger.tagging.signs import Signs
from hmm_tagger.tagging.spans import marks_spans
from hmm_tagger.tagging.spelling import Guesser
from hmm_tagger.tagging.states import States
from hmm_tagger.tagging.vocabulary import Vocabulary

SPELLING_WEIGHT = 1.0  # what a known word's spelling is worth, in occurrences
SPAN_SPELLING_WEIGHT = 5.0  # more, since a few sightings say little of a word's span label
CORRECTION_WEIGHT = 0.6  # of each time that a word was corrected, against all else known of it
UNSEEN_MASS = 0.3  # of a capitalised word that was seen only at the start of sentences


class _Candidates(NamedTuple):
    """Candidates sorted by `owners`, their words. A mass is an expected count in the state."""

    owners: Array
    states: Array
    masses: Array

    def at(self, indices: Array) -> "_Candidates":
        return _Candidates(*(column[indices] for column in self))

    def shortlists(self, offset: int) -> Array:
        """Return each owner's shortlist, if these candidates are stored from `offset` on."""
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        sizes = np.diff(starts, append=len(self.owners))
        return ((starts + offset) << COUNT_BITS | sizes - 1).astype(np.uint64)

    def packed(self, totals: Array) -> Array:
        """Pack each state above its cost. If a correction lifts a word over 1, scale it down."""
        emissions = self.masses / totals[self.states]
        highest = np.ones(self.owners.max(initial=0) + 1)
        np.maximum.at(highest, self.owners, emissions)
        return self.states << COST_BITS | costs_of(emissions / highest[self.owners])


def estimate_emissions(vocab: Vocabulary, states: States, spelling: Arrays) -> Arrays:
    """Return the tables that lead from a word to its candidates and their emission costs."""
    known = _candidates(vocab, states, spelling, np.arange(1, len(vocab.words) + 1), False)
    state_count, class_count = len(states.tags), 2 * vocab.tag_count

    # By Good and Turing, unknown words are as frequent as words seen once, and tagged like them.
    once = as_types(vocab.word_counts) * (vocab.word_counts < 1.5)
    shares = known.masses / np.bincount(known.owners, known.masses)[known.owners]
    unknown: Array = np.bincount(known.states, once[known.owners] * shares, state_count)
    dropped = vocab.seen * vocab.is_stand_in[vocab.use_words]
    unknown += np.bincount(states.of_uses, dropped, state_count)
    unknown[:class_count] += 1 / class_count
    totals = np.bincount(known.states, known.masses, state_count) + unknown
    totals = totals.clip(min=min(0.1, known.masses.max()))
    if vocab.corrected.any():
        # Transitions hold how common each state is, so a correction must leave the totals alone.
        totals = np.maximum(totals, np.bincount(states.of_uses, vocab.seen, state_count))
        words = np.flatnonzero(vocab.by_word(vocab.corrected))
        others = known.at(~np.isin(known.owners, words))
        corrected = _candidates(vocab, states, spelling, words, True)
        known = _Candidates(*map(np.concatenate, zip(others, corrected, strict=True)))
        known = known.at(np.argsort(known.owners, kind="stable"))

    shortlists = known.shortlists(0)
    opening_keys = vocab.lower_keys[vocab.lowered]
    extend_all(flat(opening_keys), flat(np.full_like(vocab.lowered, OPENING_MARK)))
    keys = np.concatenate([vocab.keys, opening_keys])
    values = np.concatenate([shortlists, shortlists[vocab.lowered - 1]])
    merged, caseless = _caseless(vocab, states, known)
    packed = np.concatenate([known.packed(totals), merged.packed(totals)])
    return {
        **build_index("words", flat(keys), flat(values), SHORTLIST_BITS),
        **caseless,
        "candidates": flat(np.pad(packed, (0, 1 << COUNT_BITS)).astype(np.uint32)),
        "log_unknown_odds": flat(np.log(unknown.sum() / totals).astype(np.float32)),
    }


def plausible_tags(
    vocab: Vocabulary, spelling: Arrays, words: Iterable[int], *, corrected: bool = True
) -> Iterator[list[tuple[int, float]]]:
    """Yield each word's tags with P(tag | word), mixed from its counts and its spelling."""
    form = Form()
    guesser = Guesser(spelling, form, vocab.tag_count)
    firsts, tags = vocab.first_uses.tolist(), vocab.use_tags.tolist()
    spelling_weight = SPAN_SPELLING_WEIGHT if marks_spans(vocab.tags) else SPELLING_WEIGHT
    signs = Signs(vocab)
    guessable = signs.guessable_tags()
    counts = vocab.use_counts * ~signs.are_slips() / spelling_weight
    if corrected:
        evidence = vocab.by_word(counts)[vocab.use_words] + 1  # the 1 is the spelling's
        counts = counts + CORRECTION_WEIGHT * vocab.corrected * evidence
    weights, opens, is_listed = (x.tolist() for x in (counts, vocab.mostly_opens, vocab.is_listed))
    for word in words:
        vocab.read(form, word)
        guesser.guess(opens[word], word)
        if is_listed[word]:
            guesser.allow_only(tags[firsts[word] : firsts[word + 1]])
        elif is_allowed := guessable[word]:
            guesser.keep_only(is_allowed)
        for use in range(firsts[word], firsts[word + 1]):
            guesser.observe(tags[use], weights[use])
        guesser.choose()
        yield guesser.chosen()


def _candidates(
    vocab: Vocabulary, states: States, spelling: Arrays, words: Array, corrected: bool
) -> _Candidates:
    """Return the candidates of some words, which share out each word's count."""
    chosen = list(plausible_tags(vocab, spelling, words.tolist(), corrected=corrected))
    owners = words.repeat([len(pairs) for pairs in chosen])
    tags = np.array([tag for pairs in chosen for tag, _ in pairs])
    shares = np.array([share for pairs in chosen for _, share in pairs])
    counts = np.where((vocab.word_counts > 0) & ~vocab.is_stand_in, vocab.word_counts, UNSEEN_MASS)
    return _Candidates(owners, states.of(owners, tags), counts[owners] * shares)


def _caseless(vocab: Vocabulary, states: States, known: _Candidates) -> tuple[_Candidates, Arrays]:
    """Return merged candidates for words with several casings, and the index `caseless`.

    Each tag takes the state of the casing that has it most, with the mass of all casings.
    """
    groups = states.forms // 2
    is_lower = np.append(True, vocab.keys == vocab.lower_keys[1:])
    sizes = np.bincount(groups)
    shared = np.flatnonzero(sizes[groups[known.owners]] > 1)
    shared = shared[np.argsort(-known.masses[shared], kind="stable")]
    owners, found, masses = groups[known.owners[shared]], known.states[shared], known.masses[shared]
    cells = owners * vocab.tag_count + states.tags[found]
    _, firsts, cell_of = np.unique(cells, return_index=True, return_inverse=True)
    masses = np.bincount(cell_of, masses)
    # A correction counts against all casings together, or the commonest would drown it.
    corrected = TrigramCounts.of(
        groups[vocab.use_words] * vocab.tag_count + vocab.use_tags, vocab.corrected
    )
    indices, is_used = find(corrected.keys, cells[firsts])
    lifts = CORRECTION_WEIGHT * corrected.values[indices] * is_used
    masses = masses + lifts * np.bincount(owners[firsts], masses)[owners[firsts]]
    order = np.lexsort((-masses, owners[firsts]))
    merged = _Candidates(owners[firsts], found[firsts], masses).at(order)
    best = np.searchsorted(merged.owners, merged.owners)
    is_kept = np.arange(len(best)) - best < MAX_TAGS_PER_WORD
    is_kept &= merged.masses >= MIN_SHARE * merged.masses[best]
    merged = merged.at(is_kept)

    shortlists = np.zeros(len(sizes), np.uint64)
    shortlists[groups[1:]] = known.shortlists(0)
    shortlists[np.unique(merged.owners)] = merged.shortlists(len(known.owners))
    inner = vocab.by_word(vocab.seen - vocab.openings).clip(min=0)
    capitals = np.bincount(groups, inner * vocab.capitalised)
    surprises = -SURPRISE_SCALE * np.log((capitals + 0.5) / (np.bincount(groups, inner) + 1))
    values = shortlists << np.uint64(SURPRISE_BITS)
    values |= np.rint(surprises).clip(0, (1 << SURPRISE_BITS) - 1).astype(np.uint64)
    # A word that is only ever in lower case is found among the others.
    has_capitals = np.bincount(groups, ~is_lower) > 0
    keys, values = states.lower_keys[has_capitals], values[has_capitals]
    return merged, build_index("caseless", flat(keys), flat(values), SHORTLIST_BITS + SURPRISE_BITS)
