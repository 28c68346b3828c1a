"""Words that a treebank writes in one token with the word before, as EWT does `n't` in `don't`.

Such a token spells its words, so only CoNLL-U, which gives it a range line, tells it from two.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from hmm_tagger.base.tallies import Tallied, Tally
from hmm_tagger.document import Passage
from hmm_tagger.formats.conllu_ranges import can_host, clitic_key

JOINED, APART = "joined", "apart"


class Clitics(Tallied):
    """The tally is of (tag, word, JOINED or APART), where no space stands before the word."""

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        tally: Tally = Counter(
            (*clitic_key(sentence.words[index], sentence.tags[index]), JOINED)
            for sentence in sentences
            if sentence.tags
            for first, last, token in sentence.multiwords
            if "".join(sentence.words[first : last + 1]) == token
            for index in range(first + 1, last + 1)
        )
        for sentence in sentences if tally else ():
            tally.update((*key, APART) for key in _apart(sentence) if (*key, JOINED) in tally)
        return tally

    @cached_property
    def tagged_words(self) -> frozenset[tuple[str, str]]:
        """Return the keys of those that are mostly joined."""
        tally = self.tally()
        keys = {(tag, word) for tag, word, _ in tally}
        return frozenset(key for key in keys if tally[*key, JOINED] > tally[*key, APART])

    def validate_counts(self) -> None:
        super().validate_counts()
        if any(len(row) != 3 for row in self.tally()):
            raise ValueError("a count of clitics is not of a tag, a word and its use")


def _apart(sentence: Passage) -> list[tuple[str, str]]:
    """Return the keys of the words that touch the one before, and yet start a token."""
    if not (sentence.text and sentence.tags):
        return []
    inside = {n for first, last, _ in sentence.multiwords for n in range(first + 1, last + 1)}
    return [
        clitic_key(word, sentence.tags[index])
        for index, (host, word) in enumerate(pairwise(sentence.words), 1)
        if host + word in sentence.text and index not in inside and can_host(host)
    ]
