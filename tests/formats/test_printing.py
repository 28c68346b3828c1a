"""Rows are printed as Python's `csv` prints them."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from hmm_tagger.formats.delimited import printed

CELLS = st.text('a é,;\t"\r\n', max_size=3) | st.integers(0, 9)


@given(st.lists(st.lists(CELLS, max_size=3), max_size=3), st.sampled_from(",;\t"))
def test_rows_are_those_of_csv(rows, delimiter):
    expected = ""
    for row in rows:
        csv.writer(file := io.StringIO(), delimiter=delimiter).writerow(row)
        expected += file.getvalue().removesuffix("\r\n") + "\n"
    assert printed(rows, delimiter) == expected
