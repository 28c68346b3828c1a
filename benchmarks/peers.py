"""Other taggers. Each function trains one, and returns what tags a batch of word lists."""

import random
import tempfile
from pathlib import Path

import nltk
import pycrfsuite
import rustling.hmm
from data import tags_of, words_of


def rustling_hmm(sentences):
    tags = tags_of(sentences)
    model = rustling.hmm.HiddenMarkovModel(
        n_states=len({tag for row in tags for tag in row}), gamma=0.1
    )
    model.fit(words_of(sentences), tags)
    names = sorted({tag for row in tags for tag in row})
    return model, names


def nltk_hmm(sentences):
    tagger = nltk.tag.HiddenMarkovModelTagger.train(sentences)  # Lidstone 0.1
    return lambda batch: tags_of(map(tagger.tag, batch))


def nltk_tnt(sentences):
    tagger = nltk.tag.TnT(C=True)
    tagger.train(sentences)
    return lambda batch: tags_of(map(tagger.tag, batch))


def nltk_perceptron(sentences):
    random.seed(0)  # it shuffles with the global generator
    tagger = nltk.tag.PerceptronTagger(load=False)
    tagger.train(list(sentences))
    return lambda batch: tags_of(map(tagger.tag, batch))


def crfsuite(sentences):
    trainer = pycrfsuite.Trainer(verbose=False, params={"c2": 0.1, "max_iterations": 100})
    for words, tags in zip(words_of(sentences), tags_of(sentences), strict=True):
        trainer.append(_features(words), tags)
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        content = Path(folder, "model").read_bytes()
    tagger.open_inmemory(content)
    return lambda batch, _alive=content: [tagger.tag(_features(words)) for words in batch]


def _features(words):
    """Affixes, shape and a window of five words."""
    window = ["<s>", "<s>", *map(str.lower, words), "</s>", "</s>"]
    return [
        [
            f"word={word}",
            f"shape={word.istitle()}{word.isupper()}{word.isdigit()}{'-' in word}",
            *(f"at{offset}={window[position + offset]}" for offset in range(5)),
            *(f"suffix={word[-size:].lower()}" for size in range(1, 5)),
            *(f"prefix={word[:size].lower()}" for size in range(1, 4)),
        ]
        for position, word in enumerate(words)
    ]
