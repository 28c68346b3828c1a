"""`tag --least-sure`, from every format to every format."""

import csv
import io
import json

import pytest

import hmm_tagger

TEXT = "She has a dog. Zorp flims near gar blint.\nThey have a cat.\nCourt blocks merger.\n"
ENDINGS = ["txt", "conllu", "csv", "tsv", "jsonl"]


@pytest.mark.parametrize("source", ENDINGS)
@pytest.mark.parametrize("target", ENDINGS)
def test_the_picked_sentences_can_be_trained_on(run, en, tmp_path, source, target):
    given, picked = tmp_path / f"given.{source}", tmp_path / f"picked.{target}"
    if source == "txt":
        given.write_text(TEXT, encoding="utf-8")
    else:
        run("tag", "-m", "en", "--text", TEXT, "-o", given)
    run("tag", "-m", "en", given, "--least-sure", 2, "-o", picked)
    wanted = [[(x.text, x.tag) for x in found.tokens] for found in en.least_sure([TEXT], 2)]
    assert list(hmm_tagger.read_corpus(picked)) == sorted(wanted, reverse=True)


def test_words_in_bare_columns_stay_in_their_sentences(run, tmp_path):
    given, picked = tmp_path / "given.conll", tmp_path / "picked.tsv"
    given.write_text("Go\tVERB\n\nZorp\tX\nflims\tX\n\ngar\tX\nblint\tX", encoding="utf-8")
    run("tag", "-m", "en", given, "-f", "columns", "--least-sure", 3, "-o", picked)
    found = {" ".join(x.words) for x in hmm_tagger.read_corpus(picked).passages()}
    assert found == {"Go", "Zorp flims", "gar blint"}


def test_a_sentence_keeps_the_cells_of_its_row(run, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("id,text\n7,She has a dog.\n8,It is a cat. Zorp flims\n", encoding="utf-8")
    rows = csv.DictReader(io.StringIO(run("tag", "-m", "en", path, "--least-sure", 1)))
    assert [(row["word"], row["id"]) for row in rows] == [("Zorp", "8"), ("flims", "8")]


def test_several_files_compete(run, tmp_path):
    (tmp_path / "a.txt").write_text("She has a dog.\n", encoding="utf-8")
    (tmp_path / "b.txt").write_text("Zorp flims near gar\n", encoding="utf-8")
    lines = run("tag", "-m", "en", tmp_path, "--least-sure", 1).splitlines()
    assert [line.partition("/")[0] for line in lines] == ["Zorp"]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_offsets_and_fields_are_as_without_the_option(run, format):
    line = json.dumps({"id": 7, "text": "It is a cat. Zorp flims"})
    whole, picked = (run("tag", "-t", format, *x, stdin=line) for x in ([], ["--least-sure", 1]))
    if format == "jsonl":
        value = json.loads(whole)
        assert json.loads(picked) == value | {"tokens": value["tokens"][-2:]}
    else:
        _, *rows = csv.reader(io.StringIO(picked))
        assert [row[1:-1] for row in rows] == [x[1:-1] for x in csv.reader(io.StringIO(whole))][-2:]
        assert rows[0][-1] == '{"id":7}'
