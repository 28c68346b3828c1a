"""The classic four-state segmenter of docs/hmm.md, beside ours on the same training text."""

from typing import NamedTuple

from data import words_of

from hmm_tagger import HMM, load, read_corpus, train
from hmm_tagger.evaluation import evaluate_output


class Segmenter(NamedTuple):
    segmenter: str
    PKU_test_F1: str


def rows(data):
    daily = words_of(data.peoples_daily()[0])
    gold = list(read_corpus(data.folder / "sighan2005/pku_test_gold.utf8"))
    for name, cut in (
        ("four states, on People's Daily", _classic(daily)),
        ("`train --segment`, on People's Daily", train(daily, segment=True).cut),
        ("`zh`", load("zh").cut),
    ):
        scores = evaluate_output([cut("".join(words)) for words in gold], gold).segmentation
        yield Segmenter(name, f"{100 * scores.f1:.2f}")


def _classic(sentences):
    def labelled(word):
        return zip(word, "S" if len(word) == 1 else "B" + "M" * (len(word) - 2) + "E", strict=True)

    pairs = ([pair for word in words for pair in labelled(word)] for words in sentences)
    hmm = HMM.from_labelled(pairs, smoothing=0.01, unknown="unseen")

    def cut(text):
        states = zip(text, hmm.viterbi(text).states, strict=True)
        return "".join(character + " " * (state in "ES") for character, state in states).split()

    return cut
