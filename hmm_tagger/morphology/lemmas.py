"""The counts of lemmas that a model keeps. `lemmatizer` uses them."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Self

from hmm_tagger.base.buffers import Buffer, json_array
from hmm_tagger.base.tallies import Tallied, Tally, packed
from hmm_tagger.document import Passage
from hmm_tagger.morphology.cues import SEPARATOR, count_cues, has_cue
from hmm_tagger.morphology.dictionary import WordClass, unpacked_dictionary
from hmm_tagger.text.text import plain

SLIPS = ("Typo=Yes", "Abbr=Yes")


class Lemmas(Tallied):
    """The tally is of (tag, word, lemma), and has the rows of `cues` too.

    doubts       the words that have cues, which are needed before any lemma is asked for
    dictionary   an array from `packed_dictionary`, if the model was given one
    """

    COUNTS = ("tally", "dictionary")  # type: ignore[assignment]

    @staticmethod
    def question(row: tuple[str, ...]) -> tuple[str, str]:
        """Return the tag and the word that a row gives a lemma for, as they are looked up."""
        return row[0], plain(row[1]).replace("’", "'")

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        tally = count_words(sentences)
        return tally + count_cues(sentences, tally)

    @classmethod
    def estimate(cls, tally: Tally) -> Self:
        doubts = {row[1].partition(SEPARATOR)[0] for row in tally if has_cue(row)}
        return cls(packed(tally) | {"doubts": json_array(sorted(doubts))})

    def doubts(self) -> list[str]:
        return list(json.loads(bytes(self.arrays.get("doubts", b"[]"))))

    def dictionary(self) -> list[WordClass]:
        return unpacked_dictionary(self.arrays["dictionary"]) if "dictionary" in self.arrays else []

    def with_dictionary(self, array: Buffer) -> Self:
        return type(self)({**self.arrays, "dictionary": array})

    def with_dictionary_of(self, other: "Lemmas | None") -> Self:
        """Return these lemmas with the dictionary of `other`, which no count can restore."""
        if other is None or "dictionary" not in other.arrays:
            return self
        return self.with_dictionary(other.arrays["dictionary"])

    def validate(self) -> None:
        if not all(type(word) is str for word in self.doubts()):
            raise ValueError("its words with several lemmas are not valid")

    def validate_counts(self) -> None:
        super().validate_counts()
        if any(len(row) != 3 for row in self.tally()):
            raise ValueError("a count of lemmas is not of a tag, a word and a lemma")
        self.dictionary()


def count_words(sentences: Sequence[Passage]) -> Tally:
    """Count the rows that have no cue."""
    tally: Tally = Counter()
    for sentence in sentences:
        if sentence.lemmas and sentence.tags:
            tally.update(zip(sentence.tags, sentence.words, sentence.lemmas, strict=True))
    return Counter({row: n for row, n in tally.items() if row[2] and not has_cue(row)})


def without_slips(sentence: Passage) -> Passage:
    """Return the sentence without the lemmas that typos and abbreviations take from other words.

    A piece of a token, as `nt` is of `dont`, is no word by itself, and so keeps its lemma.
    """
    if not (sentence.lemmas and sentence.features and _marks_slip("".join(sentence.features))):
        return sentence
    pieces = {index for first, last, _ in sentence.multiwords for index in range(first, last + 1)}
    lemmas = list(sentence.lemmas)
    for index, (word, features) in enumerate(zip(sentence.words, sentence.features, strict=True)):
        is_other = _marks_slip(features) and _letters(word) != _letters(lemmas[index])
        if is_other and index not in pieces:
            lemmas[index] = ""
    return sentence._replace(lemmas=lemmas)


def _letters(word: str) -> list[str]:
    return list(filter(str.isalnum, word.lower()))


def _marks_slip(features: str) -> bool:
    return any(mark in features for mark in SLIPS)
