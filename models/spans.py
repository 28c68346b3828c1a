"""Teaches built models their entities and noun phrases: `python models/spans.py CORPORA [NAME...]`.

`build.py` does this as its last step. Whatever a model knew of either is replaced.
"""

import random
import sys
from itertools import accumulate, islice
from pathlib import Path

from chinese_names import FIRM, consistent

from hmm_tagger import Model, Passage, load, read_corpus, spans_of_tags, train
from hmm_tagger.engine import parts_of

TREEBANKS = ["UD_English-EWT/en_ewt-ud-train.conllu"]
UNER = "UNER/zh_gsdsimp-ud-train.iob2"
UNER_WEIGHT = 5
BRANDS = 2  # made up for each firm
NAMELESS_SAMPLE = 6000  # lines from the start of each English file, of which every third is tried
LOWERED_SHARE = 6  # one English sentence in so many is also given in lower case, as people type


def english(model, corpora):
    named = [
        sentence._replace(tags=mended(sentence.words, sentence.tags))
        for sentence in tagged(corpora / "model-labelled/entities/en.txt.xz")
    ]
    lowered = [Passage(None, [x.lower() for x in s.words], s.tags) for s in named[::LOWERED_SHARE]]
    nameless = [
        Passage(None, sentence.words, ["O"] * len(sentence.words))
        for path in sorted((corpora / "model-labelled/en").iterdir())
        for sentence in islice(tagged(path), 0, NAMELESS_SAMPLE, 3)
        if not any(tag.startswith("PROPN") for tag in sentence.tags)
    ]
    about = {"entities": "model-labelled text, from the sources in SOURCES.md"}
    model = train(named, lowered, nameless, spans="entities", base=bare(model), about=about)
    treebanks = [read_corpus(corpora / path) for path in TREEBANKS]
    return train(*treebanks, spans="noun_phrases", base=model)


def mended(words, tags):
    """Labels without MISC. The teacher makes two people of `Berners-Lee`, who is one."""
    labels, previous = ["O"] * len(words), (None, 0)
    for kind, first, end in spans_of_tags(tags):
        if previous == (kind, first - 1) and kind == "PER" and words[first - 1] == "-":
            labels[first - 1 : end] = ["I-PER"] * (end - first + 1)
        elif kind != "MISC":
            labels[first:end] = [f"B-{kind}", *[f"I-{kind}"] * (end - first - 1)]
        previous = kind, end
    return labels


def chinese(model, corpora):
    taught = {"".join(x.words): x for x in tagged(corpora / "model-labelled/entities/zh.txt.xz")}
    labelled = [
        relabelled(sentence, teacher)
        for sentence in tagged(corpora / "model-labelled/zh")
        if (teacher := taught.pop("".join(sentence.words), None))
    ]
    labelled += rebranded(labelled)
    about = {"entities": "Universal NER, Chinese GSDSimp, train split, and model-labelled text"}
    uner, weights = read_corpus(corpora / UNER), [UNER_WEIGHT, 1]
    return train(uner, labelled, weights=weights, spans="entities", base=bare(model), about=about)


def chinese_ud(model, corpora):
    """The model-labelled names rest on People's Daily's tags, so this model may not learn them."""
    about = {"entities": "Universal NER, Chinese GSDSimp, train split"}
    return train(read_corpus(corpora / UNER), spans="entities", base=bare(model), about=about)


def relabelled(sentence, teacher):
    """A sentence with People's Daily's tags, and with its teacher's names made consistent."""
    word_at = {at: n for n, at in enumerate(accumulate(map(len, sentence.words), initial=0))}
    offsets = list(accumulate(map(len, teacher.words), initial=0))
    spans = [
        (word_at[offsets[first]], word_at[offsets[end]], kind)
        for kind, first, end in spans_of_tags(teacher.tags)
        if offsets[first] in word_at and offsets[end] in word_at
    ]
    labels = ["O"] * len(sentence.words)
    for first, end, kind in consistent(sentence.words, sentence.tags, spans):
        labels[first:end] = [f"B-{kind}", *[f"I-{kind}"] * (end - first - 1)]
    return Passage(None, sentence.words, labels)


def rebranded(sentences):
    """Copies in which a firm has a made-up brand after its place, as an unknown firm will.

    The tagger has met the real ones, so it cuts and tags them better than it will any other.
    """
    firms = [
        (sentence, first + 1)
        for sentence in sentences
        for _, first, end in spans_of_tags(sentence.tags)
        if end - first > 3 and FIRM.search(sentence.words[end - 1])
    ]
    characters = [x for sentence, brand in firms for x in sentence.words[brand] if x.isalpha()]
    chance, copies = random.Random(0), []
    for sentence, brand in firms * BRANDS:
        made_up = "".join(chance.choices(characters, k=chance.randint(2, 4)))
        words = [*sentence.words[:brand], made_up, *sentence.words[brand + 1 :]]
        if sentence.words[brand].isalpha():
            copies.append(sentence._replace(words=words))
    return copies


def tagged(path):
    return read_corpus(path, format="tagged").passages()


def bare(model):
    return Model(parts_of(model)._replace(entities=None, noun_phrases=None))


WITH_SPANS = {"en": english, "en-ptb": english, "zh": chinese, "zh-ud": chinese_ud}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(WITH_SPANS):
        sys.exit(__doc__)
    for name in sys.argv[2:] or WITH_SPANS:
        path = Path(__file__).with_name(f"{name}.hmm")
        WITH_SPANS[name](load(path), Path(sys.argv[1])).save(path)
