"""Fits the spelling model on rare words, which are the most like unknown ones."""

import numpy as np

from hmm_tagger.base.buffers import Arrays, flat
from hmm_tagger.base.index import build_index
from hmm_tagger.hmm.trigram_counts import Array, largest
from hmm_tagger.tagging.cues import Describer, Form
from hmm_tagger.tagging.layout import CUE_BITS, TAG_BITS, WEIGHT_SCALE, WORD_BITS
from hmm_tagger.tagging.spelling import Fitter
from hmm_tagger.tagging.vocabulary import Vocabulary

EPOCHS = 5
MAX_RARE_COUNT = 100
MAX_RELATIVES = 40_000  # the commonest words
MIN_USES = 3
MAX_WEIGHTS = 3_000_000
MIN_SECOND_TAG_SHARE = 0.1


def estimate_spelling(vocab: Vocabulary) -> Arrays:
    """Fit the spelling model, and return the arrays of a `Guesser`."""
    arrays = {**_relatives(vocab), "profiles": flat(_profiles(vocab))}
    seen = vocab.observed_counts
    is_rare = ((seen > 0) | vocab.is_listed) & (seen <= MAX_RARE_COUNT)
    if not is_rare.any():
        is_rare = vocab.word_counts > 0
    fingerprints, owners = _describe(vocab, arrays, np.flatnonzero(is_rare))

    distinct, cues, uses = np.unique(fingerprints, return_inverse=True, return_counts=True)
    kept = np.argsort(-uses, kind="stable")[: MAX_WEIGHTS // vocab.tag_count]
    kept = kept[uses[kept] >= min(MIN_USES, uses.max())]
    rows = np.full(len(distinct), -1)
    rows[kept] = np.arange(len(kept))
    cues = rows[cues]
    cue_starts = np.searchsorted(owners[cues >= 0], np.arange(len(seen) + 1))
    shares = vocab.use_counts / vocab.word_counts[vocab.use_words].clip(1e-30)
    tags = vocab.use_tags, vocab.first_uses
    fitter = Fitter((cues[cues >= 0], cue_starts), tags, shares, len(kept), vocab.tag_count)
    # Ordering by fingerprint shuffles the words, the same way every time.
    shuffled = np.argsort(vocab.keys * vocab.keys) + 1
    fitter.fit(shuffled[is_rare[shuffled]].tolist(), EPOCHS)
    weights = np.asarray(fitter.weights) * WEIGHT_SCALE
    values = flat(np.arange(len(kept), dtype=np.uint64))
    return {
        **arrays,
        **build_index("features", flat(distinct[kept]), values, CUE_BITS),
        "weights": flat(np.rint(weights).clip(-127, 127).astype(np.int8)),
    }


def _describe(vocab: Vocabulary, arrays: Arrays, words: Array) -> tuple[Array, Array]:
    """Return the cues of all `words` end to end, and the word that each belongs to."""
    form = Form()
    describer = Describer(arrays, form)
    fingerprints, sizes = bytearray(), []
    for word, opens in zip(words.tolist(), vocab.mostly_opens[words].tolist(), strict=True):
        vocab.read(form, word)
        describer.clear()
        describer.describe(opens, word)
        describer.finish()
        fingerprints += describer.cue_buffer[: describer.count]
        sizes.append(describer.count)
    return np.frombuffer(fingerprints, np.uint64), words.repeat(sizes)


def _relatives(vocab: Vocabulary) -> Arrays:
    """Return the index that gives the two commonest words filed under each key."""
    keys = vocab.relative_keys.reshape(-1)
    words = np.arange(len(vocab.relative_keys)).repeat(vocab.relative_keys.shape[1])
    is_filed = (keys != 0) & largest(vocab.word_counts, MAX_RELATIVES)[words]
    keys, words = keys[is_filed], words[is_filed]
    distinct, first, second = _top_two(keys, vocab.word_counts[words])
    values = np.where(second < 0, 0, words[second]) << WORD_BITS | words[first]
    return build_index("relatives", flat(distinct), flat(values.astype(np.uint64)), 2 * WORD_BITS)


def _profiles(vocab: Vocabulary) -> Array:
    """Return each word's ending and its two commonest tags, packed as a `Describer` reads them."""
    counts, tags = vocab.use_counts, vocab.use_tags
    _, first, second = _top_two(vocab.use_words, counts)
    has_second = (second >= 0) & (counts[second] >= MIN_SECOND_TAG_SHARE * vocab.word_counts)
    profiles = (vocab.endings << TAG_BITS | tags[second] * has_second) << TAG_BITS
    return (profiles | tags[first]).astype(np.uint32)


def _top_two(groups: Array, counts: Array) -> tuple[Array, Array, Array]:
    """Return the distinct groups, and the indices of each one's two largest counts, or -1."""
    order = np.lexsort((-counts, groups))
    distinct, starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
    return distinct, order[starts], np.where(sizes > 1, order[starts + (sizes > 1)], -1)
