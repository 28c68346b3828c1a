"""The one view of a workspace that code outside the engine gets."""

from typing import Any

from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.text.words import Words


class Reader:
    """Walks through the words that the stages found. Each subclass makes one kind of result.

    The piece at hand is `string`. It starts at `base` in `text` and at `offset` in the caller's
    text, and its `words` are those from `first` up to `end`. A result that is not just those words
    is first listed in `spans`. A workspace makes one reader for each plan, and keeps it.

    In `Engine.read_all`, `document` is the text's index in the batch, and `request` is whatever
    else the call has to tell its reader.
    """

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        self.text = workspace.text
        self.words = workspace.words
        self.lexicon = workspace.lexicon
        self.tag_names = workspace.tag_names
        self.strings = workspace.strings
        self.stages = stages
        self.plan = plan
        self.spans = Words()
        self.request: Any = None
        self.string = ""
        self.document = self.base = self.offset = self.first = self.end = 0

    def stage(self, kind: type) -> Any:
        """The plan's stage of this kind, or None if the model does not call for one."""
        for stage in self.stages:
            if isinstance(stage, kind):
                return stage
        return None

    def collect(self) -> list[Any]:
        """The results for a piece of raw text."""
        raise NotImplementedError

    def collect_given(self, given: Any) -> list[Any]:
        """The results for a list of words or a `Passage`, which the caller has split."""
        raise NotImplementedError

    def word_strings(self) -> list[str]:
        return self.strings.of(self.string, self.base, self.words, self.first, self.end)

    def span_strings(self) -> list[str]:
        return self.strings.of(self.string, self.base, self.spans, 0, self.spans.count)

    def read(self, string: str, base: int, offset: int) -> list[Any]:
        """Go on to the next piece of raw text, and collect its results."""
        self.string, self.base, self.offset = string, base, offset
        self.first = end = self.end
        limit = base + len(string)
        if limit == self.text.length:
            end = self.words.count
        while end < self.words.count and self.words.starts[end] < limit:
            end += 1
        self.end = end
        self.spans.count = 0
        results = self.collect()
        self.string = ""  # an idle workspace should not keep it alive
        return results

    def read_given(self, given: Any, count: int) -> list[Any]:
        """Go on to the next `count` given words, and collect their results."""
        self.first, self.end = self.end, self.end + count
        return self.collect_given(given)
