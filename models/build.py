"""Rebuilds the shipped models: `python models/build.py CORPORA [NAME...]`.

CORPORA is the folder that corpora/README.md describes. Of the corpora that people labelled, only
train splits are read.
"""

import sys
from itertools import islice
from pathlib import Path

from degree_words import with_degrees_apart
from spans import WITH_SPANS
from surnames import renamed_clauses
from telegraphic import telegraphic_copies
from vocabulary import listed_names, listed_terms, modern_words
from wordnet import with_wordnet

from hmm_tagger import Model, read_corpus, train
from hmm_tagger.engine import parts_of
from hmm_tagger.formats.word_lists import read_user_words
from hmm_tagger.lexicon.terms import Terms

EWT = "UD_English-EWT/en_ewt-ud-train.conllu"
GSD_SIMP = "UD_Chinese-GSDSimp/zh_gsdsimp-ud-train.conllu"
PEOPLES_DAILY_TRAIN_LINES = 17_536
INFORMAL_SOURCES = ("chat-ubuntu", "mixed-", "review-", "web-")
LABELLED = "and model-labelled text, from the sources in SOURCES.md"


def english(corpora, tagset):
    files = sorted((corpora / "model-labelled/en").glob("*.txt*"))
    informal = [file for file in files if file.name.startswith(INFORMAL_SOURCES)]
    formal = [file for file in files if file not in informal]
    weighted = [
        (read_corpus(corpora / EWT, tagset=tagset), 10),
        (in_tagset(read_labelled(informal), tagset), 2),
        (in_tagset(read_labelled(formal), tagset), 1),
        (in_tagset(telegraphic_copies(read_labelled(files)), tagset), 1),
    ]
    texts, weights = zip(*weighted, strict=True)
    about = {"data": f"UD English EWT, train split, {LABELLED}", "terms": "CC BY-SA 4.0"}
    parts = parts_of(train(*texts, weights=weights, tagset=tagset, about=about))
    parts = with_wordnet(parts, corpora)
    # The rules were written for English. EWT's own words would overrule them on C++ and sys.stdout.
    return Model(parts._replace(boundaries=parts.boundaries.of_sentences_only()))


def chinese(corpora):
    corpus = read_corpus(corpora / "peoples-daily/199801.txt")
    gold = list(with_degrees_apart(islice(corpus.passages(), PEOPLES_DAILY_TRAIN_LINES)))
    labelled = with_signs_tagged(with_degrees_apart(model_labelled(corpora, "zh")), gold, "w")
    about = {
        "data": f"People's Daily, January 1998, {LABELLED}",
        "terms": "People's Daily comes with no licence text; see NOTICE.md",
    }
    dictionary, thuocl = read_user_words(corpora / "jieba-dict/dict.txt"), corpora / "THUOCL"
    vocabulary = modern_words(dictionary, thuocl, [sentence.words for sentence in gold])
    renamed = renamed_clauses([x.items() for x in gold], listed_names(dictionary, thuocl))
    texts = gold, labelled, renamed
    model = train(*texts, weights=[4, 1, 1], segment=True, vocabulary=vocabulary, about=about)
    terms = listed_terms(dictionary, thuocl, model)
    return Model(parts_of(model)._replace(terms=Terms.of(terms)))


def chinese_ud(corpora):
    gold, labelled = read_corpus(corpora / GSD_SIMP), model_labelled(corpora, "zh-ud")
    about = {"data": f"UD Chinese GSDSimp 2.5, train split, {LABELLED}", "terms": "CC BY-SA 4.0"}
    return train(gold, labelled, weights=[3, 1], segment=True, about=about)


def model_labelled(corpora, name):
    return read_labelled(corpora / "model-labelled" / name)


def read_labelled(paths):
    return read_corpus(paths, format="tagged").passages()


def in_tagset(labelled, tagset):
    """English is labelled with UPOS|XPOS."""
    column = ("upos", "xpos").index(tagset)
    for sentence in labelled:
        yield sentence._replace(tags=[tag.split("|")[column] for tag in sentence.tags])


def with_signs_tagged(labelled, gold, tag):
    """Give `tag` to each sign that `gold` lacks: the teacher could only guess at those."""
    taught = {word for sentence in gold for word in sentence.words}
    for sentence in labelled:
        for index, word in enumerate(sentence.words):
            if word not in taught and not any(map(str.isalnum, word)):
                sentence.tags[index] = tag
        yield sentence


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
        folder = Path(sys.argv[1])
        model = WITH_SPANS[name](RECIPES[name](folder), folder)
        model.save(Path(__file__).with_name(f"{name}.hmm"))
