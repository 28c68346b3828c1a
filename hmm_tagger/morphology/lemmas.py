"""The counts of lemmas that a model keeps. `lemmatizer` uses them."""

from collections import Counter
from collections.abc import Sequence

from hmm_tagger.base.tallies import Tallied, Tally
from hmm_tagger.document import Passage


class Lemmas(Tallied):
    """The tally is of (tag, word, lemma)."""

    @staticmethod
    def question(row: tuple[str, ...]) -> tuple[str, str]:
        """The tag and the word that a row gives a lemma for, as they are looked up."""
        return row[0], row[1].replace("’", "'")

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        tally: Tally = Counter()
        for sentence in sentences:
            if sentence.lemmas and sentence.tags:
                tally.update(zip(sentence.tags, sentence.words, sentence.lemmas, strict=True))
        return Counter({key: count for key, count in tally.items() if key[2]})
