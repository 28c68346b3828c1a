from hmm_tagger import read_corpus


def test_peoples_daily_markup(tmp_path):
    (tmp_path / "a").write_text(
        "19980101-01-001-001/m  [中央/n  电台/n]nt  报道/v\n", encoding="gb18030"
    )
    assert list(read_corpus(tmp_path / "a", encoding="gb18030")) == [
        [("中央", "n"), ("电台", "n"), ("报道", "v")]
    ]


def test_compounds_may_nest_and_a_bracket_may_be_a_word(file):
    path = file("a", "[[a/n b/n]nt c/n]nz [/w d/n ]/w [[/w e/n]nt\n")
    assert [word for word, _ in next(iter(read_corpus(path)))] == list("abc[d][e")
