"""The names under which entities and noun phrases are written, and their labels beside words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hmm_tagger.document import Token

ON_ONE_LINE = str.maketrans("\t\r\n", "   ")  # It keeps the offsets.


class Names(NamedTuple):
    """The names of a column of labels, and of a note in CoNLL-U's MISC."""

    column: str
    note: str


NAMES = {"entities": Names("entity", "NER="), "noun_phrases": Names("noun_phrase", "Chunk=")}


def labels_of(words: Iterable[Token], mentions: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """Yield each word's BIO label and confidence, by the first mention that the word touches."""
    number, previous = 0, -1
    for word in words:
        while number < len(mentions) and mentions[number].end <= word.start:
            number += 1
        if number < len(mentions) and (mention := mentions[number]).start < word.end:
            kind = "_".join(mention.type.split())
            yield f"{'I' if number == previous else 'B'}-{kind}", mention.confidence
            previous = number
        else:
            yield "O", None
