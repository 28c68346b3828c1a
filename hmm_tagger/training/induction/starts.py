"""Where Baum-Welch starts: the odds of each state for each symbol, as [symbol, state]."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from hmm_tagger.hmm.dense.parameters import Floats, Ids, normalised
from hmm_tagger.training.induction.bigrams import Bigrams
from hmm_tagger.training.induction.symbols import Symbols, shape_of

CONTEXT_WORDS = 300
CONTEXT_CLASSES = 80
SHAPE_WEIGHT = 0.4  # A word's neighbours have the weight 1.
RESTARTS = 8
ROUNDS = 15
STRAY_ODDS = 0.002  # Each state outside a word's class starts with these odds.


def from_neighbours(symbols: Symbols, bigrams: Bigrams, state_count: int, seed: int) -> Floats:
    """Cluster words by their neighbours and their first character, with k-means.

    Neighbours are first told apart as words, and then as the many classes that those give.
    """
    generator = np.random.default_rng(seed)
    shapes = [name[0] if isinstance(name, tuple) else shape_of(str(name)) for name in symbols.names]
    _, kinds = np.unique([shape[:1] for shape in shapes], return_inverse=True)
    spelling = SHAPE_WEIGHT * np.eye(kinds.max() + 1)[kinds]

    def described(classes: Ids) -> Floats:
        sides = bigrams.neighbours(np.append(classes, classes.max() + 1))
        return np.hstack([*(np.sqrt(normalised(side) / 2) for side in sides), spelling])

    ranks = np.argsort(np.argsort(-bigrams.frequencies, kind="stable"))
    points = described(ranks.clip(max=CONTEXT_WORDS))
    _, classes = _k_means(points, np.sqrt(bigrams.frequencies), CONTEXT_CLASSES, generator)
    points = described(classes)
    runs = (_k_means(points, bigrams.frequencies, state_count, generator) for _ in range(RESTARTS))
    _, classes = max(runs, key=lambda run: run[0])
    return normalised(np.eye(state_count)[classes] + STRAY_ODDS)


def from_dictionary(symbols: Symbols, tags: list[str]) -> Floats:
    """Share a listed word evenly among its tags. Any other follows listed words spelt like it."""
    columns = {tag: column for column, tag in enumerate(tags)}
    by_spelling: dict[Hashable, Floats] = defaultdict(lambda: np.zeros(len(tags)))
    for word, allowed in symbols.dictionary.items():
        share = 1 / len(allowed)
        by_spelling[symbols.spelling_class(word)][[columns[tag] for tag in allowed]] += share
    overall = normalised(np.sum(list(by_spelling.values()), axis=0))
    odds = np.zeros((len(symbols), len(tags)))
    for row, name in zip(odds, symbols.names, strict=True):
        kind = symbols.class_of(name) if isinstance(name, str) else name
        if isinstance(kind, frozenset):
            row[[columns[tag] for tag in kind]] = 1
        else:
            row += by_spelling[kind] + overall
    return normalised(odds)


def _k_means(
    points: Floats, weights: Floats, count: int, generator: np.random.Generator
) -> tuple[float, Ids]:
    """Return the points' weighted cosine similarity to their centres, and each one's class."""
    count = min(count, int(np.count_nonzero(weights)))
    centres = points[generator.choice(len(points), count, replace=False, p=weights / weights.sum())]
    for _ in range(ROUNDS):
        similarities = points @ centres.T
        classes = similarities.argmax(axis=1)
        centres = (np.eye(count)[classes] * weights[:, None]).T @ points
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-9)
    return float(similarities.max(axis=1) @ weights), classes
