"""Streaming on several cores, very long lines, and sentences as strings."""

import csv
import json
from functools import cache

import pytest
import typer

import hmm_tagger
from hmm_tagger.cli.app import make_app
from hmm_tagger.cli.options import OutputFormat

COMMANDS = [
    name
    for name, command in typer.main.get_command(make_app()).commands.items()
    if {"jobs", "output_format"} <= {parameter.name for parameter in command.params}
]


@pytest.fixture(scope="module")
def files(tagged, tagged_chinese, tmp_path_factory):
    """In each, Chinese starts late, so that its model is loaded when workers are running."""
    english = [" ".join(word for word, _ in sentence) for sentence in tagged[:30]]
    chinese = ["".join(word for word, _ in sentence) for sentence in tagged_chinese[:30]]
    texts = [*english, "", *chinese, *english[:3]]
    folder = tmp_path_factory.mktemp("streams")
    (folder / "a.txt").write_text("\n".join(texts) + "\n", encoding="utf-8")
    lines = [json.dumps({"text": text, "score": 0.5}) + "\n" for text in texts]
    (folder / "a.jsonl").write_text("".join(lines), encoding="utf-8")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Title"], [], ["id", "text"], *enumerate(texts)])
    return folder


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv"])
@pytest.mark.parametrize("command", COMMANDS)
def test_every_format_is_the_same_on_several_cores(run, files, monkeypatch, command, name):
    def outcome(*options):
        try:
            return run(command, *options)
        except hmm_tagger.Error as error:
            return type(error)

    monkeypatch.setattr(hmm_tagger, "load", cache(hmm_tagger.load))
    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", 512)
    monkeypatch.setattr("hmm_tagger.formats.reading.TABLE_BATCH", 2)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LOAD_LENGTH", 300)
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    for format in OutputFormat:
        for copies in (1, 2):
            options = [*[files / name] * copies, "-t", format.value]
            alone = outcome(*options, "--jobs", 1)
            assert outcome(*options, "--jobs", 2) == alone, format
            assert isinstance(alone, str) or format != "jsonl"


@pytest.mark.parametrize("command", ["tag", "segment"])
def test_sentences_come_out_as_typed(run, command):
    text = "  Mr. Lee  didn't go.\tWhy?\n\nHe said: “It\nrained.” Fine."
    options = command, "-m", "en", "-t", "sentences", "--paragraphs"
    found = run(*options, "--text", text)
    assert found == "Mr. Lee  didn't go.\nWhy?\nHe said: “It rained.”\nFine.\n"
    assert run(*options, "--text", found.replace("\n", "\n\n")) == found


def test_wrapped_chinese_sentences_gain_no_space(run):
    found = run("segment", "-t", "sentences", "--paragraphs", "--text", "我们都很\n满意。你呢？")
    assert found == "我们都很满意。\n你呢？\n"


def test_a_treebank_gives_its_sentences_as_typed(run, samples):
    path = samples.parent / "tests/data/treebank.conllu"
    lines = path.read_text("utf-8").splitlines(keepends=True)
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    assert run("tag", path, "-t", "sentences") == "".join(texts)


@pytest.mark.parametrize("format", ["lines", "sentences", "jsonl", "conllu", "csv"])
@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("tag", "Then Mr. Lee met Dr. Wu at Yahoo! Mail. "),
        ("segment", "他读了《你好！世界》这本书！"),
    ],
)
def test_a_border_in_a_very_long_line_changes_nothing(run, monkeypatch, command, sentence, format):
    options = command, "--text", sentence * 600, "-t", format
    whole = run(*options)
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 1000)
    monkeypatch.setattr("hmm_tagger.base.pieces.LONGEST_PIECE", 2000)
    monkeypatch.setattr("hmm_tagger.formats.reading.LONGEST_PASSAGE", 2000)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LONGEST_PASSAGE", 2000)
    is_same = run(*options) == whole  # too long for pytest to show how they differ
    assert is_same
