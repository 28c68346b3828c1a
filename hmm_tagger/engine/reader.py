"""Defines `Reader`, the only view of a workspace that code outside the engine gets."""

from typing import Any

from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.text.words import Words


class Reader:
    """Walks through the words that the stages found. Each subclass makes one kind of result.

    The piece at hand is `string`. It starts at the offset `base` among the strings of `text`, and
    at `offset` in the caller's text. Its positions in `text` are those from `start` up to `stop`,
    and its `words` those from `first` up to `end`. `written` has the same words with offsets for
    positions. A result that is not just those words is first listed in `spans`, by positions.
    A workspace makes one reader for each plan, and keeps it.

    `document` is the text's index in its batch, and `request` is whatever else the call has to
    tell its reader.
    """

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        self.text = workspace.text
        self.words = workspace.words
        self.lexicon = workspace.lexicon
        self.tag_names = workspace.tag_names
        self.strings = workspace.strings
        self.stages = stages
        self.plan = plan
        self.written, self.spans = self.words, Words()
        self.moved, self.moved_spans = Words(), Words()
        self.request: Any = None
        self.string = ""
        self.document = self.base = self.offset = self.start = self.stop = self.first = self.end = 0

    def stage(self, kind: type) -> Any:
        """Return the plan's stage of this kind, or None if the model does not call for one."""
        for stage in self.stages:
            if isinstance(stage, kind):
                return stage
        return None

    def collect(self) -> list[Any]:
        """Return the results for a piece of raw text."""
        raise NotImplementedError

    def collect_given(self, given: Any) -> list[Any]:
        """Return the results for a list of words or a `Passage`, which the caller has split."""
        raise NotImplementedError

    def word_strings(self) -> list[str]:
        return self.strings.of(self.string, self.base, self.written, self.first, self.end)

    def span_strings(self) -> list[str]:
        """Return `spans` as they were typed."""
        spans = self.written_spans()
        return self.strings.of(self.string, self.base, spans, 0, spans.count)

    def written_spans(self) -> Words:
        """Return `spans` with offsets for positions."""
        if self.written is self.words:
            return self.spans
        self.text.write_offsets(self.spans, self.moved_spans)
        return self.moved_spans

    def with_offsets(self, strings: list[str]) -> list[tuple[str, int, int]]:
        """Return the string of each of `spans` with its start and end in the caller's text."""
        spans, shift = self.written_spans(), self.offset - self.base
        return [
            (strings[span], spans.starts[span] + shift, spans.ends[span] + shift)
            for span in range(spans.count)
        ]

    def begin(self) -> int:
        """Go back to the first word, once the stages have run."""
        self.end = 0
        if self.text.mapped or self.text.shift:
            self.text.write_offsets(self.words, self.moved)
            self.written = self.moved
        elif self.written is not self.words:
            self.written = self.words
        return 0

    def read(self, string: str, base: int, offset: int) -> list[Any]:
        """Go on to the next piece of raw text, and collect its results."""
        self.string, self.base, self.offset = string, base, offset
        self.first = end = self.end
        limit = base + len(string)
        self.start, self.stop = base, limit
        if self.written is not self.words:
            self.start, self.stop = self.text.position_of(base), self.text.position_of(limit)
        if self.stop == self.text.length:
            end = self.words.count
        while end < self.words.count and self.words.starts[end] < self.stop:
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
