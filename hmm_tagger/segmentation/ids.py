"""What a segmenter counts: ids, each a unit's symbol and a bit for the cut after it.

ANY stands for a unit that is not known, as before a dictionary's word, or that was pruned away:

    ANY, b, c      contexts of the bigram, besides those that whole triples show
    ANY, ANY, c    contexts of the unit, besides those that bigrams show
    ANY, b, ANY    how often the unit went on in a way that has no bigram
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from hmm_tagger.hmm.trigram_counts import Array, with_histories
from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import BOUNDARY, PADDING
from hmm_tagger.text.units import Units

# An id has 20 bits for a symbol, so the class symbols take the place of the private-use planes.
PRIVATE_PLANES = 0xF0000
ANY = PADDING
ANY_ID = PRIVATE_PLANES << 1

SplitSentences = Sequence[Sequence[str]]


def ids_of(symbols: Array, cuts: Array | int) -> Array:
    symbols = symbols.astype(np.int64)
    classes = symbols - PADDING + PRIVATE_PLANES
    return np.where(symbols >= PADDING, classes, symbols.clip(max=PRIVATE_PLANES - 1)) << 1 | cuts


def symbols_of(ids: Array) -> Array:
    symbols = ids >> 1
    return np.where(symbols >= PRIVATE_PLANES, symbols - PRIVATE_PLANES + PADDING, symbols)


def cases_of(first: Array, second: Array, third: Array) -> Array:
    """Return the case of each triple of ids, as `layout` numbers them."""
    cases = (first & 1) << 2 | (second & 1) << 1 | third & 1
    return cases.astype(np.uint8)


def read_sentences(sentences: SplitSentences) -> tuple[Text, Units, tuple[Array, Array, Array]]:
    """Return the sentences as lines of unspaced text, its units, and each unit's triple of ids."""
    pieces = list(chain.from_iterable((*words, "\n") for words in sentences))
    text, units = Text(), Units()
    text.append("".join(pieces))
    units.read(text)
    ends_word = np.zeros(text.length + 1, bool)
    ends = np.cumsum(np.fromiter(map(len, pieces), np.int64))
    ends_word[list(map(text.position_of, ends.tolist())) if text.mapped else ends] = True
    symbols = np.asarray(units.symbols)[: units.count]
    cuts = ends_word[np.asarray(units.starts)[1 : units.count + 1]] | (symbols == BOUNDARY)
    cuts[:-1] |= symbols[1:] == BOUNDARY
    return text, units, with_histories(ids_of(symbols, cuts), int(ids_of(np.array(BOUNDARY), 1)))
