import json

import pytest

from hmm_tagger import Error

TEXT = "We book 1/2 of it"


def test_each_form_is_the_librarys(run, en, tmp_path):
    found = en.explain(TEXT)
    assert run("explain", "--text", TEXT) == f"{found}\n"
    assert run("explain", "--text", TEXT, "--json") == found.to_json()
    forms = {"a.html": found.to_html(), "a.svg": found.to_svg(), "a.json": found.to_json()}
    for name, form in forms.items():
        run("explain", "--text", TEXT, "-o", tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == form


@pytest.mark.parametrize(
    "line", ["We book/NOUN 1/2 of it", "_ NOUN _ _ _", "We/_ book/NOUN 1/2/_ of it"]
)
@pytest.mark.parametrize("more", [[], ["--tokenized"]])
def test_what_is_expected(run, line, more):
    assert "“book” is VERB, not NOUN" in run("explain", "--text", TEXT, "--expect", line, *more)


def test_the_model_suits_the_script_and_takes_user_words(run, tmp_path):
    (tmp_path / "words.txt").write_text("研究生\n", encoding="utf-8")
    options = "-u", tmp_path / "words.txt", "--force-words", "--json"
    found = json.loads(run("explain", "--text", "研究生命", *options))
    assert found["character_states"] == list("BMES")


def test_entity_types_can_be_asked_about(run, samples):
    command = "explain", "-m", "en", "--text", "It is raining."
    assert "Entities" not in run(*command)
    for types in ("PER,LOC", "all"):
        assert "There is no " in run(*command, "--types", types).partition("Entities")[2]
    with pytest.raises(Error, match="NOPE"):
        run(*command, "--types", "NOPE")
    with pytest.raises(Error, match="finds no entities"):
        run("explain", "-m", samples / "weather.json", "--text", "walk", "--types", "all")


def test_a_textbook_model(run, samples):
    options = "-m", samples / "weather.json", "--text", "clean walk"
    for line in ("rainy rainy", "clean walk/rainy"):
        assert "“walk” is sunny, not rainy" in run("explain", *options, "--expect", line)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--expect", "We book/NOPE 1/2 of it"], "'NOPE' is expected"),
        (["--expect", "We took it"], "do not spell the text"),
        (["--expect", "We bo ok 1/2 of it", "--tokenized"], "other words"),
        (["--types", "PER", "--tokenized"], "found in raw text"),
        (["--json", "-o", "a.svg"], "End the name in .json"),
    ],
)
def test_bad_options_are_refused(run, options, message):
    with pytest.raises(Error, match=message):
        run("explain", "--text", TEXT, *options)
