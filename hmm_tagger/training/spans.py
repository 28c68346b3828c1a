"""Trains one layer of the second HMM, on what the first one makes of a corpus's raw text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.engine.engine import SEPARATOR, Engine
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import LimitError
from hmm_tagger.extraction.layers import TAGS_OF_TEXT, MentionFinder, layer_stage
from hmm_tagger.extraction.mentions import MarkOwnTypes, Observe
from hmm_tagger.hmm.trigram_counts import Array
from hmm_tagger.spans import estimation, layout
from hmm_tagger.spans.estimation import Steps, bare_tables, corrected_roles, word_roles
from hmm_tagger.spans.tables import Marked, SpanTables
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.counts import latest_within
from hmm_tagger.tagging.spans import Span
from hmm_tagger.text.text import Text

Corpora = Sequence[Sequence[Marked]]

MAX_CORRECTED_LENGTH = 100_000  # A corpus of more characters need not come out as labelled.
CORRECTION_ROUNDS = 6  # The last round takes all of the sentences.
MAX_REPEATS = 20


def learnt_layer(
    parts: Parts,
    part: str,
    corpora: Corpora,
    weights: Sequence[float],
    new_types: Sequence[str],
    base: SpanTables | None = None,
    rivals: Sequence[Marked] = (),
    max_cues: int = estimation.MAX_KEPT_CUES,
) -> SpanTables:
    """Return a layer with the types of any `base` and the `new_types`, which are all the corpora's.

    If the model already finds such spans, a small corpus counts as corrections: the layer keeps
    its sentences, and each of them comes out as labelled. `rivals` mark mentions of other
    layers' types, which a new layer learns to leave alone.
    """
    types = [*(base.types if base else ()), *new_types]
    if len(types) > layout.MAX_TYPES:
        raise LimitError(
            f"There are {len(types):,} types, and the limit is {layout.MAX_TYPES}. Merge some."
        )
    sentences = [sentence for corpus in corpora for sentence in corpus]
    corrections = []
    if parts.layers(part) and sum(len(x.text) for x in sentences) <= MAX_CORRECTED_LENGTH:
        earlier = base.corrections() if base else []
        corrections = latest_within(MAX_CORRECTED_LENGTH, earlier + sentences, lambda x: x.text)
        corpora, weights = [corrections], [1]
    plan = Plan((*TAGS_OF_TEXT, MarkOwnTypes, layer_stage(Observe, part, 0)), Reader)

    def observe(
        tables: SpanTables, texts: Corpora, repeats: Sequence[float] = (1,), with_cues: bool = True
    ) -> Steps:
        engine = Engine(parts.with_layers(part, [tables]))
        return Steps.joined(
            _observed(engine, plan, shard, min(round(weight), MAX_REPEATS), with_cues)
            for corpus, weight in zip(texts, repeats, strict=True)
            for shard in shards_of(corpus, BATCH_LENGTH, lambda sentence: len(sentence.text))
        )

    # Cues depend on the words' roles, so a first pass finds those.
    words = observe(bare_tables(types, {}), corpora, weights, with_cues=False)
    bare = bare_tables(types, corrected_roles(words, base) if base else word_roles(words))
    if base:
        bare = bare.with_on_request(base.on_request).with_samples(base.samples())
    if not (base and corrections):
        steps = observe(bare, corpora, weights)
        if rivals:
            as_own = [Marked(text, [(types[0], a, b) for _, a, b in x]) for text, x in rivals]
            steps = Steps.joined([steps, observe(bare, [as_own]).as_outside()])
        base = estimation.fitted_tables(bare, steps, base, max_cues)

    # Only the sentences that come out wrong are learnt again, so that the rest changes least.
    layer = base
    wrong: dict[int, Marked] = {}
    for number in range(1, CORRECTION_ROUNDS + 1):
        answers = answers_of(parts, part, layer, corrections)
        missed = {n: x for n, x in enumerate(corrections) if answers[n] != x.spans}
        if missed.keys() <= wrong.keys():
            break
        wrong |= missed if number < CORRECTION_ROUNDS else dict(enumerate(corrections))
        layer = estimation.corrected_tables(bare, observe(bare, [list(wrong.values())]), base)
    return layer.with_corrections(corrections)


def answers_of(
    parts: Parts, part: str, layer: SpanTables, sentences: Sequence[Marked]
) -> list[list[Span]]:
    """Return the spans that one layer finds in each sentence."""
    finder = MentionFinder(Engine(parts.with_layers(part, [layer])), part)
    answers = finder.find_all([sentence.text for sentence in sentences], layer.types, False)
    return [[Span(x.type, x.start, x.end) for x in mentions] for mentions in answers]


def _observed(
    engine: Engine, plan: Plan, shard: Sequence[Marked], repeats: int, with_cues: bool
) -> Steps:
    """Return the steps of some sentences, with the states that their spans give them."""
    with engine.on_text(plan, SEPARATOR.join(sentence.text for sentence in shard)) as reader:
        stage = reader.stage(Observe)
        observer, steps, count = stage.observer, stage.observer.steps, stage.observer.steps.count
        arrays = observer.keys, observer.sorts, steps.starts, steps.ends, steps.opens
        keys, sorts, starts, ends, opens = (np.array(array[:count]) for array in arrays)
        cue_counts, cues = _cues(observer, opens if with_cues else opens[:0])
        spans = np.array(list(_spans_of(shard, stage.tables.types, reader.text)), np.int64)
    spans = spans.reshape(-1, 3)
    states = _states(starts, ends, opens, spans)
    splits = _splits(starts, ends, spans[:, 1:].ravel())
    return Steps(keys, sorts, splits, states, opens, np.full(count, repeats), cue_counts, cues)


def _cues(observer: Any, opens: Array) -> tuple[Array, Array]:
    """Return how many cues each step has, and all of them end to end."""
    ends, cues = bytearray(), bytearray()
    for first, end in pairwise([*np.flatnonzero(opens).tolist(), len(opens)]):
        observer.observe(first, end)
        ends += observer.cue_starts[1 : end - first + 1]
        cues += observer.cues[: observer.cue_count]
    running = np.frombuffer(ends, np.int32)  # Each sentence's count starts from 0 again.
    return np.where(opens, running, np.diff(running, prepend=0)), np.frombuffer(cues, np.uint64)


def _spans_of(
    shard: Sequence[Marked], types: Sequence[str], joined: Text
) -> Iterator[tuple[int, int, int]]:
    """Yield the number of each span's type, and its positions in the shard's `joined` texts."""
    offset = 0
    for text, spans in shard:
        for kind, a, b in spans:
            yield types.index(kind), joined.position_of(offset + a), joined.position_of(offset + b)
        offset += len(text) + len(SEPARATOR)


def _states(starts: Array, ends: Array, opens: Array, spans: Array) -> Array:
    """Return each step's state, by the first span that it touches. No span outlasts a sentence."""
    owners = np.searchsorted(spans[:, 2], starts, side="right")
    kinds, span_starts, _ = np.vstack([spans, [0, np.iinfo(np.int64).max, 0]])[owners].T
    is_inside = span_starts < ends
    goes_on = is_inside & np.roll(is_inside, 1) & (owners == np.roll(owners, 1)) & (opens == 0)
    is_last = ~np.roll(goes_on, -1)
    positions = np.where(
        goes_on,
        np.where(is_last, layout.END, layout.INSIDE),
        np.where(is_last, layout.SINGLE, layout.BEGIN),
    )
    return np.where(is_inside, 1 + layout.POSITIONS * kinds + positions, 0)


def _splits(starts: Array, ends: Array, borders: Array) -> Array:
    """Return, for each step, a bit for each offset inside it that is one of the `borders`."""
    steps = np.searchsorted(ends, borders, side="right")
    offsets = borders - np.concatenate([starts, [np.iinfo(np.int32).max]])[steps]
    is_within = (offsets > 0) & (offsets <= layout.LAST_SPLIT)
    splits = np.zeros(len(starts), np.int64)
    np.bitwise_or.at(splits, steps[is_within], 1 << offsets[is_within])
    return splits
