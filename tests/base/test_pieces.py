"""A very long line is worked through in pieces, and loses nothing by it."""

import csv
import io
import json
import random

import pytest

from hmm_tagger import read_corpus

AWKWARD = [
    "It rained.", " Dogs", " bark", "今天下雨了。", "北京", '"', ",", "=1", "👍🏽", "e\u0301", "\\",
    " ", "\t", " " * 150, "7" * 130, "哈" * 120,
]  # fmt: skip
SENTENCES = 'Ann said "no", and left. It rained all day. ' * 30 + "The end."


def shorten_pieces(monkeypatch):
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 50)
    monkeypatch.setattr("hmm_tagger.base.pieces.LONGEST_PIECE", 100)
    monkeypatch.setattr("hmm_tagger.formats.reading.LONGEST_PASSAGE", 200)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LONGEST_PASSAGE", 200)


def visible(text):
    return "".join(text.split())


def table(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("model", ["en", "zh"])
def test_no_text_is_lost_between_pieces(run, monkeypatch, tmp_path, model, seed):
    shorten_pieces(monkeypatch)
    chance = random.Random(seed)
    lines = ["".join(chance.choices(AWKWARD, k=size)) for size in (60, 2, 60)] + [" " * 300]
    path = tmp_path / "long.txt"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    options = path, "-m", model, "--input-format", "text"

    cut = run("segment", *options, "--jobs", 1 + seed % 2).split("\n")[:-1]
    assert list(map(visible, cut)) == list(map(visible, lines))
    assert all(line == " ".join(filter(None, line.split(" "))) for line in cut)

    objects = [json.loads(x) for x in run("tag", *options, "-t", "jsonl").split("\n")[:-1]]
    assert [value["text"] for value in objects] == lines
    for line, value in zip(lines, objects, strict=True):
        assert all(line[x["start"] : x["end"]] == x["text"] for x in value["tokens"])
        assert visible("".join(x["text"] for x in value["tokens"])) == visible(line)

    rows = table(run("tag", *options, "-t", "csv"))[1:]
    placed = [lines[int(row[3]) - 1][int(row[4]) : int(row[5])] for row in rows]
    assert placed == [x["text"] for value in objects for x in value["tokens"]]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(("a.txt", ["-t", format]) for format in ("lines", "conllu", "csv", "jsonl")),
        *(("a.jsonl", ["-t", format]) for format in ("lines", "csv", "jsonl")),
        ("a.txt", ["--lemmas"]),
        ("a.txt", ["--paragraphs"]),
        ("a.csv", ["-t", "jsonl"]),
    ],
)
def test_pieces_that_end_with_sentences_change_nothing(run, monkeypatch, tmp_path, name, options):
    path = saved(tmp_path, name)
    expected = run("tag", path, *options)
    shorten_pieces(monkeypatch)
    assert run("tag", path, *options) == expected


def test_a_record_stays_one_record(run, monkeypatch, tmp_path):
    def results():
        documents, objects = saved(tmp_path, "a.csv"), saved(tmp_path, "a.jsonl")
        return (
            table(run("tag", documents)),
            table(run("tag", documents, documents)),
            list(map(json.loads, run("tag", objects, "--n-best", 2).splitlines())),
            run("keywords", "--lines", saved(tmp_path, "a.txt")),
        )

    expected = results()
    shorten_pieces(monkeypatch)
    assert results() == expected


@pytest.mark.parametrize(("format", "unit"), [("tokenized", "a\xa0b  c "), ("tagged", "a/X bc/X ")])
def test_given_words_keep_their_places(run, monkeypatch, format, unit):
    def words_and_places():
        rows = table(run("tag", "--text", unit * 90, "--input-format", format, "-t", "csv"))
        return [(row[1], *row[3:6]) for row in rows]

    expected = words_and_places()
    shorten_pieces(monkeypatch)
    assert words_and_places() == expected


def test_a_corpus_on_one_line_is_parted_between_its_sentences(monkeypatch, tmp_path):
    """So the brackets of a compound are never parted."""
    (tmp_path / "a.txt").write_text(
        "[中央/n  人民/n  电台/n]nt  说/v  。/w  " * 40, encoding="utf-8"
    )
    (whole,) = read_corpus(tmp_path / "a.txt")
    shorten_pieces(monkeypatch)
    parts = list(read_corpus(tmp_path / "a.txt"))
    assert len(parts) > 5
    assert [pair for part in parts for pair in part] == whole
    assert {part[-1] for part in parts} == {("。", "w")}


def saved(folder, name):
    """Two long texts with a short one between, in the format that `name` ends in."""
    texts = [SENTENCES, "Hello there.", SENTENCES]
    with open(folder / name, "w", encoding="utf-8", newline="") as file:
        if name.endswith(".csv"):
            csv.writer(file).writerows([["text", "note"], *([x, 'a "b"'] for x in texts)])
        elif name.endswith(".jsonl"):
            file.writelines(json.dumps({"id": [1], "text": x, "by": "é"}) + "\n" for x in texts)
        else:
            file.write("\n\n".join(texts) + "\n")
    return folder / name
