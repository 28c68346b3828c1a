"""Keeps a tagger's counts to a budget, however large its corpus."""

from itertools import product

import numpy as np

from hmm_tagger.hmm.sparse.estimation import within_budget
from hmm_tagger.hmm.trigram_counts import MAX_ID, Array, TrigramCounts, largest
from hmm_tagger.tagging.counts import STAND_INS, TagCounts, numbered
from hmm_tagger.tagging.states import States
from hmm_tagger.tagging.vocabulary import Vocabulary

MAX_KEPT_TRIPLES = 3_000_000  # of tagged words, in a model
MAX_PENDING_TRIPLES = 24_000_000  # and while a corpus is being counted
MAX_WORDS = 100_000  # and one more for each of those that is capitalised
WORD_SLACK = 1.5  # words are dropped only this far past their budget, so that adapting can add some
SAMPLED_ONE_IN = 8  # rare words are the most like unknown ones, so some stay to teach spelling


def is_too_large_to_keep(counts: TagCounts) -> bool:
    return len(counts) > (0 if len(counts.totals) else MAX_KEPT_TRIPLES)


def is_too_large_to_hold(counts: TagCounts) -> bool:
    return len(counts) > MAX_PENDING_TRIPLES or len(counts.tagged_words) > MAX_ID // 2


def summarised(counts: TagCounts) -> TagCounts:
    """Keep only what the estimator uses. The rarest words' counts go to the stand-ins."""
    vocab = Vocabulary(counts)
    states = States(vocab)
    transitions = within_budget(states.transition_counts(), states.tags, vocab.tag_count)

    commonest = np.zeros(len(states.tags), np.int64)  # of each state's uses
    by_count = np.argsort(vocab.use_counts, kind="stable")
    commonest[states.of_uses[by_count]] = by_count
    refined_uses = commonest[2 * vocab.tag_count :]
    is_kept = _kept_words(vocab)
    is_kept[vocab.use_words[refined_uses]] = True
    stand_ins = map(STAND_INS.__getitem__, vocab.capitalised[1:].tolist())
    choices = zip(vocab.words, stand_ins, is_kept[1:].tolist(), strict=True)
    spellings = [word if kept else stand_in for word, stand_in, kept in choices]
    uses = zip(vocab.use_words[1:].tolist(), vocab.use_tags[1:].tolist(), strict=True)
    named = [(spellings[word - 1], vocab.tags[tag - 1]) for word, tag in uses]
    tagged_words, ids = numbered([*named, *product(STAND_INS, vocab.tags)])
    use_ids, class_ids = np.split(ids, [len(vocab.use_words)])
    class_ids = np.insert(class_ids, [0, len(vocab.tags)], 0)
    state_ids = np.concatenate([class_ids, use_ids[refined_uses]])

    def table(by_use: Array) -> TrigramCounts:
        return TrigramCounts.of(use_ids[by_use > 0], by_use[by_use > 0])

    return TagCounts(
        tagged_words,
        listed=table(vocab.listed * 1.0),
        corrections=counts.corrections,
        totals=table(vocab.seen),
        openings=table(vocab.openings),
        name_starts=table(vocab.name_starts),
        **transitions.renumbered(state_ids)._asdict(),
    ).trimmed()


def _kept_words(vocab: Vocabulary) -> Array:
    """Choose the words to keep. Names widen the budget, since spelling hardly tells them."""
    lottery = np.append(np.uint64(0), vocab.keys * vocab.keys) / 2.0**64  # the same each time
    merits = vocab.word_counts * np.where(lottery < 1 / SAMPLED_ONE_IN, SAMPLED_ONE_IN, 1) + lottery
    budget = MAX_WORDS + int(vocab.capitalised[largest(merits, MAX_WORDS)].sum())
    if len(vocab.words) <= WORD_SLACK * budget:
        return np.ones(len(vocab.words) + 1, bool)
    is_users = vocab.is_listed | (vocab.by_word(vocab.corrected) > 0)
    return largest(merits, budget) | is_users | vocab.is_stand_in
