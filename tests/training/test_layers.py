"""A corpus teaches only the types that it holds, each in its own layer."""

import random

import pytest

from hmm_tagger import Error, Model, evaluate, train
from hmm_tagger.engine import parts_of
from hmm_tagger.extraction.layers import MentionFinder

NEWS = "Angela Merkel flew from Berlin to meet the United Nations on 3 May 2021."
FRAMES = ["I wore my {} jacket .", "These {} boots fit well .", "She bought a bag from {} today ."]


def labelled(text):
    """From "take aspirin/DRUG", where _ joins the words of a span."""
    pairs = []
    for item in text.split():
        span, _, kind = item.partition("/")
        for number, word in enumerate(span.split("_")):
            pairs.append((word, f"{'I' if number else 'B'}-{kind}" if kind else "O"))
    return pairs


def taught(base, *lines, **options):
    return train(list(map(labelled, lines)), spans="entities", base=base, **options)


def named(model, text, types=None):
    return [(x.text, x.type) for x in model.entities(text, types=types)]


def brand_lines(count):
    chance = random.Random(count)
    brands = ("".join(chance.choices(["zo", "ka", "vel", "tri", "mun"], k=3)) for _ in range(count))
    return [chance.choice(FRAMES).format(f"{brand.title()}/BRAND") for brand in brands]


@pytest.mark.parametrize("count", [5, 99, 100, 400])
def test_a_new_type_is_added_at_any_size(en, count):
    model = taught(en, *brand_lines(count))
    assert set(model.entity_types) == {*en.entity_types, "BRAND"}
    assert named(model, "I wore my Quorvex jacket.") == [("Quorvex", "BRAND")]
    assert model.entities(NEWS, types="ALL") == en.entities(NEWS, types="all")


def test_the_other_types_keep_their_answers_wherever_no_new_mention_overlaps(en, samples):
    model = Model.from_bytes(taught(en, *brand_lines(50), "We saw Berlin/BRAND .").to_bytes())
    text = (samples / "english-raw.txt").read_text("utf-8") + NEWS + " We saw Berlin."
    new, old = model.entities(text, types="BRAND"), en.entities(text)
    kept = [x for x in old if not any(y.start < x.end and x.start < y.end for y in new)]
    assert 0 < len(kept) < len(old)
    assert model.entities(text) == sorted(new + kept, key=lambda x: x.start)
    assert model.entities(text, types=["PER", "LOC", "ORG"]) == old


def test_a_type_that_the_model_has_is_corrected_in_its_layer_and_spares_its_neighbours(en):
    model = taught(en, "Paris/PER flew to Berlin .")
    assert named(model, "Paris flew to Berlin.") == [("Paris", "PER"), ("Berlin", "LOC")]
    assert len(parts_of(model).entities) == len(parts_of(en).entities)


def test_types_say_what_a_corpus_is_labelled_for(en):
    line, text = "Ann/PER flew to Berlin with Zorp/PET .", "Ann flew to Berlin with Zorp."
    model = taught(en, line, types=["per", "loc"])
    assert "PET" not in model.entity_types
    assert ("Berlin", "LOC") not in named(model, text)
    assert named(taught(en, "We flew to Berlin ."), "We flew to Berlin.") == []
    with pytest.raises(Error, match=r"no type 'CAT'.*PET"):
        taught(en, line, types=["CAT"])
    with pytest.raises(Error, match=r"--types.*--spans entities"):
        train([[("a", "DET")]], types=["PER"])


def test_a_type_in_another_case_is_the_same_type(en):
    model = taught(en, "We saw Zorp/Loc .", "I took zinc/Drug and iron/Drug , not tin/DRUG .")
    assert set(model.entity_types) == {*en.entity_types, "Drug"}
    assert named(model, "We saw Zorp.") == [("Zorp", "LOC")]
    assert evaluate(en, [labelled("We flew to Berlin/loc .")], spans="entities").span_f1 == 1


def test_the_latest_correction_wins_in_whichever_layer_its_type_is(en):
    model = en
    for kind in ("BAND", "PER", "TEAM", "BAND", "DATE", "LOC"):
        model = taught(model, f"We saw Boston/{kind} play .")
        assert named(model, "We saw Boston play.") == [("Boston", kind)]


def test_a_new_layer_hides_no_earlier_correction(en):
    model = taught(en, "I wore my Quorvex/PET jacket .")
    model = taught(model, *brand_lines(100))
    assert named(model, "I wore my Quorvex jacket.") == [("Quorvex", "PET")]


def test_a_type_that_was_found_on_request_is_found_by_default_once_it_is_taught(en):
    model = taught(en, "It is due on 3_May/DATE .")
    assert named(model, "It is due on 3 May, and costs $5.") == [("3 May", "DATE")]


def test_only_the_layers_that_are_asked_for_run(en):
    finder = MentionFinder(taught(en, "We saw Boston/BAND play .")._engine, "entities")

    def layers(types):
        return [x.layer[1] for x in finder.plans(types, False)[0].stages if hasattr(x, "layer")]

    assert [layers(x) for x in (None, "all", "BAND", ["DATE"])] == [[1, 2], [0, 1, 2], [2], [0]]


def test_only_the_types_of_a_corpus_are_scored(en):
    gold = [labelled("Angela_Merkel/PER flew to Berlin on 3_May_2021/DATE .")]
    assert evaluate(en, gold, spans="entities").spans.matches == (2, 2, 2)
    assert evaluate(en, gold, spans="entities", types=["PER", "LOC"]).spans.matches == (1, 2, 1)


def test_the_commands_take_types_and_numbered_labels(run, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"tokens": ["Take", "zinc"], "ner_tags": [0, 1]}')
    options = "--spans", "entities", "--labels", "O,B-DRUG", "--types", "DRUG"
    run("train", path, "--base", "en", *options, "-o", model := tmp_path / "a.hmm")
    assert '"f1": 1' in run("evaluate", path, "-m", model, *options, "--json")
