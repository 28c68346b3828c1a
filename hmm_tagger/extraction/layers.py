"""The calls for entities and noun phrases, which run only the layers that are asked for."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from hmm_tagger.document import Passage, as_passages
from hmm_tagger.engine.engine import Engine
from hmm_tagger.engine.morphology import Expand
from hmm_tagger.engine.passages import read_mixed
from hmm_tagger.engine.plans import READY
from hmm_tagger.engine.stage import Plan
from hmm_tagger.engine.tagging import Decode, FixUserTags, LookUp, TakeFixedTags
from hmm_tagger.extraction.mentions import FindSpans, MarkOwnTypes, MentionReader
from hmm_tagger.spans.tables import SpanTables
from hmm_tagger.tagging.spans import Mention

# These do not restore a user's tag that the tagset lacks, since no layer has ever seen it.
TAGS_OF_TEXT = (*READY, LookUp, Expand, Decode)
TAGS_OF_WORDS = (TakeFixedTags, FixUserTags, LookUp, Decode)


@cache
def layer_stage(kind: type, part: str, number: int, is_raw: bool = True) -> Any:
    """Return the subclass of a stage that works on one layer. Given words show no compounds."""
    keeps_compounds = is_raw and part == "noun_phrases"
    return type(part, (kind,), {"layer": (part, number), "keeps_compounds": keeps_compounds})


def span_stages(
    layers: Sequence[SpanTables], part: str, types: frozenset[str], is_raw: bool = True
) -> list[Any]:
    """Return the stages that find these `types` among tagged words, and skip the other layers."""
    wanted = (n for n, layer in enumerate(layers) if not types.isdisjoint(layer.types))
    stages = [layer_stage(FindSpans, part, number, is_raw) for number in wanted]
    return [MarkOwnTypes, *stages] if part == "entities" else stages


class MentionFinder:
    """Finds a model's "entities" or "noun_phrases", and keeps a plan for each choice of types."""

    def __init__(self, engine: Engine, part: str) -> None:
        self.engine = engine
        self.part = part
        self.types = engine.parts.require_spans(part)
        self._plans: dict[tuple[frozenset[str], bool], tuple[Plan, Plan]] = {}

    def find(self, text: Passage | str, types: Any, paragraphs: bool) -> list[Mention]:
        if type(text) is Passage:
            return self.find_all([text], types, paragraphs)[0]
        return self.engine.read(self.plans(types, paragraphs)[0], text)

    def find_all(
        self, texts: Iterable[Passage | str], types: Any, paragraphs: bool
    ) -> list[list[Mention]]:
        return read_mixed(self.engine, list(as_passages(texts)), *self.plans(types, paragraphs))

    def plans(self, types: Any, paragraphs: bool) -> tuple[Plan, Plan]:
        """Return the plan for raw text, and the plan for given words."""
        key = frozenset(self.types.chosen(types)), bool(paragraphs)
        if key not in self._plans:
            self._plans[key] = self._plan(*key, True), self._plan(key[0], False, False)
        return self._plans[key]

    def _plan(self, types: frozenset[str], paragraphs: bool, is_raw: bool) -> Plan:
        tagging = TAGS_OF_TEXT if is_raw else TAGS_OF_WORDS
        reader: Any = partial(MentionReader, types=types)
        stages = span_stages(self.types.layers, self.part, types, is_raw)
        return Plan((*tagging, *stages), reader, paragraphs)
