import pytest

from hmm_tagger.display.tables import Table, tables_text, width_of


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("ab", 2),
        ("中Ａ", 4),
        ("e\u0301", 1),
        ("👍🏽", 2),
        ("👨\u200d👩\u200d👧", 2),
        ("❤\ufe0f", 2),
    ],
)
def test_width_is_in_a_terminals_columns(text, width):
    assert width_of(text) == width


def test_a_terminal_is_sent_nothing_to_obey():
    shown = tables_text([Table(["word"], [["\x1b[2J"], ["a\nb"], ["\u202eab"], ["\ud83d"]])])
    assert shown.splitlines()[1:] == [r"\x1b[2J", r"a\nb", r"\u202eab", r"\ud83d"]
