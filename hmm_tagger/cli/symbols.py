"""What the commands do with a textbook HMM: a line's words are its symbols, and tags its states."""

import random
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from itertools import chain, repeat
from typing import Any

from hmm_tagger.document import Passage, Token, as_corpus
from hmm_tagger.engine.probabilities import Score
from hmm_tagger.errors import InputError
from hmm_tagger.evaluation import Evaluation, evaluate_output
from hmm_tagger.tagging.inspection import WORDS_PER_TAG, Overview, WordFacts
from hmm_tagger.textbook import HMM
from hmm_tagger.training.history import Iteration, Learning, likelihood_summary

ITERATIONS = 50
SAMPLE_LENGTH = 10


def annotate(
    hmm: HMM, passages: Iterable[Passage], *, decoding: str, confidence: bool = False
) -> list[list[Token]]:
    listed = [x._replace(words=x.words or (x.text or "").split()) for x in passages]
    sequences = _observations(hmm, (x.words for p in listed for x in p.sentences()))
    if decoding == "posterior":
        paths = list(map(hmm.posterior_decode, sequences))
    else:
        paths = [path.states for path in hmm.viterbi_batch(sequences)]
    states = list(chain.from_iterable(paths))
    confidences: Any = repeat(None)
    if confidence:
        rows = chain.from_iterable(hmm.posteriors(x).tolist() for x in sequences)
        confidences = (
            row[hmm.states.index(state)] for row, state in zip(rows, states, strict=True)
        )
    tags = map(str, states)
    return [
        [
            Token(word, next(tags), start, end, bisect(passage.breaks, number), next(confidences))
            for number, (word, (start, end)) in enumerate(
                zip(passage.words, passage.spans or (), strict=True)
            )
        ]
        for passage in map(Passage.placed, listed)
    ]


def evaluate(hmm: HMM, gold: Any, decoding: str) -> Evaluation:
    found = annotate(hmm, as_corpus(gold), decoding=decoding)
    return evaluate_output([[(x.text, x.tag) for x in tokens] for tokens in found], gold)


def scores(hmm: HMM, passages: Iterable[Passage]) -> list[Score]:
    sequences = _observations(hmm, (x.words or (x.text or "").split() for x in passages))
    return [Score(hmm.log_likelihood(sequence), len(sequence)) for sequence in sequences]


def sample(
    hmm: HMM, count: int, seed: int | None, length: int | None
) -> list[list[tuple[str, str]]]:
    seeds = random.Random(seed)
    runs = (hmm.sample(length or SAMPLE_LENGTH, seed=seeds.getrandbits(64)) for _ in range(count))
    return [list(zip(map(str, x.observations), map(str, x.states), strict=True)) for x in runs]


def overview(hmm: HMM) -> Overview:
    tags, symbols = tuple(map(str, hmm.states)), list(map(str, hmm.symbols))
    words = {
        tag: sorted(zip(symbols, row, strict=True), key=lambda x: -x[1])[:WORDS_PER_TAG]
        for tag, row in zip(tags, hmm.emissions.tolist(), strict=True)
    }
    about = {"kind": "textbook HMM", "states": len(tags), "symbols": len(symbols)}
    return Overview(about, tags, hmm.transitions.tolist(), hmm.start.tolist(), words)


def word_facts(hmm: HMM, word: str) -> WordFacts:
    """The probabilities are those of a sequence of this one symbol."""
    (row,) = hmm.posteriors(*_observations(hmm, [[word]])).tolist()
    return WordFacts(word, {}, dict(zip(map(str, hmm.states), row, strict=True)))


def learn(
    hmm: HMM,
    text: Iterable[Any],
    iterations: int | None,
    executor: Executor | None,
    on_iteration: Callable[[Iteration], None],
) -> Learning[HMM]:
    model, likelihoods, stop_reason = hmm.baum_welch(
        _observations(hmm, (x.split() if isinstance(x, str) else x for x in text)),
        iterations or ITERATIONS,
        executor=executor,
        on_iteration=lambda number, score: on_iteration(Iteration(number, score)),
    )
    history = [Iteration(*step) for step in enumerate(likelihoods)]
    summary = likelihood_summary(history, stop_reason)
    return Learning(model, history, max(len(history) - 1, 0), stop_reason, None, summary)


def _observations(hmm: HMM, sentences: Iterable[Sequence[str]]) -> list[list[Any]]:
    symbols = {str(symbol): symbol for symbol in hmm.symbols}
    try:
        return [[symbols[word] for word in words] for words in sentences]
    except KeyError as error:
        known = " ".join(list(symbols)[:8])
        raise InputError(
            f"{error} is not a symbol of the model. Write these, with spaces: {known}"
        ) from None
