"""The textbook model beside hmmlearn, in steps a second."""

import logging
from functools import partial

import numpy as np
from data import words_of
from hmmlearn.hmm import CategoricalHMM
from timing import one_core, race, speed

from hmm_tagger import HMM

STEPS = 100_000
SHORT = 20
EVEN = 16
SYMBOLS = 50


def rows(data):
    logging.getLogger("hmmlearn").setLevel("ERROR")
    with one_core():
        yield from _baum_welch(data)
        for states in (3, 17, 50):
            model = HMM.random(states, SYMBOLS)
            steps = np.array(model.sample(STEPS, seed=0).observations)
            for shape, length in (("short sequences", SHORT), ("one long sequence", STEPS)):
                yield from _inference(model, steps, length, f"{states} states, {shape}")


def _twin(model, **settings):
    twin = CategoricalHMM(
        len(model.start),
        n_features=model.emissions.shape[1],
        init_params="",
        implementation="scaling",
        **settings,
    )
    tables = (model.start, model.transitions, model.emissions)
    twin.startprob_, twin.transmat_, twin.emissionprob_ = map(np.array, tables)
    return twin


def _fit_twin(model, column, lengths, iterations):
    return _twin(model, n_iter=iterations, tol=-np.inf).fit(column, lengths)


def _baum_welch(data):
    ids = {}
    sentences = words_of(data.ewt("train"))
    numbered = [np.array([ids.setdefault(word, len(ids)) for word in x]) for x in sentences]
    words = np.concatenate(numbered)
    even = list(words[: len(words) // EVEN * EVEN].reshape(-1, EVEN))
    for states, iterations, shape, sequences in (
        (17, 2, "sentences", numbered),
        (17, 10, "sentences", numbered),
        (17, 10, f"sequences of {EVEN}", even),
        (49, 10, "sentences", numbered),
    ):
        column, lengths = np.concatenate(sequences)[:, None], list(map(len, sequences))
        model = HMM.random(states, len(ids))
        times = race(
            partial(model.baum_welch, sequences, iterations, tolerance=0),
            partial(_fit_twin, model, column, lengths, iterations),
            rounds=3,
        )
        yield speed(
            f"Baum-Welch on EWT's words in {shape}, {states} states, {iterations} iterations",
            "hmmlearn",
            *times,
            iterations * len(column),
        )


def _inference(model, steps, length, shape):
    twin, sequences = _twin(model), list(steps.reshape(-1, length))
    column, lengths = steps[:, None], [length] * len(sequences)
    times = race(
        lambda: model.viterbi_batch(sequences), lambda: twin.decode(column, lengths), rounds=5
    )
    yield speed(f"Viterbi, {shape}", "hmmlearn", *times, STEPS)
    times = race(
        lambda: model.log_likelihood_batch(sequences), lambda: twin.score(column, lengths), rounds=5
    )
    yield speed(f"likelihood, {shape}", "hmmlearn", *times, STEPS)
