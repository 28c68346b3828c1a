"""Scoring a model's entities or noun phrases, as exact spans of raw text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation.marked import checked_part, read_marked
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.tagging.spans import Span

if TYPE_CHECKING:
    from hmm_tagger import Model


def evaluate_mentions(model: "Model", corpus: Iterable[Any], role: str, part: str) -> Evaluation:
    """The words that it counts are the model's, since a corpus of spans need not have any."""
    types = parts_of(model).require_spans(checked_part(part)).types
    find = model.entities_batch if part == "entities" else model.noun_phrases_batch
    scores, words = SpanScores(), 0
    for shard in shards_of(read_marked(corpus, role, part), BATCH_LENGTH, lambda x: len(x.text)):
        texts = [sentence.text for sentence in shard]
        words += sum(map(len, model.annotate(texts, tags=False)))
        for gold, found in zip(shard, find(texts), strict=True):
            spans = (Span(mention.type, mention.start, mention.end) for mention in found)
            scores.add_spans(map(Span._make, gold.spans), spans)
    warnings = []
    foreign = [name for name, x in scores.per_type().items() if not (name in types or x.found)]
    if foreign:
        warnings.append(
            "The gold text has types that the model lacks, which count as missed: "
            f"{', '.join(foreign[:8])}. Its own are {', '.join(types[:8])}."
        )
    return Evaluation(len(scores.tallies), words, None, None, None, warnings, scores)
