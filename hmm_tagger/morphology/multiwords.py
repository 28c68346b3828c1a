"""Tokens that stand for words which they do not spell, as French `au` does for `à` and `le`."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.index import Index, build_index
from hmm_tagger.base.tallies import Tallied, Tally
from hmm_tagger.document import Passage
from hmm_tagger.text.keys import keys_of

MOST_PARTS = 5
NUMBER_BITS = 24
EXAMPLE = ""  # in place of a token
MAX_EXAMPLES = 2000


class Multiwords(Tallied):
    """The tally is of (token, its words…), in lower case. Each token gets its commonest reading.

    index[token]   its number; its words are `parts[first_parts[number]:first_parts[number + 1]]`

    A model that was adapted also keeps how its corrections read the tokens that can be one word,
    in rows of (EXAMPLE, a sentence, the token's offset, its number of words).
    """

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        rows = [row for row, _ in reversed(self.tally().most_common())]
        self.readings = readings = {row[0]: row[1:] for row in rows if row[0] != EXAMPLE}
        examples = (row[1:] for row in rows if row[0] == EXAMPLE)
        self.examples = [(text, int(start), int(words)) for text, start, words in examples]
        if not all(1 < len(words) <= MOST_PARTS and all(words) for words in readings.values()):
            raise ValueError("a multiword token has too few or too many words")
        self.parts = tuple(chain.from_iterable(readings.values()))
        self.part_keys = keys_of(list(self.parts))
        self.first_parts = array("i", accumulate(map(len, readings.values()), initial=0))
        numbers = array("Q", range(len(readings)))
        index = build_index("tokens", keys_of(list(readings)), numbers, NUMBER_BITS)
        self.index = Index(index, "tokens", NUMBER_BITS)

    @staticmethod
    def question(row: tuple[str, ...]) -> str:
        """Return the token that a row gives a reading of."""
        return row[0]

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        return Counter(
            (token.lower(), *(word.lower() for word in words))
            for sentence in sentences
            if sentence.multiwords
            for token, words in sentence.written()
            if 1 < len(words) <= MOST_PARTS and "".join(words) != token
        )


def with_examples(
    tally: Tally, sentences: Sequence[Passage], tagged_words: Sequence[tuple[str, str]]
) -> Tally:
    """Add the sentences' readings of tokens that can also be words. Newer ones prevail."""
    readings = Counter({row: count for row, count in tally.items() if row[0] != EXAMPLE})
    in_doubt = {row[0] for row in readings}.intersection(word.lower() for word, _ in tagged_words)
    examples = {row[:-1]: row for row in tally if row[0] == EXAMPLE}
    for sentence in sentences:
        written = sentence.written()
        placed = Passage(sentence.text, [token for token, _ in written]).placed()
        for (token, words), (start, _) in zip(written, placed.spans or (), strict=True):
            if token.lower() in in_doubt:
                row = EXAMPLE, placed.text or "", str(start)
                examples.pop(row, None)
                examples[row] = (*row, str(len(words)))
    return readings + Counter(list(examples.values())[-MAX_EXAMPLES:])
