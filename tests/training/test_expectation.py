"""The E-steps on text, against every tagging and every way to cut, enumerated."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from hmm_tagger import train
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.segmentation import counts as cut_counts
from hmm_tagger.segmentation.ids import symbols_of
from hmm_tagger.text.traits import BOUNDARY
from hmm_tagger.training.expectation import expect

LETTERS = "山水天人"


def triples_in(table, name):
    columns = (map(name, column) for column in table.columns())
    return dict(zip(zip(*columns, strict=True), table.values.tolist(), strict=True))


def triples_of(items, boundary):
    padded = [boundary, boundary, *items, boundary]
    return zip(padded, padded[1:], padded[2:], strict=False)


def enumerated_cuts(rows, text):
    """A line's likelihood and expected triples of (symbol, cut), from the cost of each case."""
    total, weights = 0.0, Counter()
    for inner in product((0, 1), repeat=len(text) - 1):
        triples = list(triples_of(zip(map(ord, text), (*inner, 1), strict=True), (BOUNDARY, 1)))
        cases = (4 * first[1] + 2 * second[1] + third[1] for first, second, third in triples)
        probability = math.exp(-sum(row[case] for row, case in zip(rows, cases, strict=True)))
        total += probability
        for triple in triples:
            weights[triple] += probability
    return math.log(total), {triple: weight / total for triple, weight in weights.items()}


@pytest.mark.parametrize("seed", range(8))
def test_expected_cuts_match_every_cutting(seed, monkeypatch, case_costs):
    monkeypatch.setattr(cut_counts, "MIN_CASE_POSTERIOR", 1e-12)
    generator = random.Random(seed)

    def letters(most):
        return "".join(generator.choices(LETTERS, k=generator.randint(1, most)))

    model = train([[letters(3) for _ in range(4)] for _ in range(15)], segment=True)
    lines = [letters(8) for _ in range(4)]
    wanted, wanted_score = Counter(), 0.0
    for line in lines:
        score, triples = enumerated_cuts(case_costs(model, line), line)
        wanted_score += score
        wanted.update(triples)

    shards = [[Passage("\n\n".join(lines[:2])), Passage(None, list(lines[2]))], [Passage(lines[3])]]
    score, counts = expect(model, shards, None)
    found = triples_in(counts.cuts.expected, lambda x: (int(symbols_of(x)), x & 1))
    assert score == pytest.approx(wanted_score)
    assert found == pytest.approx(dict(wanted), abs=1e-5)


@pytest.mark.parametrize("words", [["Glorp", "snarf", "the", "zibs"], ["blick"], ["wug", "wug"]])
def test_expected_tags_match_every_tagging(words, tagged):
    model, copies = train(tagged), 1000
    taggings = model.n_best(words, 10_000)
    total = sum(tagging.probability ** parts_of(model).tagger.temperature for tagging in taggings)
    wanted = Counter()
    for tagging in taggings:
        for triple in triples_of(zip(words, tagging.tags, strict=True), None):
            wanted[triple] += tagging.probability ** parts_of(model).tagger.temperature / total

    score, counts = expect(model, [[Passage(None, words)] * (copies // 2)] * 2, None)
    found = triples_in(counts.tags.expected, [None, *counts.tags.tagged_words].__getitem__)
    assert score == pytest.approx(copies * model.score(words).log_likelihood)
    for triple in {*wanted, *found}:
        assert found.get(triple, 0) / copies == pytest.approx(wanted[triple], abs=0.002)


def test_only_the_largest_expected_counts_are_kept(monkeypatch):
    model = train([[("我", "r"), ("喜欢", "v")], [("北京", "n"), ("喜", "n")]], segment=True)
    shards = [[Passage("我喜欢北京\n\n北京喜欢我")]]
    _, whole = expect(model, shards, None)
    monkeypatch.setattr("hmm_tagger.training.expectation.MAX_EXPECTED_TRIPLES", 3)
    _, pruned = expect(model, shards, None)
    for before, after in ((whole.tags, pruned.tags), (whole.cuts, pruned.cuts)):
        assert len(before.expected) > 3
        assert sorted(after.expected.values) == sorted(before.expected.values)[-3:]
