"""Streaming on several cores, very long lines, and sentences as strings."""

import csv
import json
from itertools import cycle
from typing import get_args

import pyarrow.parquet as pq
import pytest
import typer

import hmm_tagger
from hmm_tagger import Error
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
            if "parquet" in options:
                run(command, *options, "-o", "a.parquet")
                return pq.read_table("a.parquet")
            return run(command, *options)
        except hmm_tagger.Error as error:
            return type(error)

    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", 512)
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 200)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LOAD_LENGTH", 300)
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    for copies, format in zip(cycle([2, 1]), get_args(OutputFormat)):
        options = [*[files / name] * copies, "-t", format]
        alone = outcome(*options, "--jobs", 1)
        assert outcome(*options, "--jobs", 2) == alone, format
        assert isinstance(alone, str) or format != "jsonl"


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


def test_a_folder_of_documents(run, tmp_path):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    (tmp_path / "in" / "sub" / "a.txt").write_text("Hello\n")
    run("tag", "in", "-o", "out/")
    assert (tmp_path / "out" / "sub" / "a.txt").read_text() == "Hello/INTJ\n"
    with pytest.raises(Error, match="also an input"):
        run("tag", "in", "-o", "in/")


def test_jobs_keep_the_order(run):
    text = "".join(f"第{n}行的内容\n" for n in range(60_000))
    assert run("segment", "--jobs", 3, stdin=text).replace(" ", "") == text


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_line_is_answered_at_once(started, jobs):
    with started("tag", "--jobs", jobs) as process:
        for word in (b"a", b"Hello"):
            process.stdin.write(word + b"\n")
            process.stdin.flush()
            assert process.stdout.readline().startswith(word + b"/")


ROW = "1\tHi\t_\tX" + "\t_" * 6 + "\n\n"


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("ending", "good", "faulty"),
    [
        ("txt", "Hi\n" * 300, "\0"),
        ("jsonl", '{"text": "Hi"}\n' * 300, "{"),
        ("csv", "id,text\n" + "1,Hi\n" * 250, "1,2,3\n"),
        ("conllu", ROW * 300, "7\n\n"),
    ],
    ids=lambda value: str(value)[:6],
)
def test_what_was_read_before_a_failure_is_written(
    run, outcome, tmp_path, monkeypatch, ending, good, faulty, jobs
):
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    for name, content in {"good": good, "bad": "\0", "both": good + faulty}.items():
        (tmp_path / f"{name}.{ending}").write_text(content)
    first, options = f"good.{ending}", ("tag", "-t", "jsonl", "--jobs", jobs)
    found = outcome(*options, first, f"bad.{ending}")
    assert isinstance(found.exception, hmm_tagger.Error)
    assert found.stdout.count("\n") == good.count("Hi")
    if ending != "txt":  # text that cannot be decoded is refused a block at a time
        found = outcome(*options, f"both.{ending}")
        assert isinstance(found.exception, hmm_tagger.Error)
        assert found.stdout == run(*options, first)


def test_a_table_is_written_whole_before_one_with_other_columns_is_refused(outcome, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "1,Hi\n" * 250)
    (tmp_path / "b.csv").write_text("text,stars\nHi,5\n")
    found = outcome("tag", "a.csv", "b.csv")
    assert "columns are not those" in str(found.exception)
    assert found.stdout.count("Hi/INTJ") == 250
