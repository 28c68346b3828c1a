"""An explanation agrees with the calls that it explains, and its figures add up."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, zip_longest
from math import inf
from xml.etree import ElementTree

import pytest

ODD = [
    "",
    " ",
    "\n",
    ". ",
    "。",
    "<b>",
    "&",
    '"',
    "“",
    "au ",
    "2.5km",
    "👍🏽",
    "\u0301",
    "\x1b",
    "Zorp",
]


def texts_of(subject, count=40):
    chance, texts = random.Random(subject.kind), ["", " "]
    for sentence in chance.choices(subject.sentences, k=count // 2):
        at = chance.randrange(len(sentence))
        texts += [sentence, sentence[:at] + "".join(chance.choices(ODD, k=2)) + sentence[at:]]
    return texts


def states_of(piece):
    if piece.isspace():
        return "S" * len(piece)
    return "S" if len(piece) == 1 else "B" + "M" * (len(piece) - 2) + "E"


def test_it_gives_what_analyze_and_cut_give(subject):
    model = subject.model
    for text in texts_of(subject):
        found = model.explain(text)
        assert found.words == [token.text for token in model.tokenize(text)]
        if model.segments:
            assert "".join(found.character_states) == "".join(map(states_of, model.cut(text)))
        if model.tags:
            tokens = model.analyze(text, confidence=True)
            assert found.tags == [token.tag for token in tokens]
            words = [word for token in tokens for word in token.words or [token]]
            chosen = [
                (step.text, label, pytest.approx(candidate.posterior))
                for section in found.sections
                if section.name == "tags"
                for step, label in zip(section.steps, section.paths[0].labels, strict=True)
                for candidate in step.candidates
                if candidate.label == label
            ]
            assert [(x.text, x.tag, x.confidence) for x in words] == chosen


def test_it_gives_what_tag_n_best_and_probabilities_give(subject):
    model = subject.model
    if not model.tags:
        pytest.skip("the model only segments")
    for words in (x for text in texts_of(subject) for x in model.sentences(text)):
        found = model.explain(words)
        section = next(section for section in found.sections if section.name == "tags")
        assert list(zip(found.words, found.tags, strict=True)) == model.tag(words)
        shown = [{x.label: x.posterior for x in step.candidates} for step in section.steps]
        assert shown == model.probabilities(words)
        taggings = model.n_best(words, 5)
        chances = [tagging.probability for tagging in taggings[:2]]
        assert [path.probability for path in section.paths] == pytest.approx(chances)
        for tags, probability in taggings:
            paths = model.explain(words, expected_tags=tags).sections[0].paths
            assert paths[0] == section.paths[0]
            path = next(path for path in paths if path.labels == tags)
            assert path.probability == pytest.approx(probability)


def test_the_costs_add_up(subject):
    for text in texts_of(subject):
        for section in subject.model.explain(text).sections:
            for step in section.steps:
                assert sum(x.posterior for x in step.candidates) == pytest.approx(1)
            for path in section.paths:
                assert path.cost == sum(path.transition_costs + path.emission_costs) < inf
            if section.name == "tags":
                best = section.paths[0]
                costs = zip_longest(best.transition_costs, best.emission_costs, fillvalue=0)
                deltas = accumulate(map(sum, costs))
                for step, label, before in zip(
                    section.steps, best.labels, [None, *best.labels], strict=False
                ):
                    (chosen,) = (x for x in step.candidates if x.label == label)
                    assert (chosen.delta_cost, chosen.psi) == (next(deltas), before)


def test_every_form_is_well_formed(subject):
    for text in texts_of(subject, 20):
        found = subject.model.explain(text)
        assert json.loads(found.to_json(), parse_constant=pytest.fail)["text"] == text
        ElementTree.fromstring(found.to_svg())
        assert "\x1b" not in str(found)
        assert "<b>" not in found.to_html() + found._repr_html_()


def test_explaining_changes_no_later_result(subject):
    model, texts = subject.model, texts_of(subject, 20)
    before = model.annotate(texts, tags=bool(model.tags))
    forwards = list(map(model.explain, texts))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(model.explain, texts[::-1]))[::-1] == forwards
    assert model.annotate(texts, tags=bool(model.tags)) == before
