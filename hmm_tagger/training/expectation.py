"""The E-step on raw text: the counts that a model expects the text's tags and cuts to have."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain, count
from typing import Any

import numpy as np

from hmm_tagger.hmm.trigram_counts import TrigramCounts, pack
from hmm_tagger.model import Model
from hmm_tagger.parallel import map_shards
from hmm_tagger.runtime.workspace import Workspace
from hmm_tagger.segmentation.counts import CutCounts, ids_of, with_histories
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.tagging.counts import TagCounts, number_entries
from hmm_tagger.tagging.expectation import Expectation
from hmm_tagger.tagging.layout import MAX_TAGS, TAG_BITS
from hmm_tagger.text.text import fold_all
from hmm_tagger.text.traits import BOUNDARY
from hmm_tagger.training.counting import ModelCounts, add_up
from hmm_tagger.training.raw_text import Passage, sentences_of

MAX_EXPECTED_TRIPLES = 2_000_000  # so that memory stops growing with the length of the text
MIN_CASE_POSTERIOR = 0.05


def expect(
    model: Model, shards: Iterable[list[Passage]], executor: Executor | None
) -> tuple[float, ModelCounts]:
    """The text's log-likelihood, by the segmenter if there is one, and its expected counts."""
    log_likelihoods = []

    def counts() -> Iterator[ModelCounts]:
        for log_likelihood, expected in map_shards(_expect_shard, shards, executor, shared=model):
            log_likelihoods.append(log_likelihood)
            yield expected

    total = add_up(counts(), pruned)
    return sum(log_likelihoods), total


def pruned(counts: ModelCounts) -> ModelCounts:
    """`counts` without the least of its expected triples, where there are too many."""
    tags, cuts = (
        part.with_expected(part.expected.largest(MAX_EXPECTED_TRIPLES))
        if part is not None and len(part.expected) > MAX_EXPECTED_TRIPLES
        else part
        for part in counts[:2]
    )
    return ModelCounts(tags, cuts, *counts[2:])  # type: ignore[arg-type]


def _expect_shard(model: Model, shard: list[Passage]) -> tuple[float, ModelCounts]:
    workspace = model.pool.take()
    log_likelihood, tags, cuts = 0.0, None, None
    sentences = sentences_of(model, shard)
    if model.tags and sentences:
        log_likelihood, tags = _expect_tags(model, workspace, sentences)
    if model.segments:
        texts = (passage if isinstance(passage, str) else "".join(passage) for passage in shard)
        log_likelihood, cuts = _expect_cuts(workspace, "\n".join(texts))
    model.pool.give_back(workspace)
    return log_likelihood, ModelCounts(tags, cuts, len(sentences), sum(map(len, sentences)))


def _expect_tags(
    model: Model, workspace: Workspace, sentences: list[list[str]]
) -> tuple[float, TagCounts]:
    workspace.load_sentences(sentences)
    workspace.tagger.look_up()
    expectation = Expectation(workspace.tagger)
    places, triples, weights = map(np.asarray, expectation.items())

    numbers: dict[Any, int] = defaultdict(count(1).__next__, {None: 0})
    stream = chain.from_iterable((*words, None) for words in sentences)
    histories = with_histories(np.fromiter(map(numbers.__getitem__, stream), np.int64), 0)
    tag_count = len(model.tags) + 1
    pairs = np.stack(
        [
            words[places] * tag_count + (triples >> shift * TAG_BITS & MAX_TAGS)
            for words, shift in zip(histories, (2, 1, 0), strict=True)
        ]
    )
    is_used = np.zeros(len(numbers) * tag_count, bool)
    is_used[pairs] = True
    words, tags = np.divmod(np.flatnonzero(is_used)[1:], tag_count)
    spellings = ["", *fold_all(list(numbers)[1:])]
    entries, ids = number_entries(
        zip(
            map(spellings.__getitem__, words.tolist()),
            map(model.tags.__getitem__, (tags - 1).tolist()),
            strict=True,
        )
    )
    expected = TrigramCounts.of(pack(*ids[np.cumsum(is_used)[pairs] - 1]), weights)

    looked_up = zip(
        chain.from_iterable(sentences), memoryview(workspace.tagger.entries), strict=False
    )
    unknown = Counter(word for word, entry in looked_up if entry < 0)
    spelling = sum(n * model.character_model.log_probability(word) for word, n in unknown.items())
    return expectation.log_likelihood + spelling, TagCounts(
        entries, TrigramCounts.empty(), expected
    )


def _expect_cuts(workspace: Workspace, text: str) -> tuple[float, CutCounts]:
    workspace.load(text)
    workspace.units.read(workspace.text)
    workspace.segmenter.load_rows()
    posteriors = CutPosteriors(workspace.segmenter)
    weights = np.asarray(posteriors.case_buffer).reshape(-1, 8)
    units, cases = np.nonzero(weights >= MIN_CASE_POSTERIOR)
    symbols = with_histories(np.asarray(workspace.units.symbols)[: len(weights)], BOUNDARY)
    columns = (
        ids_of(column[units], cases >> shift & 1 | (column[units] == BOUNDARY))
        for column, shift in zip(symbols, (2, 1, 0), strict=True)
    )
    expected = TrigramCounts.of(pack(*columns), weights[units, cases])
    return posteriors.log_likelihood, CutCounts([], TrigramCounts.empty(), expected)
