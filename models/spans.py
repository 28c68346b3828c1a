"""Teaches built models their entities and noun phrases: `python models/spans.py CORPORA [NAME...]`.

`build.py` does this as its last step. Whatever a model knew of either is replaced.
"""

import lzma
import random
import re
import sys
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path

import entity_copies as copies
from chinese_names import consistent
from entity_values import CHINESE_VALUES, ENGLISH_VALUES

from hmm_tagger import Model, load, read_corpus
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation.marked import read_marked
from hmm_tagger.extraction.mentions import overlaid
from hmm_tagger.spans.classes import WordClasses
from hmm_tagger.spans.tables import Marked
from hmm_tagger.tagging.spans import Span
from hmm_tagger.training.spans import learnt_layer

TREEBANK = "UD_English-EWT/en_ewt-ud-train.conllu"
UNER, UNER_WEIGHT = "UNER/zh_gsdsimp-ud-train.iob2", 14
NAMES = ("LOC", "ORG", "PER")
AMOUNTS = ("DATE", "MONEY", "PERCENT", "QUANTITY", "TIME")
CLASSED_WORDS = 120_000  # The commonest words keep their classes.
NAME_CUES, AMOUNT_CUES, PHRASE_CUES = 140_000, 20_000, 50_000  # The most that each layer keeps.
LOWERED_SHARE = 8  # One English sentence in so many is also given in lower case, as people type.
SPACED_SHARE = 24  # One Chinese sentence in so many is also given with spaces.
PLAIN_SHARE = 4  # Amounts are learnt from one in so many of the sentences that have none.
SAMPLES = {"PER": 180, "LOC": 100, "ORG": 20}  # A new layer learns to leave such names alone.
DEPARTMENT = re.compile("(.{2,}(?:公司|集团|[分支]行|厂)).*(?:[部处室科委办]|中心|事会|工会)")
CURRENCY_SIGN = re.compile(r"[A-Z]{0,3}[$£€¥] $")
MIN_SAMPLE_USES, SAMPLE_CONTEXT = 8, 2


def english(model, corpora):
    parts = bare(model, corpora, "en")
    names, amounts = english_texts(corpora)
    about = {"entities": "model-labelled text, from the sources in SOURCES.md"}
    trees = list(read_marked(read_corpus(corpora / TREEBANK), TREEBANK, "noun_phrases"))
    phrases = learnt_layer(parts, "noun_phrases", [trees], [1], ["NP"], max_cues=PHRASE_CUES)
    return with_layers(parts._replace(noun_phrases=phrases), [names], [1], amounts, about)


