"""Holds all the scratch space of one call. An engine keeps idle workspaces for later calls."""

from typing import Any, TypeVar

import cython

from hmm_tagger.document import as_words
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.strings import Strings
from hmm_tagger.lexicon.lookup import Lexicon
from hmm_tagger.storage.parts import Parts
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units
from hmm_tagger.text.words import Words

MIN_THREADED_LENGTH = 512  # for less text, handing the GIL over costs more than it gives

AnyStage = TypeVar("AnyStage", bound=Stage)


class Route:
    """A list of stages. They are linked because a Python list cannot be read without the GIL."""

    def __init__(self, stages: list[Stage]) -> None:
        self.stage = stages[0]
        self.rest = Route(stages[1:]) if len(stages) > 1 else None

    def reserve(self) -> int:
        self.stage.reserve()
        return 0 if self.rest is None else self.rest.reserve()

    def run(self, plan: Plan) -> int:
        self.stage.run(plan)
        if self.rest is not None:
            self.rest.run(plan)
        return 0


class Workspace:
    """`follow` a plan, add raw text to `text` or sentences by `add_sentence`, and `run`.

    fixed_tags[word]   for given words, the number of a tag that must stay, or 0; it may be empty
    tag_names[tag]     "" for 0, then the tagset, then any other tags of user words
    """

    def __init__(self, parts: Parts, lemmatizer: object) -> None:
        self.parts = parts
        self.lemmatizer = lemmatizer
        self.text = Text()
        self.units = Units()
        self.words = Words()
        self.strings = Strings()
        self.fixed_tags: list[int] = []
        self.tag_names = ("", *parts.labels())
        self.lexicon = Lexicon(
            parts.tagger, parts.segmenter, parts.terms, parts.user_words, self.text, self.units
        )
        self.stages: dict[type, Any] = {}
        self.prepared: dict[Plan, tuple[Route | None, Reader]] = {}
        self.plan: Any = None

    def stage(self, kind: type[AnyStage]) -> AnyStage:
        """Return the one stage of this kind, which must suit the model."""
        if kind not in self.stages:
            self.stages[kind] = kind(self)
        return self.stages[kind]

    def follow(self, plan: Plan) -> int:
        """Start a call, with no input yet."""
        if plan is not self.plan:
            self.route, self.reader = self.prepared.get(plan) or self._prepare(plan)
            self.plan = plan
        return self.clear()

    def clear(self) -> int:
        self.text.clear()
        self.words.count = 0
        if self.fixed_tags:
            self.fixed_tags.clear()
        return 0

    def add_sentence(self, given: Any, position: int) -> int:
        """Check a user's words, add them and count them. `position` is as for `as_words`."""
        first = self.words.count
        if not (type(given) is list and self.text.append_words(given, self.words)):
            self.words.count = first
            self.text.append_words(as_words(given, position), self.words)
        self.words.opens[first] = 1
        return self.words.count - first

    def run(self) -> int:
        """Run the plan's stages, and set its reader to the first word."""
        if self.route is not None:
            self.route.reserve()
            if self.text.length < MIN_THREADED_LENGTH:
                self.route.run(self.plan)
            else:
                with cython.nogil:
                    self.route.run(self.plan)
        return self.reader.begin()

    def _prepare(self, plan: Plan) -> tuple[Route | None, Reader]:
        stages = [self.stage(kind) for kind in plan.stages if kind.suits(self.parts)]
        self.prepared[plan] = Route(stages) if stages else None, plan.reader(self, stages, plan)
        return self.prepared[plan]
