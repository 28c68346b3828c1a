"""Trains one layer of the second HMM, on what the first one makes of a corpus's raw text."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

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
from hmm_tagger.spans import layout
from hmm_tagger.spans.estimation import (
    MAX_KEPT_CUES,
    Examples,
    bare_tables,
    corrected_tables,
    entries_of,
    fitted_tables,
)
from hmm_tagger.spans.tables import Marked, SpanTables
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import Span
from hmm_tagger.text.text import Text

Corpora = Sequence[Sequence[Marked]]

MAX_CORRECTED_LENGTH = 100_000  # A corpus of more characters need not come out as labelled.
CORRECTION_ROUNDS = 6  # The last round takes all of the sentences.
MAX_REPEATS = 20
# For each role: how often a word must be seen, and the share of its uses that end or are in a span.
MIN_CLOSINGS, MIN_CLOSING_SHARE = 5, 0.15
MIN_BREAKING_USES, MAX_BREAKING_SHARE = 20, 0.02
MIN_NEVER_USES, MAX_NEVER_SHARE = 100, 0.002
MIN_SORT_USES, MAX_SORT_SHARE = 150, 0.005


class Steps(NamedTuple):
    """What was observed of some text, and the state of each step.

    splits   for each step, a bit for each offset inside it at which a span starts or ends
    """

    keys: Array
    sorts: Array
    splits: Array
    states: Array
    opens: Array
    repeats: Array
    cue_counts: Array
    cues: Array


def learnt_layer(
    parts: Parts,
    part: str,
    corpora: Corpora,
    weights: Sequence[float],
    new_types: Sequence[str],
    base: SpanTables | None = None,
    rivals: Sequence[Marked] = (),
    max_cues: int = MAX_KEPT_CUES,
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
        corrections = _latest([*(base.corrections() if base else ()), *sentences])
        corpora, weights = [corrections], [1]

    observe = partial(_observed_in, parts, part)
    words = observe(bare_tables(types, {}), corpora, weights, with_cues=False)
    entries = _corrected_entries(words, base) if base else _word_entries(words)
    bare = bare_tables(types, entries)
    if base:
        bare = bare.with_on_request(base.on_request).with_samples(base.samples())
    if not (base and corrections):
        steps = observe(bare, corpora, weights)
        if rivals:
            as_own = [Marked(text, [(types[0], a, b) for _, a, b in x]) for text, x in rivals]
            steps = _joined([steps, _as_outside(observe(bare, [as_own], [1]))])
        base = fitted_tables(bare, _examples(steps), base, max_cues)
    # Only the sentences that come out wrong are learnt again, so that the rest changes least.
    layer = base
    wrong: dict[int, Marked] = {}
    for number in range(1, CORRECTION_ROUNDS + 1):
        missed = _missed(parts, part, layer, corrections)
        if missed.keys() <= wrong.keys():
            break
        wrong |= missed if number < CORRECTION_ROUNDS else dict(enumerate(corrections))
        layer = corrected_tables(bare, _examples(observe(bare, [[*wrong.values()]], [1])), base)
    return layer.with_corrections(corrections)


def answers_of(
    parts: Parts, part: str, layer: SpanTables, sentences: Sequence[Marked]
) -> list[list[Span]]:
    """Return the spans that one layer finds in each sentence."""
    finder = MentionFinder(Engine(parts.with_layers(part, [layer])), part)
    answers = finder.find_all([sentence.text for sentence in sentences], layer.types, False)
    return [[Span(x.type, x.start, x.end) for x in mentions] for mentions in answers]


def _missed(
    parts: Parts, part: str, layer: SpanTables, sentences: list[Marked]
) -> dict[int, Marked]:
    """Return the sentences in which the layer finds other spans than theirs, by their index."""
    answers = answers_of(parts, part, layer, sentences)
    return {
        number: sentence
        for number, (sentence, found) in enumerate(zip(sentences, answers, strict=True))
        if found != sentence.spans
    }


def _observed_in(
    parts: Parts,
    part: str,
    tables: SpanTables,
    corpora: Corpora,
    weights: Sequence[float],
    with_cues: bool = True,
) -> Steps:
    engine = Engine(parts.with_layers(part, [tables]))
    plan = Plan((*TAGS_OF_TEXT, MarkOwnTypes, layer_stage(Observe, part, 0)), Reader)
    shards = [
        _observed(engine, plan, shard, min(round(weight), MAX_REPEATS), with_cues)
        for corpus, weight in zip(corpora, weights, strict=True)
        for shard in shards_of(corpus, BATCH_LENGTH, lambda sentence: len(sentence.text))
    ]
    return _joined(shards)


def _joined(shards: list[Steps]) -> Steps:
    return Steps(*map(np.concatenate, zip(*shards, strict=True)))


def _as_outside(steps: Steps) -> Steps:
    """Count only the steps inside spans, and count them as outside."""
    return steps._replace(states=0 * steps.states, repeats=steps.repeats * (steps.states > 0))


def _examples(steps: Steps) -> Examples:
    cue_starts = np.concatenate([[0], steps.cue_counts.cumsum()])
    return Examples(steps.cues, cue_starts, steps.states, steps.repeats, steps.opens)


def _latest(corrections: list[Marked]) -> list[Marked]:
    """Return the latest texts that fit in the limit, each with the labels that it got last."""
    kept: dict[str, Marked] = {}
    room = MAX_CORRECTED_LENGTH
    for sentence in reversed(corrections):
        if sentence.text not in kept and (room := room - len(sentence.text)) >= 0:
            kept[sentence.text] = sentence
    return list(reversed(kept.values()))


def _observed(
    engine: Engine, plan: Plan, shard: Sequence[Marked], repeats: int, with_cues: bool
) -> Steps:
    with engine.on_text(plan, SEPARATOR.join(sentence.text for sentence in shard)) as reader:
        stage = reader.stage(Observe)
        observer, steps, count = stage.observer, stage.observer.steps, stage.observer.steps.count
        arrays = observer.keys, observer.sorts, steps.starts, steps.ends, steps.opens
        keys, sorts, starts, ends, opens = (np.array(array[:count]) for array in arrays)
        cue_counts, cues = _cues(observer, opens if with_cues else opens[:0])
        placed = _spans_of(shard, stage.tables.types, reader.text)
        spans = np.array(list(placed), np.int64).reshape(-1, 3)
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
    """A step is in the first span that it touches. A span ends where the model ends a sentence."""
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
    steps = np.searchsorted(ends, borders, side="right")
    offsets = borders - np.concatenate([starts, [np.iinfo(np.int32).max]])[steps]
    is_within = (offsets > 0) & (offsets <= layout.LAST_SPLIT)
    splits = np.zeros(len(starts), np.int64)
    np.bitwise_or.at(splits, steps[is_within], 1 << offsets[is_within])
    return splits


def _word_entries(words: Steps) -> dict[int, int]:
    """Return the role and the splits of each word, and an entry for each sort that is ruled out."""
    is_inside = words.states > 0
    sorts, sort_numbers, sort_uses = np.unique(words.sorts, return_inverse=True, return_counts=True)
    sort_shares = np.bincount(sort_numbers, is_inside) / sort_uses
    is_ruled_out = (sort_uses >= MIN_SORT_USES) & (sort_shares < MAX_SORT_SHARE)
    keys, numbers, uses = np.unique(words.keys, return_inverse=True, return_counts=True)
    is_closing = is_inside & ((words.states - 1) % layout.POSITIONS == layout.END)
    inside, closings, exceptions = (
        np.bincount(numbers, x, len(keys))
        for x in (is_inside, is_closing, is_inside & is_ruled_out[sort_numbers])
    )
    values = np.zeros(len(keys), np.int64)
    np.bitwise_or.at(values, numbers, words.splits << layout.SPLIT_SHIFT)
    values |= layout.CLOSES * ((closings >= MIN_CLOSINGS) & (closings > MIN_CLOSING_SHARE * uses))
    values |= layout.BREAKS * ((uses >= MIN_BREAKING_USES) & (inside < MAX_BREAKING_SHARE * uses))
    values |= layout.NEVER_IN * ((uses >= MIN_NEVER_USES) & (inside < MAX_NEVER_SHARE * uses))
    values |= layout.WAS_IN * (exceptions > MAX_NEVER_SHARE * uses)
    entries = dict(zip(keys[values > 0].tolist(), values[values > 0].tolist(), strict=True))
    return entries | dict.fromkeys(sorts[is_ruled_out].tolist(), layout.NEVER_IN)


def _corrected_entries(words: Steps, base: SpanTables) -> dict[int, int]:
    """A base's roles stay, since its cues were made with them, but a span's words are let in."""
    entries = dict(zip(*(x.tolist() for x in entries_of(base.arrays, "words")), strict=True))
    inside = words.states > 0
    for key, splits in zip(words.keys[inside].tolist(), words.splits[inside].tolist(), strict=True):
        role = entries.get(key, 0) & ~layout.NEVER_IN | layout.WAS_IN
        entries[key] = role | splits << layout.SPLIT_SHIFT
    return entries
