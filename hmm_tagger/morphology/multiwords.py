"""Tokens that stand for words which they do not spell, as French `au` does for `à` and `le`."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain

from hmm_tagger.buffers import Arrays
from hmm_tagger.document import Passage
from hmm_tagger.index import Index, build_index
from hmm_tagger.tallies import Tallied, Tally
from hmm_tagger.text.keys import keys_of

MOST_PARTS = 5
NUMBER_BITS = 24


class Multiwords(Tallied):
    """The tally is of (token, its words…), in lower case. Each token gets its commonest reading.

    index[token]   its number; its words are `parts[first_parts[number]:first_parts[number + 1]]`
    """

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        readings = {key[0]: key[1:] for key, _ in reversed(self.tally().most_common())}
        if not all(1 < len(words) <= MOST_PARTS and all(words) for words in readings.values()):
            raise ValueError("a multiword token has too few or too many words")
        self.parts = tuple(chain.from_iterable(readings.values()))
        self.part_keys = keys_of(list(self.parts))
        self.first_parts = array("i", accumulate(map(len, readings.values()), initial=0))
        numbers = array("Q", range(len(readings)))
        index = build_index("tokens", keys_of(list(readings)), numbers, NUMBER_BITS)
        self.index = Index(index, "tokens", NUMBER_BITS)

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        return Counter(
            (token.lower(), *(word.lower() for word in words))
            for sentence in sentences
            if sentence.multiwords
            for token, words in sentence.written()
            if 1 < len(words) <= MOST_PARTS and "".join(words) != token
        )
