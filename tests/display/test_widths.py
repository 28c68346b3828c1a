from hmm_tagger.display.tables import Table, tables_text


def test_columns_line_up_after_marks_that_take_no_room():
    table = Table(["word", "n"], [["\u0e01\u0e31\u0e19", "1"], ["中文", "2"]])
    assert tables_text([table]) == "word  n\n\u0e01\u0e31\u0e19    1\n中文  2\n"
