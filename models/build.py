"""Rebuilds the shipped models: `python models/build.py CORPORA [NAME...]`.

CORPORA is the folder that corpora/README.md describes. Only train splits are read.
"""

import math
import sys
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

from hmm_tagger import read_corpus, train
from hmm_tagger.formats.dictionaries import read_user_words

EWT = "UD_English-EWT/en_ewt-ud-train.conllu"
GSD_SIMP = "UD_Chinese-GSDSimp/zh_gsdsimp-ud-train.conllu"
PEOPLES_DAILY_TRAIN_LINES = 17_536

# Which of jieba's words `zh` learns, by length: the least frequency in its dictionary.
MIN_FREQUENCY = {2: 5, 3: 15, 4: 15}
SKIPPED_TAGS = ("nr", "m")  # People's Daily cuts names and quantities apart
MAX_EXCESS_CUTS = 4


def english(corpora, tagset):
    about = {"data": "UD English EWT, train split", "terms": "CC BY-SA 4.0"}
    return train(read_corpus(corpora / EWT, tagset=tagset), tagset=tagset, about=about)


def chinese_ud(corpora):
    about = {"data": "UD Chinese GSDSimp 2.5, train split", "terms": "CC BY-SA 4.0"}
    return train(read_corpus(corpora / GSD_SIMP), segment=True, about=about)


def chinese(corpora):
    corpus = read_corpus(corpora / "peoples-daily/199801.txt")
    sentences = list(islice(corpus, PEOPLES_DAILY_TRAIN_LINES))
    dictionary = read_user_words(corpora / "jieba-dict/dict.txt")
    about = {
        "data": "People's Daily, January 1998, and words from jieba's dictionary",
        "terms": "the corpus comes with no licence text; the dictionary is MIT",
    }
    vocabulary = modern_words(dictionary, [[word for word, _ in x] for x in sentences])
    return train(sentences, segment=True, vocabulary=vocabulary, about=about)


def modern_words(dictionary, sentences):
    """The dictionary's words that the corpus lacks and that its standard would keep whole."""
    known = Counter(word for words in sentences for word in words)
    excess_cuts = Counter(a[-1] + b[0] for words in sentences for a, b in pairwise(words))
    for word, count in known.items():
        for pair in pairwise(word):
            excess_cuts["".join(pair)] -= count
    return {
        word: 1 + math.log(frequency) / 2
        for word, frequency, tag in dictionary
        if word not in known
        and frequency >= MIN_FREQUENCY.get(len(word), math.inf)
        and not tag.startswith(SKIPPED_TAGS)
        and all(excess_cuts["".join(pair)] <= MAX_EXCESS_CUTS for pair in pairwise(word))
        and not is_phrase(word, known)
    }


def is_phrase(word, known):
    cuts = range(1, len(word)) if len(word) > 2 else ()
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)


RECIPES = {
    "en": lambda corpora: english(corpora, "upos"),
    "en-ptb": lambda corpora: english(corpora, "xpos"),
    "zh": chinese,
    "zh-ud": chinese_ud,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(RECIPES):
        sys.exit(__doc__)
    for name in sys.argv[2:] or RECIPES:
        RECIPES[name](Path(sys.argv[1])).save(Path(__file__).with_name(f"{name}.hmm"))
