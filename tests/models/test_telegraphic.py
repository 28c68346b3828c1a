"""models/telegraphic.py."""

from pathlib import Path
from runpy import run_path

import pytest

from hmm_tagger import Passage, train

SCRIPT = run_path(str(Path(__file__).parents[2] / "models/telegraphic.py"))
UNIVERSAL = {
    "DT": "DET", "NN": "NOUN", "NNS": "NOUN", "PRP": "PRON", "MD": "AUX", "IN": "ADP", ".": "PUNCT",
    "VB": "VERB", "VBD": "VERB", "VBZ": "VERB", "VBP": "VERB",
}  # fmt: skip


def prose(*lines, times=4):
    for line in lines * times:
        words, tags = zip(*(token.split("/") for token in line.split()), strict=True)
        yield Passage(words=words, tags=[f"{UNIVERSAL[tag]}|{tag}" for tag in tags])


def copies(*lines, times=4):
    """Without the full stop that each must end in."""
    made = [copy.items() for copy in SCRIPT["telegraphic_copies"](prose(*lines, times=times))]
    assert all(copy[-1] == (".", "PUNCT|.") for copy in made)
    return {" ".join(f"{word}/{tag.split('|')[1]}" for word, tag in copy[:-1]) for copy in made}


def test_phrases_become_orders_headlines_and_titles():
    assert copies(
        "The/DT court/NN blocked/VBD the/DT merger/NN ./.",
        "We/PRP can/MD block/VB it/PRP with/IN a/DT block/NN grant/NN ./.",
    ) == {"Block/VB merger/NN", "Court/NN blocks/VBZ merger/NN", "Block/NN grant/NN"}


@pytest.mark.parametrize(
    ("plain", "past", "singular"),
    [
        ("hope", "hoped", "hopes"),
        ("ban", "banned", "bans"),
        ("copy", "copied", "copies"),
        ("delay", "delayed", "delays"),
        ("patch", "patched", "patches"),
        ("veto", "vetoed", "vetoes"),
    ],
)
def test_a_headline_is_in_the_present_and_agrees(plain, past, singular):
    lines = [f"{subject} {past}/VBD plans/NNS ./." for subject in ("Mayor/NN", "Voters/NNS")]
    assert copies(*lines, f"We/PRP can/MD {plain}/VB ./.", times=9) == {
        f"{plain.title()}/VB plans/NNS",
        f"Mayor/NN {singular}/VBZ plans/NNS",
        f"Voters/NNS {plain}/VBP plans/NNS",
    }


def test_a_verb_that_is_beyond_doubt_gets_no_copies():
    lines = "Mayor/NN brings/VBZ plans/NNS ./.", "We/PRP can/MD bring/VB plans/NNS ./."
    assert copies(*lines, times=4)
    assert not copies(*lines, times=20)


def test_copies_teach_a_tagger_the_verb_of_an_order():
    lines = [
        "We/PRP can/MD update/VB the/DT rules/NNS ./.",
        "Update/NN for/IN the/DT court/NN ./.",
        "Court/NN rules/NNS ./.",
    ]
    made = SCRIPT["telegraphic_copies"](prose(*lines, times=9))
    assert made == SCRIPT["telegraphic_copies"](prose(*lines, times=9))
    before, after = train(prose(*lines, times=9)), train(prose(*lines, times=9), made)
    assert before.predict([["Update", "rules"]])[0][0] == "NOUN|NN"
    assert after.predict([["Update", "rules"]]) == [["VERB|VB", "NOUN|NNS"]]
