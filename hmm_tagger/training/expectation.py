"""The E-step on raw text: the counts that a model expects the text's tags and cuts to have."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import accumulate, chain

from hmm_tagger.base.parallel import map_shards
from hmm_tagger.document import Passage
from hmm_tagger.engine import engine_of, parts_of
from hmm_tagger.engine.plans import CUTS, LOOKED_UP
from hmm_tagger.engine.splitting import Segment
from hmm_tagger.engine.tagging import LookUp
from hmm_tagger.model import Model
from hmm_tagger.segmentation.counts import CutCounts
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.tagging.counts import TagCounts
from hmm_tagger.tagging.expectation import Expectation
from hmm_tagger.training.counting import ModelCounts, add_up
from hmm_tagger.training.raw_text import sentences_of

MAX_EXPECTED_TRIPLES = 2_000_000  # so that memory stops growing with the length of the text


def expect(
    model: Model, shards: Iterable[list[Passage]], executor: Executor | None
) -> tuple[float, ModelCounts]:
    """Return the text's log-likelihood, by the segmenter if there is one, and expected counts."""
    log_likelihoods = []

    def counts() -> Iterator[ModelCounts]:
        for log_likelihood, expected in map_shards(_expect_shard, shards, executor, shared=model):
            log_likelihoods.append(log_likelihood)
            yield expected

    total = add_up(counts(), pruned)
    return sum(log_likelihoods), total


def pruned(counts: ModelCounts) -> ModelCounts:
    """Return `counts` without its smallest expected triples, where there are too many."""
    for name in ("tags", "cuts"):
        part = getattr(counts, name)
        if part is not None and len(part.expected) > MAX_EXPECTED_TRIPLES:
            fewer = part.with_expected(part.expected.largest(MAX_EXPECTED_TRIPLES))
            counts = counts._replace(**{name: fewer})
    return counts


def _expect_shard(model: Model, shard: list[Passage]) -> tuple[float, ModelCounts]:
    log_likelihood, tags, cuts = 0.0, None, None
    sentences = sentences_of(model, shard)
    if model.tags and sentences:
        if parts_of(model).multiwords:
            sentences = [_expanded(model, words) for words in sentences]
        log_likelihood, tags = _expect_tags(model, sentences)
    if model.segments:
        texts = (passage.text or "".join(passage.items()) for passage in shard)
        log_likelihood, cuts = _expect_cuts(model, "\n".join(texts))
    return log_likelihood, ModelCounts(tags, cuts, len(sentences), sum(map(len, sentences)))


def _expanded(model: Model, tokens: list[str]) -> list[str]:
    """Return the words that the model reads in these tokens.

    Counted as it is written, French `au` would become a known word, and stop being `à le`.
    """
    readings = {(x.start, x.text): x.words for x in model.analyze(" ".join(tokens)) if x.words}
    starts = accumulate((len(token) + 1 for token in tokens), initial=0)
    words = []
    for start, token in zip(starts, tokens, strict=False):
        words += [word.text for word in readings.get((start, token), ())] or [token]
    return words


def _expect_tags(model: Model, sentences: list[list[str]]) -> tuple[float, TagCounts]:
    """Return the sentences' log-likelihood, with unknown words' spellings, and expected counts."""
    with engine_of(model).on_words(LOOKED_UP, sentences) as reader:
        decoder = reader.stage(LookUp).decoder
        expectation = Expectation(decoder)
        words = zip(chain.from_iterable(sentences), memoryview(decoder.shortlists), strict=False)
        unknown = Counter(word for word, shortlist in words if shortlist < 0)
        counts = TagCounts.expected_in(sentences, expectation.items(), model.tags)
    log_probability = engine_of(model).character_model().log_probability
    spelling = sum(n * log_probability(word) for word, n in unknown.items())
    return expectation.log_likelihood + spelling, counts


def _expect_cuts(model: Model, text: str) -> tuple[float, CutCounts]:
    with engine_of(model).on_text(CUTS, text) as reader:
        decoder = reader.stage(Segment).decoder
        decoder.load_rows()  # without the second look, which no count gives
        posteriors = CutPosteriors(decoder)
        return posteriors.log_likelihood, CutCounts.expected_in(decoder.units, posteriors)
