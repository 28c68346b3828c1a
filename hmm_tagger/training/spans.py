"""Trains a model's second HMM, on what its first one makes of a corpus's raw text."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.base.pieces import BATCH_LENGTH
from hmm_tagger.engine.engine import SEPARATOR, Engine
from hmm_tagger.engine.reader import Reader
from hmm_tagger.engine.stage import Plan
from hmm_tagger.errors import InputError, LimitError
from hmm_tagger.extraction.mentions import RAW_TAGGING, Observe
from hmm_tagger.hmm.trigram_counts import Array
from hmm_tagger.spans import layout
from hmm_tagger.spans.estimation import Examples, bare_tables, entries_of, estimate_spans
from hmm_tagger.spans.tables import Marked, SpanTables
from hmm_tagger.storage.parts import Parts
from hmm_tagger.text.words import Words

MAX_CORRECTED_LENGTH = 100_000  # characters; a longer corpus is learnt, but not insisted on
MIN_SPANS_TO_REPLACE = 100  # a corpus with fewer adds its types, even if it has none of the model's
MAX_REPEATS = 20
# For each role: how often a word must be seen, and the share of its uses that end or are in a span.
MIN_CLOSINGS, MIN_CLOSING_SHARE = 5, 0.15
MIN_BREAKING_USES, MAX_BREAKING_SHARE = 20, 0.02
MIN_NEVER_USES, MAX_NEVER_SHARE = 100, 0.002


class Steps(NamedTuple):
    """What was observed of some text, and the state of each step.

    splits   for each step, a bit for each place inside it at which a span starts or ends
    """

    keys: Array
    splits: Array
    states: Array
    opens: Array
    repeats: Array
    cue_counts: Array
    cues: Array


def with_spans(
    parts: Parts, part: str, corpora: Sequence[Sequence[Marked]], weights: Sequence[float]
) -> Parts:
    """`parts` with the `part` "entities" or "noun_phrases" learnt, or corrected if it has one."""
    sentences = [sentence for corpus in corpora for sentence in corpus]
    kinds = [kind for sentence in sentences for kind, _, _ in sentence.spans]
    base: SpanTables | None = getattr(parts, part)
    if base and len(kinds) >= MIN_SPANS_TO_REPLACE and set(base.types).isdisjoint(kinds):
        base = None
    types = _checked_types([*(base.types if base else ()), *sorted(set(kinds))])
    corrections = []
    if base and sum(len(sentence.text) for sentence in sentences) <= MAX_CORRECTED_LENGTH:
        corrections = _latest([*base.corrections(), *sentences])
        corpora, weights = [corrections], [1]

    def observed(tables: SpanTables, with_cues: bool) -> Steps:
        engine = Engine(parts._replace(**{part: tables}))  # type: ignore[arg-type]
        shards = [
            _observed(engine, part, shard, min(round(weight), MAX_REPEATS), with_cues)
            for corpus, weight in zip(corpora, weights, strict=True)
            for shard in shards_of(corpus, BATCH_LENGTH, lambda sentence: len(sentence.text))
        ]
        return Steps(*map(np.concatenate, zip(*shards, strict=True)))

    bare = bare_tables(types, _word_entries(observed(bare_tables(types, {}), False), base))
    steps = observed(bare, True)
    cue_starts = np.append(0, steps.cue_counts.cumsum())
    keys, cues = np.unique(steps.cues, return_inverse=True)
    examples = Examples(keys, cues, cue_starts, steps.states, steps.repeats, steps.opens)
    learnt: dict[str, Any] = {part: estimate_spans(bare, examples, base, corrections)}
    return parts._replace(**learnt, shipped_name=None)


def _checked_types(names: list[str]) -> list[str]:
    types = list(dict.fromkeys(names))
    if not types:
        raise InputError(
            "The corpus marks no span. Give labels such as B-PER and I-PER, not only O."
        )
    if len(types) > layout.MAX_TYPES:
        raise LimitError(
            f"There are {len(types):,} types, and the limit is {layout.MAX_TYPES}. Merge some."
        )
    return types


def _latest(corrections: list[Marked]) -> list[Marked]:
    """The last word on each text, for as many of the latest texts as may be insisted on."""
    kept: dict[str, Marked] = {}
    room = MAX_CORRECTED_LENGTH
    for sentence in reversed(corrections):
        if sentence.text not in kept and (room := room - len(sentence.text)) >= 0:
            kept[sentence.text] = sentence
    return list(reversed(kept.values()))


@cache
def _plan(part: str) -> Plan:
    class ObservePart(Observe):
        def __init__(self, workspace: Any) -> None:
            super().__init__(workspace, part)

    return Plan((*RAW_TAGGING, ObservePart), Reader)


def _observed(
    engine: Engine, part: str, shard: Sequence[Marked], repeats: int, with_cues: bool
) -> Steps:
    with engine.on_text(_plan(part), SEPARATOR.join(sentence.text for sentence in shard)) as reader:
        stage = reader.stage(Observe)
        observer, count = stage.observer, stage.observer.steps.count
        reader.text.write_offsets(observer.steps, written := Words())
        arrays = observer.keys, written.starts, written.ends, written.opens
        keys, starts, ends, opens = (np.array(array[:count]) for array in arrays)
        cue_counts, cues = _cues(observer, opens if with_cues else opens[:0])
    spans = np.array(list(_spans_of(shard, stage.tables.types)), np.int64).reshape(-1, 3)
    states = _states(starts, ends, opens, spans)
    splits = _splits(starts, ends, spans[:, 1:].ravel())
    return Steps(keys, splits, states, opens, np.full(count, repeats), cue_counts, cues)


def _cues(observer: Any, opens: Array) -> tuple[Array, Array]:
    """How many each step has, and all of them end to end."""
    ends, cues = bytearray(), bytearray()
    for first, end in pairwise([*np.flatnonzero(opens).tolist(), len(opens)]):
        observer.observe(first, end)
        ends += observer.cue_starts[1 : end - first + 1]
        cues += observer.cues[: observer.cue_count]
    running = np.frombuffer(ends, np.int32)  # each sentence's count starts from 0 again
    return np.where(opens, running, np.diff(running, prepend=0)), np.frombuffer(cues, np.uint64)


def _spans_of(shard: Sequence[Marked], types: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    """The number of each span's type, and its offsets in the shard's texts when they are joined."""
    offset = 0
    for text, spans in shard:
        yield from ((types.index(kind), offset + a, offset + b) for kind, a, b in spans)
        offset += len(text) + len(SEPARATOR)


def _states(starts: Array, ends: Array, opens: Array, spans: Array) -> Array:
    """A step is in the first span that it touches. A span ends where the model ends a sentence."""
    owners = np.searchsorted(spans[:, 2], starts, side="right")
    kinds, span_starts, _ = np.vstack([spans, [0, np.iinfo(np.int64).max, 0]])[owners].T
    is_inside = span_starts < ends
    goes_on = is_inside & np.roll(is_inside, 1) & (owners == np.roll(owners, 1)) & (opens == 0)
    is_last = ~np.roll(goes_on, -1)
    places = np.where(
        goes_on,
        np.where(is_last, layout.END, layout.INSIDE),
        np.where(is_last, layout.SINGLE, layout.BEGIN),
    )
    return np.where(is_inside, 1 + layout.PLACES * kinds + places, 0)


def _splits(starts: Array, ends: Array, borders: Array) -> Array:
    steps = np.searchsorted(ends, borders, side="right")
    offsets = borders - np.append(starts, np.iinfo(np.int32).max)[steps]
    is_within = (offsets > 0) & (offsets <= layout.LAST_SPLIT)
    splits = np.zeros(len(starts), np.int64)
    np.bitwise_or.at(splits, steps[is_within], 1 << offsets[is_within])
    return splits


def _word_entries(words: Steps, base: SpanTables | None) -> dict[int, int]:
    """Each word's role and splits. A base's roles stay, since its cues were made with them."""
    keys, numbers, uses = np.unique(words.keys, return_inverse=True, return_counts=True)
    is_closing = (words.states > 0) & ((words.states - 1) % layout.PLACES == layout.END)
    inside, closings = (np.bincount(numbers, x, len(keys)) for x in (words.states > 0, is_closing))
    values = np.zeros(len(keys), np.int64)
    np.bitwise_or.at(values, numbers, words.splits << layout.ROLE_BITS)
    if base is None:
        closes = (closings >= MIN_CLOSINGS) & (closings > MIN_CLOSING_SHARE * uses)
        breaks = (uses >= MIN_BREAKING_USES) & (inside < MAX_BREAKING_SHARE * uses)
        is_never_in = (uses >= MIN_NEVER_USES) & (inside < MAX_NEVER_SHARE * uses)
        values |= closes * layout.CLOSES | breaks * layout.BREAKS | is_never_in * layout.NEVER_IN
        return dict(zip(keys[values > 0].tolist(), values[values > 0].tolist(), strict=True))
    entries = dict(zip(*(x.tolist() for x in entries_of(base.arrays, "words")), strict=True))
    for key, value in zip(keys[inside > 0].tolist(), values[inside > 0].tolist(), strict=True):
        entries[key] = entries.get(key, 0) & ~layout.NEVER_IN | value
    return {key: value for key, value in entries.items() if value}
