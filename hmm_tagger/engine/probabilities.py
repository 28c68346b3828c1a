"""Finds what a model says beyond its best answer: scores, confidences and runners-up."""

import math
from itertools import islice, pairwise
from typing import Any, NamedTuple

from hmm_tagger.engine.engine import Engine, ReaderContext
from hmm_tagger.engine.plans import CUTS, GIVEN_TAGS, LOOKED_UP
from hmm_tagger.engine.splitting import Segment
from hmm_tagger.engine.tagging import Decode, LookUp
from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.sparse.costs import COST_SCALE
from hmm_tagger.hmm.sparse.nbest import cheapest_paths
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.tagging.layout import LONGEST_LATTICE

MAX_EXPONENT = 700  # of e, near the most that a float holds


class Score(NamedTuple):
    """A natural log-likelihood over `length` predictions: words or characters, and their ends."""

    log_likelihood: float
    length: int

    @property
    def perplexity(self) -> float:
        """The perplexity, which is infinite where a float cannot hold it."""
        exponent = -self.log_likelihood / max(self.length, 1)
        return math.exp(exponent) if exponent < MAX_EXPONENT else math.inf


class Tagging(NamedTuple):
    tags: list[str]
    probability: float  # given the words


def score_characters(engine: Engine, text: str) -> Score:
    """Return the segmenter's likelihood of a text, summed over every way to cut it."""
    if not text.strip():
        return Score(0.0, 0)
    with engine.on_text(CUTS, text.strip()) as reader:
        decoder = reader.stage(Segment).decoder
        decoder.load_rows()  # without the second look, so that all texts sum to one
        return Score(CutPosteriors(decoder).log_likelihood, decoder.units.count + 1)


def score_words(engine: Engine, sentences: list[list[str]]) -> Score:
    """Return the tagger's likelihood of sentences, summed over every tagging."""
    total, length = 0.0, 0
    for words in filter(None, sentences):
        with engine.on_words(LOOKED_UP, [words]) as reader:
            decoder = reader.stage(LookUp).decoder
            decoder.fill_lattice(0, len(words))
            total += decoder.posteriors.compute(1.0)
            unknown = (word for n, word in enumerate(words) if decoder.shortlists[n] < 0)
            total += sum(engine.character_model().log_probability(word) for word in unknown)
        length += len(words) + 1
    return Score(total, length)


def tag_probabilities(engine: Engine, words: list[str], fixed: list[int]) -> list[dict[str, float]]:
    """Return the posterior of each word's plausible tags, given the `fixed` ones."""
    with _on_sentence(engine, words, fixed) as reader:
        decoder, overruled = _lattice_in(reader)
        lattice, names = decoder.lattice, reader.tag_names
        decoder.posteriors.compute(decoder.temperature)
        marginals = memoryview(decoder.posteriors.marginals)
        steps = pairwise(memoryview(lattice.first_candidates)[1 : len(words) + 2])
        return [
            {overruled[word]: 1.0}
            if word in overruled
            else {names[lattice.tags[c]]: min(marginals[c], 1.0) for c in range(first, end)}
            for word, (first, end) in enumerate(steps)
        ]


def best_taggings(engine: Engine, words: list[str], count: int) -> list[Tagging]:
    """Return the `count` likeliest taggings, best first."""
    with _on_sentence(engine, words, []) as reader:
        decoder, overruled = _lattice_in(reader)
        if not overruled:
            return _taggings(decoder, reader.tag_names, overruled, count)
        # Paths that differ only under a user's tag would look alike, so keep the best there.
        _, best = next(cheapest_paths(decoder.lattice))
        fixed = [decoder.lattice.tags[c] if n in overruled else 0 for n, c in enumerate(best)]
    with _on_sentence(engine, words, fixed) as reader:
        return _taggings(_lattice_in(reader)[0], reader.tag_names, overruled, count)


def _taggings(
    decoder: Any, names: tuple[str, ...], overruled: dict[int, str], count: int
) -> list[Tagging]:
    log_total = decoder.posteriors.compute(decoder.temperature)
    taggings = []
    for cost, path in islice(cheapest_paths(decoder.lattice), count):
        tags = [overruled.get(n) or names[decoder.lattice.tags[c]] for n, c in enumerate(path)]
        probability = math.exp(-cost / (COST_SCALE * decoder.temperature) - log_total)
        taggings.append(Tagging(tags, min(probability, 1.0)))
    return taggings


def _on_sentence(engine: Engine, words: list[str], fixed: list[int]) -> ReaderContext:
    if len(words) > LONGEST_LATTICE:
        raise LimitError(
            f"The sentence has {len(words):,} words, and the limit for probabilities is "
            f"{LONGEST_LATTICE:,}. Split it into sentences."
        )
    return engine.on_words(GIVEN_TAGS, [words], [fixed])


def _lattice_in(reader: Any) -> tuple[Any, dict[int, str]]:
    """Return the decoder with one sentence's lattice, and any user tags outside the tagset."""
    decoder = reader.stage(Decode).decoder
    if not reader.words.count:
        decoder.fill_lattice(0, 0)
    first_label = decoder.lattice.transitions.tag_count
    tags = enumerate(memoryview(decoder.tags)[: reader.words.count])
    return decoder, {word: reader.tag_names[tag] for word, tag in tags if tag >= first_label}
