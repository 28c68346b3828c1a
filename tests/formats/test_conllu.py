from hmm_tagger import read_corpus


def test_conllu_plus_names_its_columns(run, tmp_path):
    content = "# global.columns = FORM NE UPOS\n# text = Ann is\nAnn\tB\tX\nis\tO\tX\n\n"
    (tmp_path / "a").write_text(content)
    assert run("tag", tmp_path / "a") == content.replace("B\tX", "B\tPROPN").replace(
        "O\tX", "O\tAUX"
    )
    assert list(read_corpus(tmp_path / "a", tag_column="NE")) == [[("Ann", "B"), ("is", "O")]]


def test_labels_in_misc_count_however_late_the_first_one_comes(file):
    row = "1\t{}\t_\tX" + "\t_" * 5 + "\t{}\n\n"
    path = file("a.conllu", row.format("Go", "_") * 150 + row.format("Ann", "NER=B-PER"))
    assert [x.tags for x in read_corpus(path).labelled("entities")] == [["O"]] * 150 + [["B-PER"]]
