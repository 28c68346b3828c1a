import json

import pytest


@pytest.mark.parametrize(
    "record",
    [
        {"text": "Call me.\nBye", "words": ["phone"], "tags": ["todo"]},
        {"text": "Call me.\nBye", "tokens": 4, "n_best": None, "file": "x"},
    ],
)
def test_no_json_field_is_overwritten(run, record):
    value = json.loads(run("tag", "--n-best", 1, stdin=json.dumps(record)))
    assert value.items() >= record.items()
    tokens = value["hmm_tokens" if "tokens" in record else "tokens"]
    assert [(x["text"], x["sentence"]) for x in tokens] == [
        ("Call", 0),
        ("me", 0),
        (".", 0),
        ("Bye", 1),
    ]
    assert json.loads(run("score", "--json", stdin=json.dumps(record))).items() >= record.items()


def test_json_offsets_slice_the_text(run):
    value = json.loads(
        run("tag", "-t", "jsonl", "--n-best", 2, "--confidence", "--text", "A  café. Go")
    )
    assert [value["text"][x["start"] : x["end"]] for x in value["tokens"]] == [
        "A",
        "café",
        ".",
        "Go",
    ]
    assert [len(taggings) for taggings in value["n_best"]] == [2, 2]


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
