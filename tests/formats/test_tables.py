"""How rows are parted into cells."""

import pytest

from hmm_tagger import read_corpus


@pytest.mark.parametrize("cell", ["\n我们都很满意", "我们都很满意\t", "我们都很\r\n满意"])
def test_tabs_are_quoted_as_commas_are(table, run, file, cell):
    output = run("segment", file("a.tsv", f'id\ttext\r\n1\t"{cell}"\r\n2\t好\r\n'))
    assert [row[:2] for row in table(output, "\t")] == [["id", "text"], ["1", cell], ["2", "好"]]


@pytest.mark.parametrize("name", ["a.conll", "a.tsv"])
def test_quotation_marks_between_tabs_are_words(file, name):
    words = ['"...', "so", '""', '"yes"', '"', "hi", '"', 'end"']
    path = file(name, "".join(f"{word}\tO\n" for word in words))
    assert list(read_corpus(path)) == [[(word, "O") for word in words]]


def test_a_spreadsheets_quoted_words_are_read(file):
    path = file("a.tsv", 'word\ttag\n""""\tPUNCT\n"1,000"\tNUM\n"go"\t"VERB"\n')
    assert list(read_corpus(path)) == [[('"', "PUNCT"), ("1,000", "NUM"), ("go", "VERB")]]


def test_a_cell_with_a_line_break_is_one_cell(saved, tmp_path):
    saved(tmp_path / "a.csv", [["word", "tag", "note"], ["go", "VERB", "see\nalso,X"]])
    assert list(read_corpus(tmp_path / "a.csv")) == [[("go", "VERB")]]
