"""The stages that find entities and noun phrases, and the reader that lists them."""

from array import array
from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import OpenTags
from hmm_tagger.spans.decoder import SpanDecoder
from hmm_tagger.spans.observing import Observer
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import Mention

# Neighbours share cues, so a path counts the same evidence more than once. After a segmenter it
# also takes the words for certain, which they are not.
TEMPERATURE, SEGMENTED_TEMPERATURE = 2.3, 2.9


class MarkOwnTypes(Stage):
    """Sets `tags[word]` to the number of a user word's tag if that names a type, or else to 0."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.lexicon = workspace.lexicon
        self.type_names = workspace.parts.span_types("entities").own
        self.is_type = array("B", map(bool, self.type_names))
        self.tags = zeros("i", 0)

    @staticmethod
    def suits(parts: Parts) -> bool:
        return any(parts.span_types("entities").own)

    def reserve(self) -> int:
        if self.text.length + self.words.capacity > len(self.tags):
            self.tags = zeros("i", 2 * (self.text.length + self.words.capacity))
        return 0

    def run(self, plan: Plan) -> int:
        for word in range(self.words.count):
            tag = self.lexicon.user_label(self.words.starts[word], self.words.ends[word])
            self.tags[word] = tag * self.is_type[tag]
        return 0


class Observe(Stage):
    """Reads the tagged words as the steps of one layer, which a subclass names."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        parts, (part, number) = workspace.parts, self.layer  # type: ignore[attr-defined]
        self.tables = parts.layers(part)[number]
        # Word classes would slow noun phrases down, and make them no better.
        classes = parts.word_classes.index if parts.word_classes and part == "entities" else None
        self.observer = Observer(
            self.tables.words, classes, self.text, self.words, workspace.tag_names
        )
        self.tagger = workspace.stage(OpenTags).decoder if parts.tagger else None
        has_own = part == "entities" and MarkOwnTypes.suits(parts)
        self.own = workspace.stage(MarkOwnTypes) if has_own else None
        self.empty = zeros("i", 0)

    def reserve(self) -> int:
        return self.observer.reserve()

    def run(self, plan: Plan) -> int:
        self.observer.read(
            self.empty if self.tagger is None else self.tagger.tags,
            self.empty if self.own is None else self.own.tags,
        )
        return 0


class FindSpans(Observe):
    """Also decodes those steps. A subclass says whether it `keeps_compounds`."""

    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace)
        self.temperature = SEGMENTED_TEMPERATURE if workspace.parts.segmenter else TEMPERATURE
        keeps_compounds = self.keeps_compounds  # type: ignore[attr-defined]
        self.decoder = SpanDecoder(self.tables, self.observer, self.temperature, keeps_compounds)
        self.next_span = 0  # The reader has listed the spans before this one.

    def run(self, plan: Plan) -> int:
        Observe.run(self, plan)
        self.next_span = 0
        return self.decoder.decode()


class MentionReader(Reader):
    """Lists the mentions of some `types`. Of two that overlap, the newer layer's stays."""

    def __init__(
        self, workspace: Any, stages: list[Stage], plan: Plan, types: frozenset[str]
    ) -> None:
        super().__init__(workspace, stages, plan)
        self.types = types
        self.own = self.stage(MarkOwnTypes)
        self.finders = [stage for stage in stages if isinstance(stage, FindSpans)]

    def collect(self) -> list[Any]:
        return self.collect_given(None)

    def collect_given(self, given: Any) -> list[Any]:
        mentions: list[Any] = []
        for finder in self.finders:
            mentions = overlaid(mentions, self._found_by(finder, given))
        return mentions if self.own is None else overlaid(mentions, self._own_words(given))

    def _found_by(self, finder: FindSpans, given: Any) -> list[Any]:
        mentions, names = [], finder.tables.types
        decoder, observer = finder.decoder, finder.observer
        for span in range(finder.next_span, decoder.count):
            first, last = decoder.firsts[span], decoder.lasts[span]
            if observer.sources[first] >= self.end:
                break
            finder.next_span += 1
            if (name := names[decoder.types[span]]) in self.types:
                start = self.text.start_offset(observer.steps.starts[first])
                end = self.text.end_offset(observer.steps.ends[last])
                start += self._shift(given, observer.sources[first], 0)
                end += self._shift(given, observer.sources[last], 1)
                mentions.append(self._mention(given, name, start, end, decoder.confidences[span]))
        return mentions

    def _own_words(self, given: Any) -> list[Any]:
        mentions = []
        for word in range(self.first, self.end):
            is_new = word == self.first or self.words.starts[word] >= self.words.ends[word - 1]
            if is_new and (name := self.own.type_names[self.own.tags[word]]) in self.types:
                start = self.written.starts[word] + self._shift(given, word, 0)
                end = self.written.ends[word] + self._shift(given, word, 1)
                mentions.append(self._mention(given, name, start, end, 1.0))
        return mentions

    def _shift(self, given: Any, word: int, side: int) -> int:
        """Return what turns an offset at a word's start (0) or end (1) into the caller's offset."""
        if given is None:
            return self.offset - self.base
        offset: int = given.spans[word - self.first][side]
        offset -= self.written.ends[word] if side else self.written.starts[word]
        return offset

    def _mention(self, given: Any, name: str, start: int, end: int, confidence: float) -> Any:
        if given is None:
            text = self.string[start - self.offset : end - self.offset]
        else:
            text = given.text[start:end]
        return tuple.__new__(Mention, (text, name, start, end, confidence))  # a quick `Mention(…)`


def overlaid(older: list[Any], newer: list[Any]) -> list[Any]:
    """Merge two ordered lists of spans, leaving out each older one that a newer one overlaps."""
    if not (older and newer):
        return older or newer
    merged, taken = [], 0
    for span in older:
        while taken < len(newer) and newer[taken].end <= span.start:
            merged.append(newer[taken])
            taken += 1
        if taken == len(newer) or span.end <= newer[taken].start:
            merged.append(span)
    return merged + newer[taken:]
