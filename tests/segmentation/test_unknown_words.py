"""The second look at unknown words, against the same rule worked out on strings."""

import math
import pickle
import random
from itertools import accumulate, pairwise, product

import numpy as np
import pytest

from hmm_tagger import Model, baum_welch, train
from hmm_tagger.engine import parts_of
from hmm_tagger.segmentation.decoder import CutDecoder
from hmm_tagger.segmentation.posteriors import CutPosteriors
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.segmentation.words import WordCounts
from hmm_tagger.storage.parts import Parts
from hmm_tagger.text.text import Text
from hmm_tagger.text.units import Units

HAN = [chr(0x5C71 + n) for n in range(25)]
KANA = [chr(0x30A2 + n) for n in range(25)]


class Language:
    """Made-up words, and texts in which they meet new neighbours and stray characters."""

    def __init__(self, characters):
        generator = random.Random(0)
        words = ["".join(generator.choices(characters, k=2 + n % 4)) for n in range(150)]
        self.sentences = [generator.choices(words + characters[:5], k=4) for _ in range(100)]
        self.known = {word for sentence in self.sentences for word in sentence}
        self.texts = ["".join(generator.choices(words + characters * 5, k=5)) for _ in range(300)]
        self.model = train(self.sentences, segment=True)


@pytest.fixture(scope="module")
def language():
    return Language(HAN)


def without_look(model):
    arrays = {**parts_of(model).segmenter.arrays, **WordCounts.of([]).arrays()}
    return Model(parts_of(model)._replace(segmenter=CutTables(arrays)))


def decoded(model, string):
    text, units = Text(string), Units()
    units.read(text)
    decoder = CutDecoder(parts_of(model).segmenter, text, units)
    decoder.decode()
    return decoder


def costs_of(model, text):
    decoder = decoded(model, text)
    return np.array([[decoder.cost(n, case) for case in range(8)] for n in range(len(text) + 1)])


def path_cost(costs, inner_cuts):
    cuts = (1, 1, *inner_cuts, 1, 1)
    return sum(row[4 * cuts[n] + 2 * cuts[n + 1] + cuts[n + 2]] for n, row in enumerate(costs))


def inner_cuts_of(words):
    ends = set(accumulate(map(len, words)))
    return tuple(int(place in ends) for place in range(1, max(ends)))


def evidence(words, known):
    """The nats against a join after each character, and after the text's end."""
    text, nats = "".join(words), np.zeros(sum(map(len, words)) + 1)
    edges = list(accumulate(map(len, words), initial=0))
    for start, end in pairwise(edges):
        if end - start < 3 or text[start:end] in known:
            continue
        found = [
            (a, b)
            for a, b in product(range(len(text) + 1), repeat=2)
            if text[a:b] in known and (b - a == 2 or (2 < b - a <= 4 and start <= a < b <= end))
        ]
        for gap in range(start + 1, end):
            sides = any(b == gap for _, b in found) + any(a == gap for a, _ in found)
            if sides and not any(a < gap < b for a, b in found):
                is_long = end - start > 3 or (gap == end - 1 and end + 1 in edges)
                nats[gap - 1] = 1.5 * sides + (1 if is_long else -1)
    return nats


def test_known_words_make_joins_dearer_and_nothing_else(language):
    plain, amounts = without_look(language.model), set()
    for text in language.texts:
        nats = evidence(plain.cut(text), language.known)
        added = costs_of(language.model, text) - costs_of(plain, text)
        assert added == pytest.approx(np.outer(nats, [1, 0] * 4)), text
        amounts.update(nats)
    assert amounts == {0, 0.5, 2, 2.5, 4}


def test_the_cut_and_the_posteriors_are_those_of_the_revised_costs(language):
    plain, model = without_look(language.model), language.model
    changed = [x for x in language.texts if len(x) <= 11 and model.cut(x) != plain.cut(x)]
    assert len(changed) >= 10
    for text in changed:
        costs = costs_of(model, text)
        paths = {x: path_cost(costs, x) for x in product((0, 1), repeat=len(text) - 1)}
        assert paths[inner_cuts_of(model.cut(text))] == min(paths.values())
        odds = [math.exp(-cost) for cost in paths.values()]
        cases = np.reshape(CutPosteriors(decoded(model, text)).case_buffer, (-1, 8))
        expected = np.average(list(paths), axis=0, weights=odds)
        assert cases[: len(text) - 1, 1::2].sum(axis=1) == pytest.approx(expected)


def test_it_finds_more_known_words(language):
    def known_words(model):
        words = (word for words in model.cut_batch(language.texts) for word in words)
        return sum(word in language.known for word in words)

    assert known_words(language.model) > 1.05 * known_words(without_look(language.model))


def test_a_text_is_cut_alike_beside_any_other(language):
    alone = [language.model.cut(text) for text in language.texts]
    assert language.model.cut_batch(language.texts) == alone
    together = language.model.cut(" ".join(language.texts))
    assert [word for word in together if word != " "] == [x for words in alone for x in words]


def test_other_scripts_and_scores_are_left_alone(language):
    kana = Language(KANA)
    assert kana.model.cut_batch(kana.texts) == without_look(kana.model).cut_batch(kana.texts)
    plain = without_look(language.model)
    assert list(map(language.model.score, language.texts)) == list(map(plain.score, language.texts))


def test_every_step_keeps_it(language):
    model, texts = language.model, language.texts
    assert pickle.loads(pickle.dumps(model)).cut_batch(texts) == model.cut_batch(texts)
    for later in (train([["山", "水"]], base=model), baum_welch(texts[:20], base=model).model):
        assert later.cut_batch(texts) != without_look(later).cut_batch(texts)


def test_a_user_may_keep_a_word_that_it_cuts(zh):
    text, word = "日本本土资生堂护手霜", "本土资生堂"
    assert word not in zh.cut(text)
    assert word in zh.with_words([word]).cut(text)
    segmenter = Model(Parts(None, parts_of(zh).segmenter, {}))  # its tagger is slow to adapt
    assert word in train([["日本", word, "护手霜"]], base=segmenter, segment=True).cut(text)
