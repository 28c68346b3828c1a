import json

import pytest

from hmm_tagger import Error, read_corpus


def test_numbers_come_out_as_typed_and_a_bare_return_is_white_space(run):
    output = run("tag", stdin=b'{"a": 1e999,\r"b": 0.12345678901234567890123, "text": "Hi"}\n')
    assert output.startswith('{"a":1e999,"b":0.12345678901234567890123,"text":"Hi","tokens"')


def test_numbers_are_labels(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"tokens": ["Ann", "sang"], "ner_tags": [1, 0]}')
    expected = [[("Ann", "1"), ("sang", "0")]]
    assert list(read_corpus(path)) == list(read_corpus(path, tag_column="ner_tags")) == expected
    path.write_text('{"tokens": ["Ann"], "ner_tags": [1], "chunk_tags": [2]}')
    with pytest.raises(Error, match="ner_tags, chunk_tags"):
        list(read_corpus(path))


def test_minus_zero_is_kept_and_a_repeated_key_is_refused(run):
    assert run("tag", stdin='{"a": -0, "text": "Hi"}').startswith('{"a":-0,"text"')
    for line in ('{"text": "a:", "text": "Hi"}', '{"text": "Hi", "a": [{"b" :1, "b":2}]}'):
        with pytest.raises(Error, match=r"line 1: .* twice"):
            run("tag", stdin=line)


@pytest.mark.parametrize("inner", ['"\\ud800"', "1"])
@pytest.mark.parametrize("depth", [50, 600, 900, 5000])
def test_deep_json_is_kept_or_refused(run, file, monkeypatch, inner, depth):
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", -1)
    field = f'"a":{"[" * depth}{inner}{"]" * depth}'
    path = file("a.jsonl", f'{{{field},"text":"Hi"}}\n')
    try:
        assert field in run("tag", path, "--jobs", 2)
    except Error as error:
        assert depth > 100
        assert "too deeply nested" in str(error)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_has_a_document_in_each_object(run, file, indent):
    given = [{"id": 1, "text": "Hi"}, {"text": "Go", "more": None}]
    content = json.dumps(given, indent=indent)
    found = json.loads(run("tag", file("a.json", content)))
    assert [x | {"tokens": 0} for x in found] == [x | {"tokens": 0} for x in given]
    assert run("tag", "-t", "lines", stdin=content) == "Hi/INTJ\nGo/VERB\n"
    assert json.loads(run("tag", file("b.json", "[]"))) == []
    with pytest.raises(Error, match=r"c\.json: not valid JSON"):
        run("tag", file("c.json", content[:-1]))
