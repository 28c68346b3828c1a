"""What any writer writes is read back."""

import json
from itertools import chain

import pytest

from hmm_tagger import RawText, read_corpus


def visible(text):
    return "".join(text.split())


@pytest.mark.parametrize("source", ["a.txt", "a.csv", "a.jsonl"])
@pytest.mark.parametrize("ending", ["txt", "conllu", "tsv", "csv", "jsonl"])
def test_round_trips(saved, run, tmp_path, en, source, ending):
    text = '=SUM and/or "San Jose" cost @home -5, Total'
    (tmp_path / "words").write_text("San Jose\tCITY\n=SUM\n")
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "k9", "text": text}))
    saved(tmp_path / "a.csv", [["id", "text"], ["k9", text]])
    options = ["-m", "en", "-u", tmp_path / "words"]
    to = ["-t", "lines"] * (ending == "txt")
    first, second = tmp_path / f"first.{ending}", tmp_path / f"second.{ending}"
    run("tag", *options, tmp_path / source, "-o", first, *to)
    pairs = [(x.text, x.tag) for x in en.with_words(tmp_path / "words").analyze(text)]
    run("tag", *options, "--keep-tags", first, "-o", second)
    assert list(read_corpus(first)) == list(read_corpus(second)) == [pairs]
    if source != "a.txt" and ending not in ("txt", "conllu"):
        assert "k9" in second.read_text(encoding="utf-8")
    if (source, ending[1:]) != ("a.csv", "sv"):  # a table of documents gains a column each time
        assert second.read_bytes() == first.read_bytes()
    assert json.loads(run("evaluate", first, *options, "--json"))["tagging"]["accuracy"] == 1
    assert json.loads(run("evaluate", first, "--predicted", second, "--json"))["words"] == len(
        pairs
    )
    assert "San" in run("score", "-m", "en", first)
    assert visible(text) in visible("".join(chain(*RawText(first, tags=[*en.tags, "CITY"]))))

    run("segment", *options, tmp_path / source, "-o", first, *to)
    assert list(read_corpus(first)) == [[word for word, _ in pairs]]


@pytest.mark.parametrize("name", ["out.txt", "out.conllu", "out.tsv", "out.csv", "out.jsonl.gz"])
def test_what_is_written_reads_back(run, tmp_path, en, name):
    text = '=SUM and/or "San Jose" cost @home -5 , ok'
    (tmp_path / "words").write_text("San Jose\tPROPN\n=SUM\n")
    run("tag", "-m", "en", "-u", "words", "--text", text, "-o", name)
    expected = [(x.text, x.tag) for x in en.with_words(tmp_path / "words").analyze(text)]
    assert list(read_corpus(tmp_path / name)) == [expected]
    if name.endswith("sv"):
        assert "'=SUM" in (tmp_path / name).read_text(encoding="utf-8")
