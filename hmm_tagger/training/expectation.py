"""The E-step on raw text: the counts that a model expects the text's tags and cuts to have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import accumulate, chain
from typing import TypeVar

from hmm_tagger.base.parallel import map_shards
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.engine.workspace import Workspace
from hmm_tagger.model import Model
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.expectation import Expectation
from hmm_tagger.training.counting import ModelCounts, add_up
from hmm_tagger.training.raw_text import sentences_of

Counts = TypeVar("Counts", TagCounts, CutCounts)

MAX_EXPECTED_TRIPLES = 2_000_000  # so that memory stops growing with the length of the text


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
    return counts._replace(tags=_with_fewer(counts.tags), cuts=_with_fewer(counts.cuts))


def _with_fewer(counts: Counts | None) -> Counts | None:
    if counts is None or len(counts.expected) <= MAX_EXPECTED_TRIPLES:
        return counts
    return counts.with_expected(counts.expected.largest(MAX_EXPECTED_TRIPLES))


def _expect_shard(model: Model, shard: list[Passage]) -> tuple[float, ModelCounts]:
    workspace = model.pool.take()
    log_likelihood, tags, cuts = 0.0, None, None
    sentences = sentences_of(model, shard)
    if model.tags and sentences:
        if parts_of(model).multiwords:
            sentences = [_expanded(model, words) for words in sentences]
        log_likelihood, tags = _expect_tags(model, workspace, sentences)
    if model.segments:
        texts = (passage.text or "".join(passage.items()) for passage in shard)
        log_likelihood, cuts = _expect_cuts(workspace, "\n".join(texts))
    model.pool.give_back(workspace)
    return log_likelihood, ModelCounts(tags, cuts, len(sentences), sum(map(len, sentences)))


def _expanded(model: Model, tokens: list[str]) -> list[str]:
    """The words that the model reads in these tokens.

    Counted as it is written, French `au` would become a known word, and stop being `à le`.
    """
    readings = {(x.start, x.text): x.words for x in model.analyze(" ".join(tokens)) if x.words}
    starts = accumulate((len(token) + 1 for token in tokens), initial=0)
    words = []
    for start, token in zip(starts, tokens, strict=False):
        words += [word.text for word in readings.get((start, token), ())] or [token]
    return words


def _expect_tags(
    model: Model, workspace: Workspace, sentences: list[list[str]]
) -> tuple[float, TagCounts]:
    workspace.load_sentences(sentences)
    workspace.tagger.look_up()
    expectation = Expectation(workspace.tagger)
    looked_up = zip(
        chain.from_iterable(sentences), memoryview(workspace.tagger.shortlists), strict=False
    )
    unknown = Counter(word for word, shortlist in looked_up if shortlist < 0)
    spelling = sum(n * model.character_model.log_probability(word) for word, n in unknown.items())
    counts = TagCounts.expected_in(sentences, expectation, model.tags)
    return expectation.log_likelihood + spelling, counts


def _expect_cuts(workspace: Workspace, text: str) -> tuple[float, CutCounts]:
    workspace.load(text)
    workspace.units.read(workspace.text)
    workspace.segmenter.load_rows()
    posteriors = CutPosteriors(workspace.segmenter)
    return posteriors.log_likelihood, CutCounts.expected_in(workspace.units, posteriors)
