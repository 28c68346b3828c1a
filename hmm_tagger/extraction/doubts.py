"""Picks the sentences that are most worth correcting: those that a tagger is least sure of."""

from collections import Counter
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.document import Passage, Token, as_count, as_passages, sentences_of

Label = TypeVar("Label")

MAX_PICKED = 100_000
SURE_WORDS = 5  # added to each sentence's length, or fragments of a word or two would always win
REPEAT_WORTH = 0.5  # of a word's doubt, for each picked sentence that has doubts of it too
LEAST_DOUBT = 0.05  # for a word to count as doubted
SPARE = 3  # sentences kept for each that is wanted, since later ones may make some redundant


class UnsureSentence(NamedTuple):
    """A sentence of the passage with this `number`, to whose text its tokens' offsets refer."""

    text: str
    tokens: list[Token]
    number: int

    @property
    def doubt(self) -> float:
        """The share of its tags that the model expects to be wrong."""
        return sum(map(_doubt, self.tokens)) / len(self.tokens)


class Picker(Generic[Label]):
    """Keeps the `count` best sentences of any number, each with its caller's label.

    A sentence is worth its expected mistakes for each word to be read. A word that is already to be
    corrected is worth less, and a near repeat of a picked sentence is worth nothing.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self.kept: list[tuple[list[Token], Label]] = []
        self.least_worth = -1.0  # that a new sentence must beat

    def contenders(self, tokens: Iterable[Token]) -> Iterable[list[Token]]:
        """Yield those sentences of a passage that are worth adding. Tokens need confidences."""
        return (
            sentence
            for sentence in sentences_of(tokens)
            if sum(map(_doubt, sentence)) > self.least_worth * (len(sentence) + SURE_WORDS)
        )

    def add(self, sentence: list[Token], label: Label) -> None:
        self.kept.append((sentence, label))
        if len(self.kept) > 4 * SPARE * self.count:
            self.kept, self.least_worth = self._best(SPARE * self.count)

    def picked(self) -> list[tuple[list[Token], Label]]:
        """Return the picked sentences with their labels, the best first."""
        return self._best(self.count)[0]

    def _best(self, count: int) -> tuple[list[tuple[list[Token], Label]], float]:
        """Pick greedily, and also return what the last was worth if there were enough.

        A sentence's worth only falls as others are picked, so only the leader's is worked out anew.
        """
        doubted: Counter[str] = Counter()
        owners: dict[tuple[str, str], int] = {}  # the latest picked sentence with a pair of words
        queue = [(-_worth(x, doubted), number) for number, (x, _) in enumerate(self.kept)]
        heapify(queue)
        best: list[tuple[list[Token], Label]] = []
        worth = -1.0
        while queue and len(best) < count:
            promised, number = heappop(queue)
            sentence = self.kept[number][0]
            if (worth := _worth(sentence, doubted)) < -promised:
                heappush(queue, (-worth, number))
                continue
            pairs = set(pairwise(["", *map(_word, sentence), ""]))
            shared = Counter(owners[pair] for pair in pairs if pair in owners)
            if 2 * max(shared.values(), default=0) <= len(pairs):
                best.append(self.kept[number])
                owners |= dict.fromkeys(pairs, number)
                doubted.update({_word(x) for x in sentence if _doubt(x) > LEAST_DOUBT})
        return best, worth if len(best) == count else -1.0


def least_sure(
    passages: Any, count: int, analyze: Callable[[list[Passage]], list[list[Token]]]
) -> list[UnsureSentence]:
    """`analyze` gives the tokens of a batch of passages, with confidences."""
    picker: Picker[UnsureSentence] = Picker(as_count(count, "count", 1, MAX_PICKED))
    numbered = enumerate(as_passages(passages))
    for batch in shards_of(numbered, BATCH_LENGTH, lambda item: _length(item[1])):
        numbers, placed = zip(*((n, passage.placed()) for n, passage in batch), strict=True)
        for number, passage, tokens in zip(numbers, placed, analyze(list(placed)), strict=True):
            for sentence in picker.contenders(tokens):
                text = passage.text[sentence[0].start : sentence[-1].end]
                picker.add(sentence, UnsureSentence(text, sentence, number))
    return [label for _, label in picker.picked()]


def _length(passage: Passage) -> int:
    return len(passage.text or passage.words) + 1


def _worth(sentence: list[Token], doubted: Counter[str]) -> float:
    doubts = sorted((_doubt(token), _word(token)) for token in sentence)
    greatest = {word: doubt for doubt, word in doubts}  # a word counts once in a sentence
    total = sum(doubt * REPEAT_WORTH ** doubted[word] for word, doubt in greatest.items())
    return total / (len(sentence) + SURE_WORDS)


def _doubt(token: Token) -> float:
    return 1.0 - (token.confidence or 0.0)


def _word(token: Token) -> str:
    """Sentences that differ only in case or in their numbers are alike."""
    return "0" if token.text[:1].isdigit() else token.text.lower()
