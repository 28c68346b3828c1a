"""Tables with a document on each row."""

import csv
import json

import pytest

from hmm_tagger import Error

REVIEWS = [["id", "review", "stars"], ["1", 'Said "no",\nthen left.', "-5"], ["2", "", "3"]]
CUT = "我们 都 很 满意"


@pytest.mark.parametrize(
    ("name", "dialect"),
    [
        ("a.csv", {}),
        ("a.csv", {"delimiter": ";", "quoting": csv.QUOTE_ALL}),
        ("a.tsv", {"delimiter": "\t", "lineterminator": "\r"}),
    ],
)
@pytest.mark.parametrize("title", [[], [["Shop reviews"]], [["Export", "of", "May"], []]])
def test_a_table_of_documents_keeps_its_columns(saved, table, run, tmp_path, name, dialect, title):
    path = saved(tmp_path / name, title + REVIEWS, **dialect)
    output = run("segment", "-m", "en", path, "--text-column", "Review")
    added = ["segmented", 'Said " no " , then left .', ""]
    expected = [[*row, cell] for row, cell in zip(REVIEWS, added, strict=True)]
    assert table(output, dialect.get("delimiter", ",")) == title + expected
    first = json.loads(run("tag", path, "--text-column", "review", "-t", "jsonl").split("\n")[0])
    assert (first["id"], first["stars"], first["tokens"][-1]["sentence"]) == ("1", "-5", 1)


def test_the_text_column_is_found_or_the_columns_are_listed(saved, table, run, tmp_path):
    saved(tmp_path / "a.csv", [["text", "label"], ["我们的朋友", "0"], ["长" * 140_000, "1"]])
    rows = run("tag", tmp_path / "a.csv").splitlines()
    assert rows[:2] == ["text,label,tagged", "我们的朋友,0,我们/r 的/u 朋友/n"]
    assert (len(rows), csv.field_size_limit()) == (3, 131_072)
    saved(tmp_path / "b.csv", [["id", "kind", "body"], ["1", "text", "Hello"]])
    with pytest.raises(Error, match="1 'id', 2 'kind', 3 'body'"):
        run("tag", "b.csv")
    with pytest.raises(Error, match="fields content"):
        run("segment", stdin='{"content": "你好"}')
    (tmp_path / "c.tsv").write_text('0\t"Fine" he said\n1\tbad\n')
    output = run("segment", "-m", "en", tmp_path / "c.tsv", "--text-column", 2)
    assert [row[1] for row in table(output, "\t")] == ['"Fine" he said', "bad"]


def test_titles_empty_rows_and_repeated_names_stay(run, file):
    path = file("a.csv", 'Reviews\n\ntext,note,note,,\n,,,,\n""\n\n好,a,b,c,d,,\n')
    assert run("segment", path) == (
        "Reviews\n\ntext,note,note,,,segmented\n,,,,,\n,,,,,\n\n好,a,b,c,d,好,,\n"
    )


def test_a_numbered_column_leaves_a_header_a_header(table, run, file):
    def segmented(content):
        return table(run("segment", file("a.csv", content), "--text-column", 2))

    assert segmented("id,review\n1,我们都很满意\n")[0] == ["id", "review", "segmented"]
    assert segmented("1,我们都很满意\n2,好\n")[0] == ["1", "我们都很满意", CUT]
    assert segmented("pos,我们都很满意\nneg,我们都很失望\n")[0][2] == CUT
    assert len(segmented("作者,评论\n小王,我们都很满意\n")) == 2


def test_other_formats_keep_a_rows_cells(table, run, file):
    path = file("a.csv", "sentence,text\nk9,Dogs bark\n")
    header, row, _ = table(run("tag", path, "--confidence", "-t", "csv"))
    assert (header[0], header[-1], row[-1]) == ("hmm_sentence", "sentence", "k9")
    assert run("tag", path, "-t", "conllu").startswith("# meta::sentence = k9\n# sent_id = 1\n")
    assert json.loads(run("tag", path, "-t", "jsonl"))["sentence"] == "k9"


def test_a_header_is_found_below_titles_that_a_spreadsheet_padded(run, tmp_path):
    rows = "May export,,\n,,\nOrder #,Review text,Price (EUR)\n7,It broke.,\n8,It works.,4\n"
    (path := tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    assert run("tag", path, "--text-column", 2) == run("tag", path, "--text-column", "review text")
    with pytest.raises(Error, match="1 'Order #', 2 'Review text'"):
        run("tag", path)


def test_one_column_is_not_split_at_a_sign_in_a_few_texts(run, file):
    file("a.csv", "Hi; you\nBye\nYes\n")
    assert run("segment", "a.csv", "--text-column", "1") == "Hi; you,Hi ; you\nBye,Bye\nYes,Yes\n"


@pytest.mark.parametrize("name", ["0", "2024"])
def test_a_number_that_no_column_has_may_be_a_name(run, file, name):
    file("a.csv", f",{name}\n0,Hi!\n")
    assert run("segment", "a.csv", "--text-column", name) == f",{name},segmented\n0,Hi!,Hi !\n"
