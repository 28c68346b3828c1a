from hmm_tagger.formats.word_lists import read_tag_dictionary, read_user_words


def test_a_header_names_the_columns_of_a_word_list(tmp_path):
    (tmp_path / "a.csv").write_text(
        "My words\nTag;Word;Remarks\nnz;云栖;checked twice\n;;\n", encoding="utf-8"
    )
    assert read_user_words(tmp_path / "a.csv") == [("云栖", None, "nz")]
    assert read_tag_dictionary(tmp_path / "a.csv") == {"云栖": ["nz"]}
