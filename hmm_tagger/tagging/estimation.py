"""The one estimator: from a tagger's counts, whole or expected, to λ.

A state is a tag with a refinement: whether the word is capitalised and, where it is frequent, the
word itself. Emissions come from P(tag | word) by Bayes' rule, so a known word
can take a tag that it was never seen with.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from hmm_tagger.buffers import Arrays, flat
from hmm_tagger.hmm.sparse.costs import COST_BITS, STATE_BITS, costs_of
from hmm_tagger.hmm.sparse.estimation import estimate_transitions
from hmm_tagger.hmm.trigram_counts import Array, as_types, find
from hmm_tagger.index import build_index, extend_all
from hmm_tagger.tagging.calibration import estimate_temperature
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.features import Form
from hmm_tagger.tagging.layout import COUNT_BITS, NAME_TAG, OPENING_MARK, SHORTLIST_BITS
from hmm_tagger.tagging.lexicon import Lexicon
from hmm_tagger.tagging.spelling import Guesser
from hmm_tagger.tagging.spelling_estimation import estimate_spelling
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.text.traits import SCRIPTS
from hmm_tagger.text.word_rules import habits_of

MIN_REFINED_COUNT = 5
MAX_REFINED_CELLS = 200_000  # refined states × tags
MIN_ROW_LENGTH = 4  # so that states can be numbered in STATE_BITS
SPELLING_WEIGHT = 1.0  # what a known word's spelling is worth, in occurrences
UNSEEN_MASS = 0.3  # of a capitalised word that was seen only at the start of sentences
MIN_SURNAME_SHARE = 0.01  # of a word's occurrences
MIN_SCRIPT_SHARE = 0.005  # of the training words, for spelling to say anything about a script
FOREIGN_TAGS = ("FW", "nx", "X", "fw", "x")  # the first that a tagset has is for other scripts


def estimate_tagger(counts: TagCounts) -> TagTables:
    lexicon = Lexicon(counts)
    states = _States(lexicon)
    spelling = estimate_spelling(lexicon)
    triples = lexicon.triples.renumbered(states.of(lexicon.entry_words, lexicon.entry_tags))
    script_counts = np.bincount(lexicon.scripts, lexicon.word_counts)
    scripts = np.flatnonzero(script_counts >= MIN_SCRIPT_SHARE * script_counts.sum())
    description: dict[str, Any] = {
        "tags": lexicon.tags,
        "foreign_tag": next((tag for tag in FOREIGN_TAGS if tag in lexicon.tags), None),
        "scripts": [SCRIPTS[script] for script in scripts if script],
        "habits": habits_of(
            dict(zip(lexicon.words, lexicon.word_counts[1:].tolist(), strict=True))
        ),
    }
    if len(counts.observed):  # raw text alone gives no right answers to be confident of
        description["temperature"] = estimate_temperature(lexicon)
    arrays = {
        **estimate_transitions(triples, states.tags, lexicon.tag_count),
        **states.index(),
        **spelling,
        **_surnames(lexicon),
        **_emissions(lexicon, states, spelling),
        **counts.arrays(),
    }
    return TagTables(description, arrays)


class _States:
    """State `capitalised * tag_count + tag` is a class of words. The refined states follow."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        tag_count = lexicon.tag_count
        self.lower_keys, lowers = np.unique(lexicon.lower_keys, return_inverse=True)
        self.forms = 2 * lowers + lexicon.capitalised
        seen = np.bincount(self.forms, lexicon.observed_counts)
        pairs = self.forms[lexicon.entry_words] * tag_count + lexicon.entry_tags
        pairs = np.unique(pairs[lexicon.entry_counts > 0])
        pair_seen = seen[pairs // tag_count]
        ranked = np.append(np.sort(pair_seen)[::-1], 0)
        first_left_out = ranked[
            min(MAX_REFINED_CELLS // max(tag_count, MIN_ROW_LENGTH), len(pairs))
        ]
        self.refined = pairs[(pair_seen >= MIN_REFINED_COUNT) & (pair_seen > first_left_out)]
        self.tags = np.concatenate([np.arange(2 * tag_count), self.refined]) % tag_count

    def of(self, words: Array, tags: Array) -> Array:
        """The state of each word with its tag."""
        tag_count = self.lexicon.tag_count
        positions, found = find(self.refined, self.forms[words] * tag_count + tags)
        classes = self.lexicon.capitalised[words] * tag_count + tags
        return np.where(found, 2 * tag_count + positions, classes)

    def index(self) -> Arrays:
        """The table in which the decoder finds the refined state of an unknown casing."""
        lowers, classes = np.divmod(self.refined, 2 * self.lexicon.tag_count)
        keys = self.lower_keys[lowers]
        extend_all(flat(keys), flat(classes))
        states = np.arange(2 * self.lexicon.tag_count, len(self.tags), dtype=np.uint64)
        return build_index("refined", flat(keys), flat(states), STATE_BITS)


def _surnames(lexicon: Lexicon) -> Arrays:
    """The words that often start a name of two words."""
    is_name = np.array([False, *(tag == NAME_TAG for tag in lexicon.tags)])[lexicon.entry_tags]
    first, second, third = lexicon.triples.columns()
    starts_name = ~is_name[first] & is_name[second] & is_name[third]
    counts = np.bincount(
        lexicon.entry_words[second], lexicon.triples.values * starts_name, len(lexicon.word_counts)
    )
    words = np.flatnonzero(counts > MIN_SURNAME_SHARE * lexicon.word_counts)
    return build_index(
        "surnames", flat(lexicon.keys[words - 1]), flat(np.zeros(len(words), np.uint64)), 1
    )


def _emissions(lexicon: Lexicon, states: _States, spelling: Arrays) -> Arrays:
    """Each word's candidates with P(word | state), and P(an unknown word | state)."""
    words, tags, shares = _plausible_tags(lexicon, spelling)
    candidates = states.of(words, tags)
    masses = np.where(lexicon.word_counts > 0, lexicon.word_counts, UNSEEN_MASS)[words] * shares
    state_count, class_count = len(states.tags), 2 * lexicon.tag_count

    # By Good and Turing, unknown words are as frequent as words seen once, and tagged like them.
    once = as_types(lexicon.word_counts) * (lexicon.word_counts < 1.5)
    unknown: Array = np.bincount(candidates, once[words] * shares, state_count)
    unknown[:class_count] += 1 / class_count
    totals = np.bincount(candidates, masses, state_count) + unknown
    totals = totals.clip(min=min(0.1, masses.max()))

    starts = np.searchsorted(words, np.arange(1, len(lexicon.words) + 2))
    shortlists = starts[:-1] << COUNT_BITS | np.diff(starts) - 1
    packed = candidates << COST_BITS | costs_of(masses / totals[candidates])
    all_unknown = unknown.sum()
    opening_keys = lexicon.lower_keys[lexicon.lowered]
    extend_all(flat(opening_keys), flat(np.full_like(lexicon.lowered, OPENING_MARK)))
    keys = np.concatenate([lexicon.keys, opening_keys])
    shortlists = np.concatenate([shortlists, shortlists[lexicon.lowered - 1]]).astype(np.uint64)
    return {
        **build_index("words", flat(keys), flat(shortlists), SHORTLIST_BITS),
        "candidates": flat(np.pad(packed, (0, 1 << COUNT_BITS)).astype(np.uint32)),
        "log_unknown_odds": flat(np.log(all_unknown / totals).astype(np.float32)),
    }


def _plausible_tags(lexicon: Lexicon, spelling: Arrays) -> tuple[Array, Array, Array]:
    """Columns of word, tag and P(tag | word)."""
    chosen = list(plausible_tags(lexicon, spelling, range(1, len(lexicon.words) + 1)))
    words = np.arange(1, len(chosen) + 1).repeat([len(pairs) for pairs in chosen])
    chosen_tags = np.array([tag for pairs in chosen for tag, _ in pairs])
    return words, chosen_tags, np.array([share for pairs in chosen for _, share in pairs])


def plausible_tags(
    lexicon: Lexicon, spelling: Arrays, words: Iterable[int]
) -> Iterator[list[tuple[int, float]]]:
    """Each word's tags with P(tag | word), mixed from its counts and its spelling."""
    form = Form()
    guesser = Guesser(spelling, form, lexicon.tag_count)
    firsts, tags = lexicon.first_entries.tolist(), lexicon.entry_tags.tolist()
    weights = (lexicon.entry_counts / SPELLING_WEIGHT).tolist()
    opens, is_listed = lexicon.mostly_opens.tolist(), lexicon.is_listed.tolist()
    for word in words:
        lexicon.read(form, word)
        guesser.guess(opens[word], word)
        if is_listed[word]:
            guesser.allow_only(tags[firsts[word] : firsts[word + 1]])
        for entry in range(firsts[word], firsts[word + 1]):
            guesser.observe(tags[entry], weights[entry])
        guesser.choose()
        yield guesser.chosen()
