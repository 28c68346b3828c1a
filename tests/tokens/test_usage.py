"""The rules that ask the tagger how a word is used."""

import pytest

import hmm_tagger


@pytest.mark.parametrize(
    "expected",
    [
        "We| |loved| |the| |food|.|Great| |staff|.|Highly| |recommended|.",
        "It| |was| |yummmy|.|Good| |value",
        "pathlib.Path|,| |os.path|,| |decimal.Decimal| |and| |logging.Handler",
        "click.Group|(|)| |or| |click.Group.add",
        "7zip|,| |4chan| |and| |the| |49ers",
        "20|minutes|,| |10|mins|,| |2|yrs|,| |60|mph|,| |8|oz| |and| |27|inches",
        "late| |-|so| |we| |ran| |ls| |-la| |and| |rm| |-rf",
    ],
)
def test_words(en, expected):
    assert "|".join(en.cut(expected.replace("|", ""))) == expected


@pytest.mark.parametrize("clause", ["said to him", "replied at once", "hissed at him", "left"])
def test_a_speaker_stays_with_a_quotation(en, clause):
    assert len(en.sentences(f'"Go!" Ann {clause}.')) == 1


@pytest.mark.parametrize("clause", ["turned away", "shook her head", "looked up", "was angry"])
def test_a_deed_starts_a_sentence(en, clause):
    assert len(en.sentences(f'"Go!" Ann {clause}.')) == 2


@pytest.mark.parametrize(("speaks", "acts"), [("blicked", "daxed"), ("daxed", "blicked")])
def test_verbs_of_speaking_are_learnt(speaks, acts):
    lines = [f'Ann/N {speaks}/V ,/P "/P go/V ./P "/P', f"Ann/N {acts}/V it/N ./P"]
    lines = [*lines, "Ann/N left/V ,/P Bo/N too/N ./P", "Go/V ,/P Bo/N ./P"] * 2000
    model = hmm_tagger.train([[tuple(x.split("/")) for x in line.split()] for line in lines])
    assert [len(model.sentences(f'"Go!" Ann {x} it.')) for x in (speaks, acts)] == [1, 2]


def test_a_word_of_one_language_is_a_flag_in_another(en):
    french = hmm_tagger.train([[("je", "PRON"), ("pars", "VERB")]] * 20)
    assert french.cut("pars -je") == ["pars", " ", "-", "je"]
    assert en.cut("run -je") == ["run", " ", "-je"]
