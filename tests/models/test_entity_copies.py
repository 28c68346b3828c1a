"""The made-up names and values that the shipped models' entities learn from."""

import importlib
import random
from pathlib import Path

import pytest

from hmm_tagger.spans.tables import Marked


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "models")
    return importlib.import_module


def test_a_copy_keeps_the_other_spans_of_its_clause(script):
    text = "Later, Ann met Foo, Inc. in Rome, they said."
    sentence = Marked(text, [("PER", 7, 10), ("ORG", 15, 24), ("LOC", 28, 32)])
    slots = script("entity_copies").Slots([sentence], "PER", random.Random(0))
    ((text, spans),) = slots.filled(1, lambda name: f"{name} Lee", lambda: "Dr ")
    assert text == " Dr Ann Lee met Foo, Inc. in Rome,"
    assert [text[start:end] for _, start, end in spans] == ["Ann Lee", "Foo, Inc.", "Rome"]


@pytest.mark.parametrize("name", ["ENGLISH_VALUES", "CHINESE_VALUES"])
def test_every_rule_of_a_grammar_gives_plain_text(script, name):
    values, chance = script("entity_values"), random.Random(0)
    grammar = getattr(values, name)
    for symbol in [*grammar] * 100:
        assert not set("{|}") & set(values.made_up(grammar, symbol, chance))
    assert {values.made_up({"x": "{08-10}"}, "x", chance) for _ in range(50)} == {"08", "09", "10"}


def test_spaces_move_the_spans_with_their_words(script):
    sentence = Marked("王明，用Go在5月写", [("PER", 0, 2), ("ORG", 4, 6), ("DATE", 7, 9)])
    ((text, spans),) = script("entity_copies").spaced([sentence])
    assert text == "王明 用 Go 在 5 月写"
    assert [text[start:end] for _, start, end in spans] == ["王明", "Go", "5 月"]
