"""What a model's probabilities say beyond the best answer: scores, confidences and runners-up."""

import math
from itertools import islice, pairwise
from typing import NamedTuple

from hmm_tagger.engine.steps import TAG
from hmm_tagger.engine.workspace import Workspace
from hmm_tagger.errors import LimitError
from hmm_tagger.hmm.sparse.costs import COST_SCALE
from hmm_tagger.hmm.sparse.nbest import cheapest_paths
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.tagging.character_model import CharacterModel
from hmm_tagger.tagging.layout import LONGEST_LATTICE

MAX_EXPONENT = 700  # of e, near the most that a float holds


class Score(NamedTuple):
    """A natural log-likelihood over `length` predictions: words or characters, and their ends."""

    log_likelihood: float
    length: int

    @property
    def perplexity(self) -> float:
        """Infinite where a float cannot hold it."""
        exponent = -self.log_likelihood / max(self.length, 1)
        return math.exp(exponent) if exponent < MAX_EXPONENT else math.inf


class Tagging(NamedTuple):
    tags: list[str]
    probability: float  # given the words


def score_characters(workspace: Workspace, text: str) -> Score:
    """The segmenter's likelihood of a text, summed over every way to cut it."""
    if not text.strip():
        return Score(0.0, 0)
    workspace.load(text.strip())
    workspace.units.read(workspace.text)
    workspace.segmenter.load_rows()
    return Score(CutPosteriors(workspace.segmenter).log_likelihood, workspace.units.count + 1)


def score_words(
    workspace: Workspace, sentences: list[list[str]], spelling: CharacterModel
) -> Score:
    """The tagger's likelihood of sentences, summed over every tagging."""
    decoder = workspace.tagger
    total, length = 0.0, 0
    for words in filter(None, sentences):
        workspace.load_sentences([words])
        decoder.look_up()
        decoder.fill_lattice(0, len(words))
        total += decoder.posteriors.compute(1.0)
        unknown = (word for n, word in enumerate(words) if decoder.shortlists[n] < 0)
        total += sum(map(spelling.log_probability, unknown))
        length += len(words) + 1
    return Score(total, length)


def tag_probabilities(
    workspace: Workspace, words: list[str], fixed: dict[int, int]
) -> list[dict[str, float]]:
    """For each word, the posterior of each of its plausible tags, given the `fixed` ones."""
    overruled = _fill_lattice(workspace, words, fixed)
    lattice, posteriors = workspace.tagger.lattice, workspace.tagger.posteriors
    posteriors.compute(workspace.tagger.temperature)
    marginals = memoryview(posteriors.marginals)
    steps = pairwise(memoryview(lattice.first_candidates)[1 : len(words) + 2])
    return [
        {overruled[word]: 1.0}
        if word in overruled
        else {
            workspace.tag_names[lattice.tags[c]]: min(marginals[c], 1.0) for c in range(first, end)
        }
        for word, (first, end) in enumerate(steps)
    ]


def best_taggings(workspace: Workspace, words: list[str], count: int) -> list[Tagging]:
    """The `count` likeliest taggings, best first."""
    overruled = _fill_lattice(workspace, words, {})
    lattice = workspace.tagger.lattice
    if overruled:  # paths that differ only under a user's tag would look alike, so keep the best
        _, best = next(cheapest_paths(lattice))
        _fill_lattice(workspace, words, {word: lattice.tags[best[word]] for word in overruled})
    log_total = workspace.tagger.posteriors.compute(workspace.tagger.temperature)
    taggings = []
    for cost, path in islice(cheapest_paths(lattice), count):
        tags = [
            overruled.get(n) or workspace.tag_names[lattice.tags[c]] for n, c in enumerate(path)
        ]
        probability = math.exp(-cost / (COST_SCALE * workspace.tagger.temperature) - log_total)
        taggings.append(Tagging(tags, min(probability, 1.0)))
    return taggings


def _fill_lattice(workspace: Workspace, words: list[str], fixed: dict[int, int]) -> dict[int, str]:
    """Build one sentence's lattice, where `fixed` has the numbers of some words' tags.

    Returns the words whose user tag is outside the tagset.
    """
    if len(words) > LONGEST_LATTICE:
        raise LimitError(
            f"The sentence has {len(words):,} words, and the limit for probabilities is "
            f"{LONGEST_LATTICE:,}. Split it into sentences."
        )
    decoder = workspace.tagger
    workspace.load_sentences([words])
    for word, tag in fixed.items():
        decoder.tags[word] = tag
    if words:
        workspace.run(TAG)
    else:
        decoder.fill_lattice(0, 0)
    first_label = decoder.lattice.transitions.tag_count
    tags = enumerate(memoryview(decoder.tags)[: len(words)])
    return {word: workspace.tag_names[tag] for word, tag in tags if tag >= first_label}
