"""Entities and noun phrases: the stages that find them, their reader, and the calls."""

from array import array
from collections.abc import Iterable
from functools import cache
from typing import Any

from hmm_tagger.base.buffers import zeros
from hmm_tagger.document import Passage, as_passages
from hmm_tagger.engine.engine import Engine
from hmm_tagger.engine.morphology import Expand
from hmm_tagger.engine.passages import read_mixed
from hmm_tagger.engine.plans import READY
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan, Stage
from hmm_tagger.engine.tagging import Decode, FixUserTags, LookUp, OpenTags, TakeFixedTags
from hmm_tagger.spans.decoder import SpanDecoder
from hmm_tagger.spans.observing import Observer
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import Mention

# The type of entity that each of these tags makes of a user word.
USER_TYPES = {"PER": "PER", "LOC": "LOC", "ORG": "ORG", "nr": "PER", "ns": "LOC", "nt": "ORG"}
# Neighbours share cues, so a path counts the same evidence more than once. After a segmenter it
# also takes the words for certain, which they are not.
TEMPERATURE, SEGMENTED_TEMPERATURE = 2.3, 2.9


def temperature_of(parts: Parts) -> float:
    return SEGMENTED_TEMPERATURE if parts.segmenter else TEMPERATURE


class Observe(Stage):
    """Reads the tagged words as the steps of a second HMM, whose `tables` are the model's `part`.

    type_names[n]     "" for 0, then its types, then those that user words may have
    own_types[tag]    the type that a user word with this tag has, or 0; empty if none has any
    """

    def __init__(self, workspace: Any, part: str) -> None:
        super().__init__(workspace)
        parts = workspace.parts
        self.tables = parts.require_spans(part)
        self.observer = Observer(self.tables.words, self.text, self.words, workspace.tag_names)
        self.tagger = workspace.stage(OpenTags).decoder if parts.tagger else None
        self.lexicon = workspace.lexicon
        self.no_tags = zeros("i", 0)
        self.type_names = ("", *self.tables.types, *USER_TYPES.values())
        self.own_types = self.no_tags
        if part == "entities" and parts.user_words and parts.user_words.has_labels:
            types = {name: name for name in self.tables.types} | USER_TYPES
            names = [types.get(tag, "") for tag in workspace.tag_names]
            self.own_types = array("i", map(self.type_names.index, names))

    def reserve(self) -> int:
        return self.observer.reserve()

    def run(self, plan: Plan) -> int:
        if len(self.own_types):
            for word in range(self.words.count):
                label = self.lexicon.user_label(self.words.starts[word], self.words.ends[word])
                self.observer.own_types[word] = self.own_types[label]
        if self.tagger is None:
            self.observer.read(self.no_tags)
        else:
            self.observer.read(self.tagger.tags)
        return 0


class FindSpans(Observe):
    """Also decodes those steps."""

    def __init__(self, workspace: Any, part: str) -> None:
        super().__init__(workspace, part)
        self.decoder = SpanDecoder(self.tables, self.observer, temperature_of(workspace.parts))

    def run(self, plan: Plan) -> int:
        Observe.run(self, plan)
        return self.decoder.decode()


class FindEntities(FindSpans):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace, "entities")


class FindNounPhrases(FindSpans):
    def __init__(self, workspace: Any) -> None:
        super().__init__(workspace, "noun_phrases")


class MentionReader(Reader):
    """The spans of the words at hand are those from `first_span` up to `end_span`."""

    def __init__(self, workspace: Any, stages: list[Stage], plan: Plan) -> None:
        super().__init__(workspace, stages, plan)
        stage = self.stage(FindSpans)
        self.type_names = stage.type_names
        self.decoder = stage.decoder
        self.observer = stage.observer
        self.first_span = self.end_span = 0

    def collect(self) -> list[Any]:
        mentions = []
        self._find_spans()
        for span in range(self.first_span, self.end_span):
            start = self._start_of(self.decoder.firsts[span]) - self.base
            end = self._end_of(self.decoder.lasts[span]) - self.base
            text = self.string[start:end]
            mentions.append(self._mention(span, text, start + self.offset, end + self.offset))
        return mentions

    def collect_given(self, given: Any) -> list[Any]:
        mentions = []
        self._find_spans()
        for span in range(self.first_span, self.end_span):
            first, last = self.decoder.firsts[span], self.decoder.lasts[span]
            first_word, last_word = self.observer.sources[first], self.observer.sources[last]
            start = given.spans[first_word - self.first][0]
            start += self._start_of(first) - self.written.starts[first_word]
            end = given.spans[last_word - self.first][1]
            end += self._end_of(last) - self.written.ends[last_word]
            mentions.append(self._mention(span, given.text[start:end], start, end))
        return mentions

    def _start_of(self, step: int) -> int:
        return self.text.start_offset(self.observer.steps.starts[step])

    def _end_of(self, step: int) -> int:
        return self.text.end_offset(self.observer.steps.ends[step])

    def _find_spans(self) -> None:
        self.first_span = span = self.end_span if self.first else 0
        while (
            span < self.decoder.count
            and self.observer.sources[self.decoder.firsts[span]] < self.end
        ):
            span += 1
        self.end_span = span

    def _mention(self, span: int, text: str, start: int, end: int) -> Any:
        kind, confidence = self.type_names[self.decoder.types[span]], self.decoder.confidences[span]
        return tuple.__new__(Mention, (text, kind, start, end, confidence))  # a quick `Mention(…)`


FINDERS = {"entities": FindEntities, "noun_phrases": FindNounPhrases}
# A user's tag that the tagset lacks is not restored: the second HMM has never seen it.
RAW_TAGGING = (*READY, LookUp, Expand, Decode)
GIVEN_TAGGING = (TakeFixedTags, FixUserTags, LookUp, Decode)


@cache
def mention_plans(part: str, paragraphs: bool) -> tuple[Plan, Plan]:
    """For raw text, and for given words."""
    raw = Plan((*RAW_TAGGING, FINDERS[part]), MentionReader, paragraphs)
    return raw, Plan((*GIVEN_TAGGING, FINDERS[part]), MentionReader)


def mentions_in(engine: Engine, part: str, text: Passage | str, paragraphs: bool) -> list[Mention]:
    """`part` is "entities" or "noun_phrases"."""
    if type(text) is Passage:
        return mentions_in_all(engine, part, [text], paragraphs)[0]
    return engine.read(mention_plans(part, bool(paragraphs))[0], text)


def mentions_in_all(
    engine: Engine, part: str, texts: Iterable[Passage | str], paragraphs: bool
) -> list[list[Mention]]:
    return read_mixed(engine, list(as_passages(texts)), *mention_plans(part, bool(paragraphs)))
