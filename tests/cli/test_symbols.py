"""Each command that takes a textbook HMM gives what its own calls give."""

import json

import pytest

from hmm_tagger import HMM, Error

LINE = "clean shop walk walk"


@pytest.fixture
def weather(samples):
    return samples / "weather.json"


@pytest.mark.parametrize("decoding", ["viterbi", "posterior"])
def test_tags_are_states(run, weather, decoding):
    hmm, steps = HMM.load(weather), LINE.split()
    options = "--decoding", decoding, "--confidence", "-t", "jsonl"
    tokens = json.loads(run("tag", "-m", weather, "--text", LINE, *options))["tokens"]
    states = hmm.viterbi(steps).states if decoding == "viterbi" else hmm.posterior_decode(steps)
    assert [token["tag"] for token in tokens] == states
    chances = hmm.posteriors(steps)[range(4), list(map(hmm.states.index, states))]
    assert [token["confidence"] for token in tokens] == pytest.approx(chances, abs=1e-3)


def test_its_own_output_scores_in_full(run, weather, tmp_path):
    run("sample", "-m", weather, "--length", 7, "--no-tags", "-o", tmp_path / "runs.txt")
    assert {len(x.split()) for x in (tmp_path / "runs.txt").read_text().splitlines()} == {7}
    run("tag", "-m", weather, tmp_path / "runs.txt", "-o", tmp_path / "gold.txt")
    assert "100.00" in run("evaluate", tmp_path / "gold.txt", "-m", weather)


def test_inspect_shows_lambda(run, weather):
    shown = json.loads(run("inspect", weather, "--json"))
    assert shown["transitions"] == HMM.load(weather).transitions.tolist()
    assert shown["followers"] == ["rainy", "sunny"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["tag", "--n-best", 2],
        ["tag", "--keep-tags"],
        ["segment"],
        ["keywords"],
        ["discover"],
    ],
)
def test_what_needs_a_text_model_is_refused(run, weather, arguments):
    with pytest.raises(Error, match="textbook HMM"):
        run(*arguments, "-m", weather, "--text", LINE)


def test_options_of_the_other_kind_are_refused(run, weather, tmp_path):
    (tmp_path / "raw.txt").write_text(LINE)
    with pytest.raises(Error, match="Leave out --states"):
        run(
            "baum-welch",
            tmp_path / "raw.txt",
            "--base",
            weather,
            "--states",
            2,
            "-o",
            tmp_path / "a",
        )
    with pytest.raises(Error, match="Leave out --length"):
        run("sample", "--length", 3)