@cache
def english_texts(corpora):
    """Return the sentences that teach names, and those that teach dates and amounts."""
    full = labelled(corpora, "en-spacy")
    older = [x for x in labelled(corpora, "en") if not has_compound_adjective(x)]
    names = [rejoined(x.of_types(NAMES)) for x in older + full]
    names += copies.english_names(names) + copies.lowered(names[::LOWERED_SHARE])
    amounts = with_values(map(with_signs, full), ENGLISH_VALUES)
    return names, amounts + copies.lowered(amounts[:: LOWERED_SHARE // 2])


def has_compound_adjective(sentence):
    """The older teacher finds no place in `London-based`, but gives it the type MISC."""
    return any(x == "MISC" and sentence.text.startswith(" - ", end) for x, _, end in sentence.spans)


def with_signs(sentence):
    """The teacher often leaves the sign out of a sum such as `$5`."""
    spans = []
    for kind, start, end in sentence.spans:
        sign = CURRENCY_SIGN.search(sentence.text, spans[-1][2] if spans else 0, start)
        spans.append((kind, sign.start() if sign and kind == "MONEY" else start, end))
    return Marked(sentence.text, spans)


def rejoined(sentence):
    """The older teacher makes two people of `Berners-Lee`, who is one."""
    spans = []
    for kind, start, end in sentence.spans:
        is_pair = spans and spans[-1][0] == kind == "PER"
        if is_pair and sentence.text[spans[-1][2] : start] == " - ":
            start = spans.pop()[1]
        spans.append((kind, start, end))
    return Marked(sentence.text, spans)


def chinese(model, corpora):
    parts = bare(model, corpora, "zh")
    names, amounts = chinese_texts(model, corpora)
    about = {"entities": "Universal NER, Chinese GSDSimp, train split, and model-labelled text"}
    return with_layers(parts, [names, uner(corpora)], [1, UNER_WEIGHT], amounts, about)


def chinese_texts(model, corpora):
    """Return the sentences that teach names, and those that teach dates and amounts."""
    full = labelled(corpora, "zh-voted")
    names = [x.of_types(NAMES) for x in labelled(corpora, "zh") + full]
    names = [relabelled(x, model.analyze(x.text)) for x in names]
    names += copies.chinese_names(names) + copies.spaced(names[::SPACED_SHARE])
    amounts = with_values(full, CHINESE_VALUES)
    return names, amounts + copies.spaced(amounts[:: SPACED_SHARE // 2])


def relabelled(sentence, tokens):
    """Return a sentence with its names made consistent, by People's Daily's tags of its words."""
    firsts = {token.start: n for n, token in enumerate(tokens)}
    ends = {token.end: n for n, token in enumerate(tokens, 1)}
    taught = [(firsts[a], ends[b], x) for x, a, b in sentence.spans if a in firsts and b in ends]
    found = consistent([x.text for x in tokens], [x.tag for x in tokens], taught)
    spans = [Span(kind, tokens[first].start, tokens[end - 1].end) for first, end, kind in found]
    spans = overlaid(list(map(Span._make, sentence.spans)), spans)
    return Marked(sentence.text, [without_department(sentence.text, x) for x in spans])


def without_department(text, span):
    """A firm's department is no part of its name, though some teachers take it in."""
    found = span.type == "ORG" and DEPARTMENT.fullmatch(text, span.start, span.end)
    return span._replace(end=found.end(1)) if found else span


def chinese_ud(model, corpora):
    """The model-labelled entities rest on People's Daily's tags, so this model may not use them."""
    about = {"entities": "Universal NER, Chinese GSDSimp, train split"}
    return with_layers(bare(model, corpora, "zh"), [uner(corpora)], [1], None, about)


def with_values(sentences, values):
    """Return the sentences with dates or amounts, some others, and copies with made-up values."""
    marked = [x.of_types(AMOUNTS) for x in sentences]
    kept = [x for n, x in enumerate(marked) if x.spans or n % PLAIN_SHARE == 0]
    return kept + copies.with_made_up_values(kept, values)


def with_layers(parts, names, weights, amounts, about):
    """Names are the newer layer, so that asking for dates and amounts hides none of them."""
    layer = learnt_layer(parts, "entities", names, weights, NAMES, max_cues=NAME_CUES)
    layers = [layer.with_samples(samples_of(Model(parts), names[0]))]
    if amounts:
        layer = learnt_layer(parts, "entities", [amounts], [1], AMOUNTS, max_cues=AMOUNT_CUES)
        layers.insert(0, layer.with_on_request(AMOUNTS))
    return Model(parts._replace(entities=tuple(layers), about=parts.about | about))


def samples_of(model, sentences):
    """Return well-known names, each once, with a word or two on either side."""
    mentions = [(text, *span) for text, spans in sentences for span in spans]
    uses = Counter((kind, text[start:end]) for text, kind, start, end in mentions)
    least = MIN_SAMPLE_USES if len(mentions) > NAME_CUES else 1
    contexts = {(x[1], x[0][x[2] : x[3]]): x for x in reversed(mentions)}
    known = [contexts[name] for name, count in uses.items() if count >= least]
    random.Random(0).shuffle(known)
    samples = []
    for wanted, count in SAMPLES.items():
        for text, kind, start, end in islice((x for x in known if x[1] == wanted), count):
            words = model.tokenize(text)
            first = min([start, *[x.start for x in words if x.end <= start][-SAMPLE_CONTEXT:]])
            last = max([end, *[x.end for x in words if x.start >= end][:SAMPLE_CONTEXT]])
            samples.append(Marked(text[first:last], [(kind, start - first, end - first)]))
    return samples


def labelled(corpora, name):
    corpus = read_corpus(corpora / f"model-labelled/entities/{name}.txt.xz", format="tagged")
    return list(read_marked(corpus, name, "entities"))


def uner(corpora):
    return list(read_marked(read_corpus(corpora / UNER), UNER, "entities"))


def bare(model, corpora, language):
    """Return a model's parts with no spans, and with the word classes of its language."""
    with lzma.open(corpora / f"word-classes/{language}.tsv.xz", "rt", encoding="utf-8") as file:
        rows = [line.rsplit("\t", 2) for line in islice(file, CLASSED_WORDS)]
    classes = WordClasses.of({word: (int(coarse), int(fine)) for word, coarse, fine in rows})
    parts = parts_of(model)
    return parts._replace(entities=None, noun_phrases=None, word_classes=classes, shipped_name=None)


WITH_SPANS = {"en": english, "en-ptb": english, "zh": chinese, "zh-ud": chinese_ud}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(WITH_SPANS):
        sys.exit(__doc__)
    for name in sys.argv[2:] or WITH_SPANS:
        path = Path(__file__).with_name(f"{name}.hmm")
        WITH_SPANS[name](load(path), Path(sys.argv[1])).save(path)
