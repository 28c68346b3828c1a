"""Tables with a token on each row."""

import pandas as pd
import pytest

from hmm_tagger import Error, load, read_corpus


def test_a_table_of_tokens_keeps_its_other_columns(saved, table, run, tmp_path):
    rows = [
        ["Sentence #", "Word", "POS", "Tag"],
        ["S1", "Ann", "NNP", "B-per"],
        ["", "is", "VBD", "O"],
    ]
    header, *found = table(run("tag", saved(tmp_path / "a.csv", rows)))
    assert header[:5] == [*rows[0], "tag"]
    assert [row[:5] for row in found] == [[*rows[1], "PROPN"], [*rows[2], "AUX"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,tag\na,DET\nTotal,1\n", "line 3: .* totals"),
        ("sentence,word,tag\n1,a,DET\nTotal,1,1\n", "line 3: .* totals"),
        ('word,tag\n",PUNCT\nhi,INTJ\n",PUNCT\n', "line 2: a quotation mark"),
        ('word,tag\na,DET\n"open,X\n', "line 3: a quotation mark"),
        ("word,tag\na,DET\n1,000,NUM\n", "line 3: .* more cells"),
    ],
)
def test_a_faulty_table_names_its_row(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(Error, match=message):
        list(read_corpus(tmp_path / "a.csv"))


@pytest.mark.parametrize(
    ("content", "pairs"),
    [
        ("lemma,word,tag\nthe,The,DET\nsum,sums,NOUN\n", [("The", "DET"), ("sums", "NOUN")]),
        ("word,tag\nThe,5\ntotal,0\n", [("The", "5"), ("total", "0")]),
    ],
)
def test_the_word_total_is_no_row_of_totals(tmp_path, content, pairs):
    (tmp_path / "a.csv").write_text(content)
    assert list(read_corpus(tmp_path / "a.csv")) == [pairs]


def test_a_table_of_tokens_keeps_its_ids_and_its_own_columns(table, run, file):
    path = file("a.csv", "sentence,word,tag,confidence\n7,We,,high\n7,won,,low\n")
    header, *rows = table(run("tag", path, "--confidence"))
    assert header[:5] == ["sentence", "word", "tag", "confidence", "hmm_confidence"]
    assert [row[:4] for row in rows] == [
        ["7", "We", "PRON", "high"],
        ["7", "won", "VERB", "low"],
    ]


def test_a_table_without_a_header_gains_one_and_keeps_its_labels(table, run, file, tmp_path):
    path = file("a.conll", "Ann NNP B-PER\nsang VBD O\n\nGo VB O\n")
    run("tag", path, "-f", "columns", "-o", tmp_path / "b.tsv")
    rows = table((tmp_path / "b.tsv").read_text(), "\t")
    assert [row[:3] for row in rows[1:]] == [x.split() for x in path.read_text().splitlines()]
    assert next(iter(read_corpus(tmp_path / "b.tsv"))) == [("Ann", "PROPN"), ("sang", "VERB")]


def test_a_corrected_sheet_teaches_where_words_end(run):
    text = "We like wham-bam tea. Zorp! Flims go."
    run("tag", "-m", "en", "--text", text, "-o", "a.csv")
    sheet = pd.read_csv("a.csv", keep_default_na=False)
    first, last = sheet.index[sheet.word == "like"][0] + 1, sheet.index[sheet.word == "tea"][0] - 1
    assert first < last
    sheet.loc[first, ["word", "lemma"]] = "wham-bam"
    sheet = sheet.drop(range(first + 1, last + 1))
    sheet["sentence"] = 1 + (sheet.start >= text.index("Zorp"))
    sheet.to_excel("b.xlsx", index=False)
    run("train", "b.xlsx", "--base", "en", "-o", "a.hmm")
    assert [x.text for x in read_corpus("b.xlsx").passages()] == text.replace(". ", ".\n").split(
        "\n"
    )
    assert "wham-bam" in load("a.hmm").cut(text)


def test_a_sorted_sheet_is_refused_but_sheets_may_be_put_together(run, samples):
    run("tag", "-m", "en", samples / "english-raw.txt", "--confidence", "-o", "a.csv")
    sheet, count = pd.read_csv("a.csv", keep_default_na=False), len(list(read_corpus("a.csv")))
    pd.concat([sheet, sheet]).to_csv("b.csv", index=False)
    assert len(list(read_corpus("b.csv"))) == 2 * count
    for column in ("confidence", "word", "tag"):
        sheet.sort_values(column, kind="stable").to_csv("b.csv", index=False)
        with pytest.raises(Error, match="Sort them by the columns sentence and start"):
            list(read_corpus("b.csv"))


@pytest.mark.parametrize("spelt", [str.upper, " {} ".format])
def test_a_sheet_keeps_its_text_when_its_header_and_its_words_are_respelt(run, spelt):
    run("tag", "-m", "en", "--text", "Thx Ann, we won.", "-o", "a.csv")
    pd.read_csv("a.csv").replace("Thx", "Thanks").rename(columns=spelt).to_csv("b.csv")
    assert [x.text for x in read_corpus("b.csv").passages()] == ["Thanks Ann, we won."]


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("cats\tcat\tNOUN\nslept\tsleep\tVERB\n", 3),
        ("cats NOUN N\nslept VERB V\n", "2"),
        ("Sentence #,Word,POS,Tag\n1,cats,NOUN,O\n,slept,VERB,O\n", "pos"),
    ],
)
def test_an_unclear_tag_column_must_be_named(tmp_path, content, column):
    (tmp_path / "a").write_text(content)
    with pytest.raises(Error, match=r"The columns are 1 .* --tag-column"):
        list(read_corpus(tmp_path / "a"))
    assert list(read_corpus(tmp_path / "a", tag_column=column)) == [
        [("cats", "NOUN"), ("slept", "VERB")]
    ]


def test_conll_2000(tmp_path):
    (tmp_path / "a").write_text("He PRP B-NP\nran VBD B-VP\n\nGo VB B-VP\n")
    assert list(read_corpus(tmp_path)) == [[("He", "PRP"), ("ran", "VBD")], [("Go", "VB")]]
