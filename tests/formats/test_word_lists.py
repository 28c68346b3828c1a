import gc
import weakref

from hmm_tagger.formats.word_lists import read_tag_dictionary, read_user_words


def test_a_header_names_the_columns_of_a_word_list(tmp_path):
    (tmp_path / "a.csv").write_text(
        "My words\nTag;Word;Remarks\nnz;云栖;checked twice\n;;\n", encoding="utf-8"
    )
    assert read_user_words(tmp_path / "a.csv") == [("云栖", None, "nz")]
    assert read_tag_dictionary(tmp_path / "a.csv") == {"云栖": ["nz"]}


def test_a_file_is_closed_once_it_is_read(tmp_path, monkeypatch):
    """Windows cannot replace a file that is open, and the cycle collector may come late."""
    (path := tmp_path / "words.tsv").write_text('word\tnote\nzorp\t"a\tb"\nflim\tc\n')
    opened = []

    def spy(*arguments):
        opened.append(weakref.ref(file := open(*arguments)))  # noqa: SIM115
        return file

    monkeypatch.setattr("hmm_tagger.formats.files.open", spy, raising=False)
    gc.disable()
    try:
        assert len(read_user_words(path)) == 2
        assert opened and all(x() is None or x().closed for x in opened)
    finally:
        gc.enable()
