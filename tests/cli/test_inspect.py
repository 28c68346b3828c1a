import json


def test_each_word_is_shown(run, en):
    found = json.loads(run("inspect", "--word", "book", "-w", "zorp", "--json"))
    expected = [en.inspect_word(word)._asdict() for word in ("book", "zorp")]
    assert found == json.loads(json.dumps(expected))
    assert "NOUN" in run("inspect", "--word", "book")
