def test_confidences_come_from_the_lattice_with_the_kept_tags(run):
    output = run("tag", "--keep-tags", "--confidence", "--text", "to/ADP work")
    rows = [line.split("\t") for line in output.splitlines()]
    assert rows[1][1:4] == ["to", "ADP", "1.0000"]
    assert float(rows[2][3]) > 0.9


def test_lines_out_match_lines_in(run):
    assert (
        run("tag", stdin="Hi. Go!\r\n\r\n  \nyes")
        == "Hi/INTJ ./PUNCT Go/VERB !/PUNCT\n\n\nyes/INTJ\n"
    )
    assert run("tag", "--text", "我来到北京") == "我/r 来到/v 北京/ns\n"
    assert run("segment", stdin="我来到北京\n\n".encode("utf-16")) == "我 来到 北京\n\n"
    assert run("tag", "--tokenized", stdin="don't New\xa0York\n").count("/") == 2
    assert run("tag", stdin="") == ""


def test_the_tagset_names_the_column_that_is_filled(run):
    output = run("tag", "--text", "Hi", "-t", "conllu", "--tagset", "xpos")
    assert output.splitlines()[2].split("\t")[3:5] == ["_", "INTJ"]


def test_the_tags_of_the_named_column_are_kept(run, tmp_path):
    (tmp_path / "a.tsv").write_text("word\tmine\tyours\nwork\tVERB\tNOUN\n")
    for column, tag in {"mine": "VERB", "yours": "NOUN"}.items():
        found = run("tag", "a.tsv", "--keep-tags", "--tag-column", column, "-t", "lines")
        assert found == f"work/{tag}\n"
