"""Scores of tags given to gold words."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from hmm_tagger.evaluation.measures import Matches, WordScores
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.tagging.spans import label_of, marks_spans, spans_of_tags


class TaggingScores(WordScores):
    """Scores tags a sentence at a time. `matrix` counts each (gold, predicted) pair."""

    def __init__(self) -> None:
        super().__init__()
        self.matrix: Counter[tuple[str, str]] = Counter()
        self._spans: SpanScores | None = SpanScores()  # It is dropped at a tag that is no label.

    def add(
        self,
        words: Sequence[str],
        gold: Sequence[str],
        predicted: Sequence[str],
        knows: Callable[[str], bool] | None,
    ) -> None:
        pairs = list(zip(gold, predicted, strict=True))
        self.matrix.update(pairs)
        if self._spans and all(map(label_of, {*gold, *predicted})):
            self._spans.add(spans_of_tags(gold), spans_of_tags(predicted))
        else:
            self._spans = None
        wrong = 0
        for position, pair in enumerate(pairs):
            is_correct = pair[0] == pair[1]
            if knows:
                self.familiarity.add(bool(knows(words[position])), is_correct)
            if not is_correct:
                wrong += 1
                self._note(pair, words, position, position + 1)
        self.tallies.add(len(words) - wrong, len(words))

    @property
    def accuracy(self) -> float:
        return self.tallies.score

    @property
    def known_accuracy(self) -> float | None:
        return self.familiarity.score(known=True)

    @property
    def unknown_accuracy(self) -> float | None:
        return self.familiarity.score(known=False)

    @property
    def sentence_accuracy(self) -> float:
        """The share of sentences without a mistake."""
        tallies = zip(self.tallies.parts, self.tallies.wholes, strict=True)
        return sum(correct == words for correct, words in tallies) / len(self.tallies)

    @property
    def lemma_accuracy(self) -> float | None:
        return self.lemmas.f1(self._words())

    @property
    def feature_accuracy(self) -> float | None:
        """The share of words whose universal features are all right."""
        return self.features.f1(self._words())

    def _words(self) -> Matches:
        return Matches(0, self.matrix.total(), self.matrix.total())

    def spans(self) -> SpanScores | None:
        """Return the scores of the spans that the tags mark, or None if they mark none."""
        return self._spans if marks_spans(self.per_tag()) else None

    def per_tag(self) -> dict[str, Matches]:
        """Return each tag's precision, recall and F1, the commonest gold tag first."""
        expected: Counter[str] = Counter()
        found: Counter[str] = Counter()
        for (gold, predicted), count in self.matrix.items():
            expected[gold] += count
            found[predicted] += count
        tags = sorted(expected | found, key=lambda tag: (-expected[tag], -found[tag], tag))
        return {tag: Matches(self.matrix[tag, tag], found[tag], expected[tag]) for tag in tags}

    def _rank(self, pair: tuple[str, str]) -> Any:
        return -self.matrix[pair], pair

    def to_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "known_accuracy": self.known_accuracy,
            "unknown_accuracy": self.unknown_accuracy,
            "sentence_accuracy": self.sentence_accuracy,
            "lemma_accuracy": self.lemma_accuracy,
            "feature_accuracy": self.feature_accuracy,
            "unknown_words": self.familiarity.words[False],
            "per_tag": {tag: matches.to_dict() for tag, matches in self.per_tag().items()},
            "confusions": [mistake.to_dict() for mistake in self.mistakes(20)],
        }
