"""What an evaluation returns."""

from typing import Any, NamedTuple

from hmm_tagger.errors import InputError
from hmm_tagger.evaluation.measures import SentenceTallies
from hmm_tagger.evaluation.segmentation import SegmentationScores
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.evaluation.states import StateScores
from hmm_tagger.evaluation.tagging import TaggingScores


class Evaluation(NamedTuple):
    """The scores that the model and the gold text allow; the other parts are None.

    For a model of induced states, `tagging` scores the states after `states.mapping`.
    """

    sentences: int
    words: int
    tagging: TaggingScores | None
    segmentation: SegmentationScores | None
    states: StateScores | None
    warnings: list[str]
    mentions: SpanScores | None = None

    @property
    def spans(self) -> SpanScores | None:
        """The scores of entities or chunks, found in raw text or labelled on gold words."""
        return self.tagging.spans() if self.tagging else self.mentions

    @property
    def span_f1(self) -> float:
        return self.tallies("span_f1").score

    @property
    def accuracy(self) -> float:
        """The share of gold words that got their gold tag."""
        return self.tallies("accuracy").score

    @property
    def f1(self) -> float:
        """The F1 of the words found in the raw text."""
        return self.tallies("f1").score

    @property
    def measures(self) -> list[str]:
        """The names of the scores that it has, out of "span_f1", "f1" and "accuracy"."""
        return [measure for measure, part in self._parts().items() if part]

    def _parts(self) -> dict[str, SpanScores | SegmentationScores | TaggingScores | None]:
        return {"span_f1": self.spans, "f1": self.segmentation, "accuracy": self.tagging}

    def tallies(self, measure: str | None = None) -> SentenceTallies:
        """Return the sentence counts behind `measure`, by default the first of `measures`."""
        measure = measure or self.measures[0]
        part = self._parts().get(measure)
        if part is None:
            raise InputError(f"This evaluation has no {measure}. Use {' or '.join(self.measures)}.")
        return part.tallies

    def to_dict(self) -> dict[str, Any]:
        """Return the scores as values that JSON can hold."""
        return {
            "sentences": self.sentences,
            "words": self.words,
            "spans": self.spans.to_dict() if self.spans else None,
            "tagging": self.tagging.to_dict() if self.tagging else None,
            "segmentation": self.segmentation.to_dict() if self.segmentation else None,
            "states": self.states._asdict() if self.states else None,
            "warnings": self.warnings,
        }

    def __repr__(self) -> str:
        scores = ", ".join(f"{name}={self.tallies(name).score:.4f}" for name in self.measures)
        return f"Evaluation({scores}, words={self.words})"
