"""Defines what a call asks of the engine: a plan, which is a list of stages and a reader."""

from typing import Any

from hmm_tagger.document import Token
from hmm_tagger.storage.parts import Parts


class Plan:
    """The kinds of stage to run, in order, and the kind of `Reader` that makes the results.

    paragraphs     only a blank line is sure to end a sentence
    by_posterior   each tag is chosen by itself, not as part of the best sequence
    confidence     the probability of each choice is wanted

    A workspace prepares itself once for each plan, so make a plan once and keep it.
    """

    def __init__(
        self,
        stages: tuple[type["Stage"], ...],
        reader: type,
        paragraphs: bool = False,
        by_posterior: bool = False,
        confidence: bool = False,
    ) -> None:
        self.stages = stages
        self.reader = reader
        self.paragraphs = paragraphs
        self.by_posterior = by_posterior
        self.confidence = confidence


class Stage:
    """One step of a call, with its own scratch space. It works on its workspace's text and words.

    A workspace makes a stage when a plan first needs it, and passes itself to `__init__`, where
    `workspace.stage(Other)` gives the stages whose results this one reads.
    """

    def __init__(self, workspace: Any) -> None:
        self.text = workspace.text
        self.words = workspace.words

    @staticmethod
    def suits(parts: Parts) -> bool:
        """Return whether a model with these parts needs the stage. If not, plans leave it out."""
        return True

    def reserve(self) -> int:
        """Make room for the input that has been loaded. This holds the GIL, before any `run`."""
        return 0

    def run(self, plan: Plan) -> int:
        """Do the stage's work. This may be called without the GIL."""
        return 0

    def describe(self, tokens: list[Token], first: int, plan: Plan) -> list[Token]:
        """Add what the stage found to the tokens of the words from `first` on.

        Later stages are asked first, so a stage that made more words can also merge their tokens.
        """
        return tokens
