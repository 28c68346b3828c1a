"""Shares a corpus's spans out among a model's layers, so that it teaches only its own types."""

from collections.abc import Collection, Iterator, Sequence

from hmm_tagger.errors import InputError, LimitError
from hmm_tagger.evaluation.marked import with_types
from hmm_tagger.extraction.mentions import overlaid
from hmm_tagger.spans.layout import MAX_LAYERS
from hmm_tagger.spans.tables import Marked, SpanTables
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import Span
from hmm_tagger.training.spans import Corpora, answers_of, learnt_layer


def with_spans(
    parts: Parts, part: str, corpora: Corpora, weights: Sequence[float], types: object = None
) -> Parts:
    """Return `parts` after it has learnt the corpora's "entities" or "noun_phrases".

    A type that the model has is corrected in its layer, and the new types get a new layer.
    `types` are those that the corpora are labelled for, or None for those that they hold.
    """
    corpora, taught = with_types(corpora, parts.span_types(part), types)
    held = {kind for corpus in corpora for sentence in corpus for kind, _, _ in sentence.spans}
    layers = parts.layers(part)
    new = sorted(held.difference(*(layer.types for layer in layers)))
    if not (layers or new):
        raise InputError(
            "The corpus marks no span. Give labels such as B-PER and I-PER, not only O."
        )
    if part == "noun_phrases":
        base = parts.noun_phrases
        return parts.with_layers(part, [learnt_layer(parts, part, corpora, weights, new, base)])
    if new and len(layers) == MAX_LAYERS:
        raise LimitError(
            f"The model has {MAX_LAYERS} layers, the limit. Teach its base all the types at once."
        )
    learnt = []
    below: set[str] = set()
    for layer in layers:
        below.update(layer.types)
        lessons = [_lessons(parts, layer, corpus, taught, below) for corpus in corpora]
        if any(lessons):
            layer = learnt_layer(parts, part, lessons, weights, (), layer)
        learnt.append(layer.with_on_request(layer.on_request - held))
    if new:
        rivals = [sample for layer in layers for sample in layer.samples()]
        lessons = [[sentence.of_types(new) for sentence in corpus] for corpus in corpora]
        learnt.append(learnt_layer(parts, part, lessons, weights, new, rivals=rivals))
    texts = {sentence.text for corpus in corpora for sentence in corpus}
    return parts.with_layers(part, list(_sparing_corrections(parts, learnt, texts)))


def _sparing_corrections(
    parts: Parts, layers: list[SpanTables], relabelled: Collection[str]
) -> Iterator[SpanTables]:
    """Yield each layer, corrected if it would hide a span that an older one was once taught."""
    for number, layer in enumerate(layers):
        older = layers[:number]
        earlier = [x for old in older for x in old.corrections() if x.text not in relabelled]
        below = {name for old in older for name in old.types}
        lessons = _lessons(parts, layer, earlier, (), below)
        yield learnt_layer(parts, "entities", [lessons], [1], (), layer) if lessons else layer


def _lessons(
    parts: Parts,
    layer: SpanTables,
    corpus: Sequence[Marked],
    taught: Collection[str],
    below: Collection[str],
) -> list[Marked]:
    """Return the sentences that an old layer must learn, each with all that it should find there.

    It keeps its own answers of the types that are not taught, unless they would hide a span of the
    types `below`, which are its own and those of the older layers.
    """
    kept = [name for name in layer.types if name not in taught]
    if len(kept) == len(layer.types):
        corpus = [sentence for sentence in corpus if sentence.of_types(below).spans]
    if not (kept and corpus):
        return [sentence.of_types(layer.types) for sentence in corpus]
    lessons = []
    for sentence, answer in zip(corpus, answers_of(parts, "entities", layer, corpus), strict=True):
        found = [span for span in answer if span.type in kept]
        spans = overlaid(found, list(map(Span._make, sentence.of_types(below).spans)))
        lesson = Marked(sentence.text, spans).of_types(layer.types)
        if len(kept) < len(layer.types) or lesson.spans != found:
            lessons.append(lesson)
    return lessons
