"""What a table is taken for, and what is kept of it."""

import csv
import io
import json

import pytest

from hmm_tagger import Error, read_corpus

CUT = "我们 都 很 满意"


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("header", ["id,text,y", "sentence_id,text,label", "sentence,text,tag"])
def test_a_column_of_texts_makes_documents_whatever_the_model(run, file, header):
    path = file("a.csv", f"{header}\n1,我们都很满意,yes\n")
    assert run("segment", path) == f"{header},segmented\n1,我们都很满意,yes,{CUT}\n"
    for model in ("zh", "en", "zh-ud"):
        assert table(run("tag", "-m", model, path))[0] == [*header.split(","), "tagged"]


def test_a_table_that_reads_in_two_ways_names_both_options(run, file):
    path = file("a.csv", "sentence,text,pos\n1,We,X\n1,won,X\n")
    with pytest.raises(Error, match=r"--text-column text.*--input-format columns"):
        run("tag", path)
    assert [row[3] for row in table(run("tag", path, "-f", "columns"))] == ["tag", "PRON", "VERB"]
    with pytest.raises(Error, match=r"--text-column.*--input-format columns"):
        run("tag", "-m", "zh", file("b.csv", "满意,y\n很差,n\n"))


@pytest.mark.parametrize("cell", ["\n我们都很满意", "我们都很满意\t", "我们都很\r\n满意"])
def test_tabs_are_quoted_as_commas_are(run, file, cell):
    output = run("segment", file("a.tsv", f'id\ttext\r\n1\t"{cell}"\r\n2\t好\r\n'))
    assert [row[:2] for row in table(output, "\t")] == [["id", "text"], ["1", cell], ["2", "好"]]


def test_titles_empty_rows_and_repeated_names_stay(run, file):
    path = file("a.csv", 'Reviews\n\ntext,note,note,,\n,,,,\n""\n\n好,a,b,c,d,,\n')
    assert run("segment", path) == (
        "Reviews\n\ntext,note,note,,,segmented\n,,,,,\n,,,,,\n\n好,a,b,c,d,好,,\n"
    )


def test_a_numbered_column_leaves_a_header_a_header(run, file):
    def segmented(content):
        return table(run("segment", file("a.csv", content), "--text-column", 2))

    assert segmented("id,review\n1,我们都很满意\n")[0] == ["id", "review", "segmented"]
    assert segmented("1,我们都很满意\n2,好\n")[0] == ["1", "我们都很满意", CUT]
    assert segmented("pos,我们都很满意\nneg,我们都很失望\n")[0][2] == CUT
    with pytest.raises(Error, match="line 1: this row may be a header"):
        segmented("作者,评论\n小王,我们都很满意\n")


def test_a_table_of_tokens_keeps_its_ids_and_its_own_columns(run, file):
    path = file("a.csv", "sentence,word,tag,confidence\n7,We,,high\n7,won,,low\n")
    header, *rows = table(run("tag", path, "--confidence"))
    assert header[:5] == ["sentence", "word", "tag", "confidence", "hmm_confidence"]
    assert [row[:4] for row in rows] == [
        ["7", "We", "PRON", "high"],
        ["7", "won", "VERB", "low"],
    ]


def test_a_table_without_a_header_gains_one_and_keeps_its_labels(run, file, tmp_path):
    path = file("a.conll", "Ann NNP B-PER\nsang VBD O\n\nGo VB O\n")
    run("tag", path, "-f", "columns", "-o", tmp_path / "b.tsv")
    rows = table((tmp_path / "b.tsv").read_text(), "\t")
    assert [row[:3] for row in rows[1:]] == [x.split() for x in path.read_text().splitlines()]
    assert next(iter(read_corpus(tmp_path / "b.tsv"))) == [("Ann", "PROPN"), ("sang", "VERB")]


@pytest.mark.parametrize("name", ["a.conll", "a.tsv"])
def test_quotation_marks_between_tabs_are_words(file, name):
    words = ['"...', "so", '""', '"yes"', '"', "hi", '"', 'end"']
    path = file(name, "".join(f"{word}\tO\n" for word in words))
    assert list(read_corpus(path)) == [[(word, "O") for word in words]]


def test_a_spreadsheets_quoted_words_are_read(file):
    path = file("a.tsv", 'word\ttag\n""""\tPUNCT\n"1,000"\tNUM\n"go"\t"VERB"\n"\t"\n')
    assert list(read_corpus(path)) == [
        [('"', "PUNCT"), ("1,000", "NUM"), ("go", "VERB"), ('"', '"')]
    ]


def test_only_a_csv_file_starts_with_a_byte_order_mark(run, tmp_path):
    assert run("tag", "--text", "Hi", "-t", "csv").startswith("sentence,")
    run("tag", "--text", "Hi", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsentence,")


def test_other_formats_keep_a_rows_cells(run, file):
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
