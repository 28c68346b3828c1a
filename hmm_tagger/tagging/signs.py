"""Which tags are for signs and which for words, so that no context can mix the two up."""

from typing import Any

import numpy as np

from hmm_tagger.hmm.trigram_counts import Array
from hmm_tagger.tagging.layout import EMOJI_SIGN, PUNCTUATION_SIGN, SYMBOL_SIGN
from hmm_tagger.tagging.vocabulary import Vocabulary

SYMBOL_TAG = "SYM"
MAX_WORDS_IN_TAG = 0.1  # of a tag's occurrences, for it to be wordless
MAX_SLIP_SHARE = 0.25  # of a word's occurrences


class Signs:
    """A *sign* has no letter or digit. A *word* here has nothing else, so `:D` is neither.

    is_sign_tag[tag]   whether it mostly goes to signs, or is named for symbols
    is_wordless[tag]   whether it is such a tag, and words hardly ever have it
    """

    def __init__(self, vocab: Vocabulary) -> None:
        self.vocab = vocab
        is_named = np.array([False, *(tag == SYMBOL_TAG for tag in vocab.tags)])
        self.is_sign_tag = is_named | (self._shares(vocab.sign_kinds > 0) > 0.5)
        is_rare_for_words = self._shares(vocab.is_alphanumeric) < MAX_WORDS_IN_TAG
        self.is_wordless = self.is_sign_tag & is_rare_for_words
        self.is_wordless &= not self.is_wordless[1:].all()  # a word must have some tag

    def description(self) -> dict[str, Any]:
        """Return what a tagger's description records of signs."""
        tags = self.vocab.tags
        return {
            "sign_tags": [tags[tag - 1] for tag in np.flatnonzero(self.is_sign_tag)],
            "wordless_tags": [tags[tag - 1] for tag in np.flatnonzero(self.is_wordless)],
            "symbol_tag": self._commonest_tag(EMOJI_SIGN)
            or (SYMBOL_TAG if SYMBOL_TAG in tags else None)
            or self._commonest_tag(SYMBOL_SIGN)
            or self._commonest_tag(PUNCTUATION_SIGN),
        }

    def guessable_tags(self) -> list[bytes | None]:
        """Return, for each known word, which tags its spelling may suggest. None allows all."""
        vocab = self.vocab
        choices = None, (~self.is_wordless).tobytes(), self.is_sign_tag.tobytes()
        is_sign = (vocab.sign_kinds > 0) & self.is_sign_tag.any()
        return [choices[x] for x in (vocab.is_alphanumeric + 2 * is_sign).tolist()]

    def are_slips(self) -> Array:
        """Return the uses in which a word has a wordless tag, though it usually has another."""
        vocab, words = self.vocab, self.vocab.use_words
        is_odd = self.is_wordless[vocab.use_tags] & vocab.is_alphanumeric[words]
        is_seldom = vocab.use_counts < MAX_SLIP_SHARE * vocab.word_counts[words]
        return is_odd & is_seldom & ~vocab.listed

    def _shares(self, is_counted: Array) -> Array:
        """Return the share of each tag's occurrences that some words have."""
        tags, counts = self.vocab.use_tags, self.vocab.use_counts
        counted = np.bincount(tags, counts * is_counted[self.vocab.use_words])
        return counted / np.bincount(tags, counts).clip(1e-30)

    def _commonest_tag(self, kind: int) -> str | None:
        vocab = self.vocab
        is_of_kind = vocab.sign_kinds[vocab.use_words] == kind
        tags = vocab.use_tags[is_of_kind & self.is_sign_tag[vocab.use_tags]]
        return vocab.tags[np.bincount(tags).argmax() - 1] if len(tags) else None
