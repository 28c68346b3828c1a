"""The section for entities agrees with `entities`, and its figures add up."""

import re
from itertools import accumulate, zip_longest

import pytest

import hmm_tagger
from hmm_tagger.explanation import spans

TEXTS = ["Ann Lee met Bob in Paris", "We saw Rome . Zorp left New York", "Paris"]


@pytest.fixture(scope="module")
def model(en):
    lines = [
        "Ann/B-PER Lee/I-PER met/O Bob/B-PER in/O Paris/B-LOC",
        "We/O saw/O Rome/B-LOC and/O New/B-LOC York/I-LOC",
        "the/O dog/O barks/O",
    ]
    corpus = [[tuple(pair.split("/")) for pair in line.split()] for line in lines]
    return hmm_tagger.train(corpus * 20, base=en, spans="entities")


def entity_sections(model, text):
    return [section for section in model.explain(text).sections if section.name == "entities"]


@pytest.mark.parametrize("text", TEXTS)
def test_the_best_path_spells_the_entities(model, text):
    sections = entity_sections(model, text)
    ends = [
        (step, label)
        for section in sections
        for step, label in zip(section.steps, section.paths[0].labels, strict=True)
        if label[0] in "ES"
    ]
    for (step, label), entity in zip(ends, model.entities(text), strict=True):
        assert (step.text, label[2:]) == (entity.text.split()[-1], entity.type)
        if label[0] == "S":
            (chosen,) = (x for x in step.candidates if x.label == label)
            assert chosen.posterior == pytest.approx(entity.confidence)
    assert ends


@pytest.mark.parametrize("text", TEXTS)
def test_the_figures_add_up(model, text):
    for section in entity_sections(model, text):
        best, *others = section.paths
        costs = zip_longest(best.transition_costs, best.emission_costs, fillvalue=0)
        deltas = accumulate(map(sum, costs))
        for step, label in zip(section.steps, best.labels, strict=True):
            assert sum(x.posterior for x in step.candidates) == pytest.approx(1, abs=1e-3)
            assert [x.delta_cost for x in step.candidates if x.label == label] == [next(deltas)]
        assert all(x.cost >= best.cost and x.labels != best.labels for x in others)


def test_only_a_sentence_with_an_entity_gets_a_section(en):
    assert not entity_sections(en, "It is raining.")
    assert entity_sections(en, "It is raining in Rome.")


def test_an_entity_has_its_strongest_cues(en):
    (section,) = entity_sections(en, "We flew to Rome.")
    assert section.verdict.startswith("“Rome” is LOC (")
    assert section.is_weighted
    assert ("S-LOC", "the only word of an entity of type LOC") in section.glossary
    gains = list(map(float, re.findall(r"\(([+-][\d.]+)\)", section.evidence[0])))
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] > 0


def test_a_cue_that_was_taught_is_the_strongest(tagged):
    corpus = [[(x, "O"), (word, tag)] for x, tag in (("a", "B-X"), ("the", "O")) for word in "pqrs"]
    model = hmm_tagger.train(corpus, base=hmm_tagger.train(tagged), spans="entities")
    assert "nats: the words before (+" in entity_sections(model, "a z")[0].evidence[0]


def test_a_type_that_is_asked_about_is_explained_even_if_it_is_absent(en):
    found, absent = spans.entity_sections(en._engine, "It costs $5. It is raining.", "MONEY")
    assert found.verdict.startswith("“$5” is MONEY")
    assert absent.verdict == "There is no MONEY here."


def test_a_user_word_is_named_as_the_cause(en):
    (section,) = entity_sections(en.with_words([("zinc", "DRUG")]), "Take zinc.")
    assert section.verdict == "“zinc” is DRUG, by a user word's tag."


@pytest.mark.parametrize("blank", ["", " "])
def test_a_blank_text_shows_nothing_of_the_text_before(en, blank):
    assert en.explain("Ann left Rome.", types="all").sections
    assert not en.explain(blank, types="all").sections
