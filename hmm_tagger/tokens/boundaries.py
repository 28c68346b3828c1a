"""What a model has learnt from a treebank's raw text about where words and sentences end.

A *chunk* is the text between two spaces. The tally has these rows, none of which depends on the
order of the sentences:

"chunk", the kind of what follows, its words…
"joined" or "apart", a chunk, the next chunk   whether the space between is inside a word
"start", words   "end", words                  how a sentence starts, and how it ends
"inside", words, words                         a space that might have ended one, and did not

In the last three, a tab parts words that no space does.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Self

from hmm_tagger.base.buffers import Arrays
from hmm_tagger.base.tallies import Tallied, Tally, packed
from hmm_tagger.document import Passage, spans_in
from hmm_tagger.text.scripts import in_unspaced_script
from hmm_tagger.tokens.weights import Weights

LONGEST_CHUNK = 80
ROWS = {"joined": 2, "apart": 2, "start": 1, "end": 1, "inside": 2}  # how many texts each holds
SENTENCE_ROWS = ("start", "end", "inside")


class Boundaries(Tallied):
    """The part of a model that holds the tally, and the weights that are fitted to it."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self.weights = Weights(arrays)

    @staticmethod
    def count(sentences: Sequence[Passage]) -> Tally:
        """Count the boundaries. In a script without spaces, words are left to a segmenter."""
        tally: Tally = Counter()
        for sentence in sentences:
            if sentence.text and (words := _spaced_words(sentence, sentence.text)):
                is_spaced = not in_unspaced_script(sentence.text)
                if is_spaced:
                    tally.update(_word_rows(words))
                tally.update(_sentence_rows(words, is_spaced))
        return tally

    @classmethod
    def estimate(cls, tally: Tally) -> Self:
        from hmm_tagger.tokens.boundary_estimation import estimate_weights  # it needs NumPy

        return cls(packed(tally) | estimate_weights(tally))

    def tally(self) -> Tally:
        tally = super().tally()
        for (name, *texts), count in tally.items():
            is_whole = len(texts) >= 2 if name == "chunk" else len(texts) == ROWS.get(name)
            if not (is_whole and count > 0 and all(type(x) is str and x for x in texts)):
                raise ValueError("its counts of word boundaries are not valid")
        return tally

    def of_sentences_only(self) -> Self:
        """Return only what was learnt of sentences, which leaves the words to the rules."""
        rows = self.tally().items()
        return self.estimate(Counter({row: n for row, n in rows if row[0] in SENTENCE_ROWS}))


def _spaced_words(sentence: Passage, text: str) -> list[str]:
    """Return the words as written, each after a space or a tab, or [] if they do not fit."""
    written = sentence.words
    if sentence.multiwords:
        written = [
            word
            for token, words in sentence.written()
            for word in (words if "".join(words) == token else [token])
        ]
    spaced, previous_end = [], -1
    for word, (start, end) in zip(written, spans_in(text, written) or (), strict=False):
        spaced.append(("\t" if start == previous_end else " ") + "\xa0".join(word.split()))
        previous_end = end
    return spaced if all(len(word) > 1 for word in spaced) else []


def _word_rows(words: list[str]) -> Iterator[tuple[str, ...]]:
    line = "".join(words)[1:]
    chunks = line.replace("\xa0", " ").split(" ")
    for chunk, following in pairwise([*chunks, "A"]):
        if len(chunk) <= LONGEST_CHUNK:
            first = "A" if chunk.isalpha() else following[0]
            kind = "a" if first.islower() else "0" if first.isdigit() else "A"
            yield "chunk", kind, *chunk.split("\t")
    # Every space of every corpus would be too many to keep, and most corpora join at none.
    spaces = [x for x in line if x in " \xa0"] if "\xa0" in line else " " * (len(chunks) - 1)
    pairs = [
        (space == "\xa0", left[-1].isdigit() and right[0].isdigit(), left, right)
        for space, (left, right) in zip(spaces, pairwise(chunks), strict=True)
    ]
    has_spaced_word = any(is_joined and not in_number for is_joined, in_number, _, _ in pairs)
    for is_joined, in_number, left, right in pairs:
        if in_number or has_spaced_word:
            yield (
                "joined" if is_joined else "apart",
                left.replace("\t", ""),
                right.replace("\t", ""),
            )


def _sentence_rows(words: list[str], is_spaced: bool) -> Iterator[tuple[str, ...]]:
    def before(index: int) -> str:
        """Return the two words before, and the sentence's first character if it is earlier."""
        return (words[0][:2] * (index > 2) + "".join(words[max(index - 2, 0) : index]))[1:]

    def after(index: int) -> str:
        return words[index][1:] + "".join(words[index + 1 : index + 2])[:2]

    yield "start", after(0)
    yield "end", before(len(words))
    for index, (left, right) in enumerate(pairwise(words), 1):
        is_plain = left[-1].isalnum() and right[1].isalpha() and not right[1].isupper()
        if right[0] == " " and not (is_plain and is_spaced):
            yield "inside", before(index), after(index)
