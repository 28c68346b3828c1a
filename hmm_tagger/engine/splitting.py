"""The stages that find the words and sentences of raw text."""

from typing import Any

from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.layout import SURPRISE_BITS
from hmm_tagger.tokens.revising import Reviser
from hmm_tagger.tokens.sentences import SentenceMarker
from hmm_tagger.tokens.tokenizer import Tokenizer
from hmm_tagger.tokens.weights import HAS_WORDS
from hmm_tagger.tokens.word_rules import USUAL_HABITS
from hmm_tagger.tokens.wrapping import Unwrapper


class FindUnits(Stage):
    """Unwraps the text if the plan says so, and finds the units of which words are made."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.units = workspace.units
        self.unwrapper = Unwrapper(self.text, *workspace.parts.word_tables())

    def reserve(self) -> int:
        self.units.reserve(self.text.length)
        self.words.reserve(self.text.length)
        return 0

    def run(self, plan: Plan) -> int:
        if plan.paragraphs:
            self.unwrapper.unwrap()
        self.units.scan(self.text)
        return 0


class Segment(Stage):
    """Finds the words by a trained segmenter."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.decoder = CutDecoder(workspace.parts.segmenter, self.text, workspace.units)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.segmenter is not None

    def run(self, plan: Plan) -> int:
        return self.decoder.split(self.words)


class Tokenize(Stage):
    """Finds the words by rule."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        tagger = workspace.parts.tagger
        habits = tagger.habits if tagger else USUAL_HABITS
        self.tokenizer = Tokenizer(self.text, workspace.units, habits)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.segmenter is None

    def run(self, plan: Plan) -> int:
        self.tokenizer.split(self.words)
        return 0


class Revise(Stage):
    """Joins and cuts the rules' words as the model's treebank did."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.reviser = Reviser(workspace.parts.boundaries.weights, self.text, workspace.units)

    @staticmethod
    def suits(parts: Parts) -> bool:
        shown = parts.boundaries.weights.shown if parts.boundaries else 0
        return parts.segmenter is None and shown & HAS_WORDS != 0

    def reserve(self) -> int:
        self.reviser.draft.reserve(self.text.length)
        return 0

    def run(self, plan: Plan) -> int:
        self.words.move_to(self.reviser.draft)
        self.reviser.revise(self.words)
        return 0


class LayUserWords(Stage):
    """Lays user words over the model's."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.overlay = workspace.lexicon.overlay
        if Segment.suits(workspace.parts):
            self.overlay.consult(workspace.stage(Segment).decoder, workspace.parts.segmenter.words)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return parts.user_words is not None

    def reserve(self) -> int:
        self.overlay.reserve(self.text.length)
        return 0

    def run(self, plan: Plan) -> int:
        self.words.move_to(self.overlay.draft)
        self.overlay.apply(self.words)
        return 0


class MarkSentences(Stage):
    """Marks the words that open a sentence."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        parts = workspace.parts
        weights = parts.boundaries.weights if parts.boundaries else None
        self.marker = SentenceMarker(self.text, self.words, weights)
        if parts.tagger is not None:
            self.marker.consult(parts.tagger.words, parts.tagger.caseless, (1 << SURPRISE_BITS) - 1)

    def run(self, plan: Plan) -> int:
        self.marker.mark()
        return 0
