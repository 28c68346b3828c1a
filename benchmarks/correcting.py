"""Whether `least_sure` picks sentences that are worth correcting."""

import random
from statistics import mean
from typing import NamedTuple

import hmm_tagger

FIRST_SENTENCES = 100
ROUNDS = 4
SENTENCES_IN_ROUND = 50
SEEDS = range(5)


class Mistakes(NamedTuple):
    model: str
    text: str
    wrong_in_all: str
    wrong_in_100_picked: str
    words_in_a_sentence: str
    in_a_picked_one: str


class Loop(NamedTuple):
    treebank: str
    words_corrected: str
    accuracy_at_first: str
    picked_at_random: str
    least_sure: str


def rows(data):
    for treebank in ("English-GUM", "English-Atis", "English-ESLSpok"):
        yield _mistakes("en", treebank, list(data.treebank(treebank, "dev")))
    for treebank in ("French-Sequoia", "Vietnamese-VTB"):
        pool, dev = (list(data.treebank(treebank, split)) for split in ("train", "dev"))
        words, *scores = map(mean, zip(*(_loop(pool, dev, seed) for seed in SEEDS), strict=True))
        yield Loop(treebank, f"{words:,.0f}", *(f"{100 * score:.2f}" for score in scores))


def _picked(model, sentences, count):
    passages = (hmm_tagger.Passage(words=[word for word, _ in x]) for x in sentences)
    return [picked.number for picked in model.least_sure(passages, count)]


def _mistakes(name, treebank, sentences):
    model = hmm_tagger.load(name)
    both = sentences, [sentences[number] for number in _picked(model, sentences, 100)]
    wrong = (f"{1 - hmm_tagger.evaluate(model, x).accuracy:.1%}" for x in both)
    return Mistakes(name, treebank, *wrong, *(f"{mean(map(len, x)):.1f}" for x in both))


def _loop(pool, dev, seed):
    """Gold tags stand in for a person's corrections. Both ways get the same number of words."""
    shuffled = random.Random(seed).sample(pool, len(pool))
    first, rest = shuffled[:FIRST_SENTENCES], shuffled[FIRST_SENTENCES:]
    chosen, unchosen = [], rest
    for _ in range(ROUNDS):
        numbers = set(_picked(hmm_tagger.train(first + chosen), unchosen, SENTENCES_IN_ROUND))
        chosen += [x for number, x in enumerate(unchosen) if number in numbers]
        unchosen = [x for number, x in enumerate(unchosen) if number not in numbers]
    words, at_random = sum(map(len, chosen)), []
    while sum(map(len, at_random)) < words:
        at_random.append(rest[len(at_random)])
    models = (hmm_tagger.train(first + added) for added in ([], at_random, chosen))
    return words, *(hmm_tagger.evaluate(model, dev).accuracy for model in models)
