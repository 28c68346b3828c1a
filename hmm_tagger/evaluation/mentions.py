"""Scores a model's entities or noun phrases, as exact spans of raw text."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation.marked import checked_part, read_marked, with_types
from hmm_tagger.evaluation.results import Evaluation
from hmm_tagger.evaluation.spans import SpanScores
from hmm_tagger.tagging.spans import Span

if TYPE_CHECKING:
    from hmm_tagger import Model


def evaluate_mentions(
    model: "Model", corpus: Iterable[Any], role: str, part: str, types: Any, labels: Any
) -> Evaluation:
    """Score the corpus's types, or the chosen `types`. The words that it counts are the model's."""
    known = parts_of(model).require_spans(checked_part(part))
    (sentences,), scored = with_types([read_marked(corpus, role, part, labels)], known, types)
    own = [name for name in scored if name in known.names]
    find: Any = model.noun_phrases_batch
    if part == "entities":
        find = partial(model.entities_batch, types=own or None)
    scores, words = SpanScores(), 0
    for shard in shards_of(sentences, BATCH_LENGTH, lambda x: len(x.text)):
        texts = [sentence.text for sentence in shard]
        words += sum(map(len, model.annotate(texts, tags=False)))
        for gold, found in zip(shard, find(texts), strict=True):
            spans = (Span(x.type, x.start, x.end) for x in found if x.type in own)
            scores.add_spans(map(Span._make, gold.spans), spans)
    warnings = []
    if foreign := sorted(set(scored) - set(own)):
        warnings.append(
            "The gold text has types that the model lacks, which count as missed: "
            f"{', '.join(foreign[:8])}. Its own are {', '.join(known.names[:8])}."
        )
    return Evaluation(len(scores.tallies), words, None, None, None, warnings, scores)
