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
