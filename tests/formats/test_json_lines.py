import json

import pytest

from hmm_tagger import Error, read_corpus


def test_the_users_tokens_stay(run):
    given = {"text": "我们很好", "tokens": ["我", "们", "很", "好"], "ner": [0, 0, 0, 0]}
    for command in ("tag", "segment"):
        value = json.loads(run(command, "--text-column", "text", stdin=json.dumps(given)))
        assert value.items() > given.items()
        assert "".join(token["text"] for token in value["hmm_tokens"]) == given["text"]


def test_a_tokens_own_fields_stay_and_ours_stand_beside_them(run):
    line = '{"tokens": [{"word": "Hi", "start": 1.50, "end": 2, "confidence": 0.5}]}'
    output = run("tag", "--confidence", "-t", "jsonl", stdin=line)
    (token,) = json.loads(output)["tokens"]
    assert '"start":1.50' in output
    assert (token["hmm_start"], token["end"], token["tag"]) == (0, 2, "INTJ")
    assert token["confidence"] == 0.5 < token["hmm_confidence"]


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
