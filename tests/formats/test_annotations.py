"""Spans with offsets, as annotation tools export them."""

import json
import random

import pytest

import hmm_tagger
from hmm_tagger.evaluation.marked import read_marked

GOLD = [
    ("The tickets were cheap.", []),
    ("We heard Boston play in Leeds.", [("BAND", 9, 15), ("LOC", 24, 29)]),
    ("😀😀 Ada Quill saw Velvet Moth.", [("PER", 3, 12), ("BAND", 17, 28)]),
]


def in_browser(text, spans):
    """JavaScript counts UTF-16 units."""
    return [(x, *(len(text[:n].encode("utf-16-le")) // 2 for n in ends)) for x, *ends in spans]


def triples(spans):
    return [[start, end, kind] for kind, start, end in spans]


def objects(spans, start="start", end="end"):
    return [{start: a, end: b, "label": kind} for kind, a, b in spans]


def regions(text, spans):
    return [{"start": a, "end": b, "text": text[a:b], "labels": [kind]} for kind, a, b in spans]


def label_studio(text, spans):
    result = [{"value": x, "type": "labels"} for x in regions(text, spans)]
    result += [{"value": {"choices": ["fun"]}, "type": "choices"}, {"type": "relation"}]
    cancelled = {"result": [], "was_cancelled": True}
    return {"data": {"body": text, "source": "web"}, "annotations": [{"result": result}, cancelled]}


def cluener(text, spans):
    return {"text": text, "label": {kind: {text[a:b]: [[a, b - 1]]} for kind, a, b in spans}}


def prodigy(text, spans):
    tokens = [{"text": word, "id": n} for n, word in enumerate(text.split())]
    listed = {"spans": objects(spans)} if spans else {}
    return {"text": text, "tokens": tokens, **listed, "answer": "accept"}


LAYOUTS = {
    "doccano": lambda x, spans: {"text": x, "label": triples(in_browser(x, spans)), "Comments": []},
    "doccano 1.3": lambda x, spans: {"id": 1, "data": x, "label": triples(in_browser(x, spans))},
    "doccano, imported": lambda x, spans: {"text": x, "labels": triples(spans)},
    "doccano with relations": lambda x, spans: {
        "text": x,
        "entities": objects(in_browser(x, spans), "start_offset", "end_offset"),
        "relations": [],
    },
    "Label Studio": label_studio,
    "Label Studio's JSON-MIN": lambda x, spans: (
        {"text": x, "annotation_id": 1} | ({"ner": regions(x, spans)} if spans else {})
    ),
    "Prodigy": prodigy,
    "spaCy's pairs": lambda x, spans: [x, {"entities": triples(spans)}],
    "spaCy's offsets": lambda x, spans: {"text": x, "entities": triples(spans)},
    "CLUENER": cluener,
}
CONTAINERS = {
    "lines.jsonl": lambda values: "".join(json.dumps(x) + "\n" for x in values),
    "lines.json": lambda values: "".join(json.dumps(x) + "\r\n" for x in values),
    "array.json": json.dumps,
    "indented.json": lambda values: json.dumps(values, indent=1, ensure_ascii=False),
}


@pytest.fixture
def marked(tmp_path):
    def read(values, name="lines.jsonl", labels=None):
        (path := tmp_path / name).write_bytes(CONTAINERS[name](values).encode())
        return list(read_marked(hmm_tagger.read_corpus(path), "the corpus", "entities", labels))

    return read


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_spans(marked, layout, name):
    assert marked([LAYOUTS[layout](*x) for x in GOLD], name) == GOLD


def test_spacy_itself_can_write_the_file(marked):
    nlp, values = pytest.importorskip("spacy").blank("en"), []
    for text, spans in GOLD:
        doc = nlp(text)
        doc.set_ents([doc.char_span(start, end, kind) for kind, start, end in spans])
        values.append(doc.to_json())
    assert marked(values) == GOLD


def test_what_was_rejected_or_never_labelled_does_not_count(marked):
    refused = [prodigy(*GOLD[1]) | {"answer": answer} for answer in ("reject", "ignore")]
    assert marked([*refused, prodigy(*GOLD[2])]) == GOLD[2:]
    assert marked([{"data": {"body": "Ann"}, "annotations": []}, label_studio(*GOLD[1])]) == [
        GOLD[1]
    ]


def test_of_several_annotations_the_ground_truth_counts_or_else_the_last(marked):
    task = label_studio(*GOLD[1])
    task["annotations"].append({"result": []})
    assert marked([task, label_studio(*GOLD[2])])[0].spans == []
    task["annotations"][0]["ground_truth"] = True
    assert marked([task]) == [GOLD[1]]


def test_the_only_field_of_a_task_is_its_text(marked):
    result = [{"value": {"start": 0, "end": 3, "labels": ["PER"]}}]
    task = {"data": {"review": "Ann ran"}, "annotations": [{"result": result}]}
    assert marked([task]) == [("Ann ran", [("PER", 0, 3)])]


def test_labels_of_words_are_found_among_other_fields_and_may_be_numbered(marked):
    row = {"tokens": ["Ann", "Lee", "ran"], "pos_tags": ["NNP", "NNP", "VBD"]}
    expected = [("Ann Lee ran", [("PER", 0, 7)])]
    assert marked([row | {"ner_tags": ["B-PER", "I-PER", "O"]}], "array.json") == expected
    numbered = [row | {"ner_tags": [1, 2, 0]}]
    assert marked(numbered, labels=["O", "B-PER", "I-PER"]) == expected
    for labels in (None, ["O", "B-PER"]):
        with pytest.raises(hmm_tagger.Error, match=r"only a number.*--labels"):
            marked(numbered, labels=labels)


@pytest.mark.parametrize(
    ("text", "mentions", "starts"),
    [
        ("Annual report: Ann met Ann Lee.", ["Ann"], [15]),
        ("Annual report: Ann met Ann Lee.", ["Ann", "Ann"], [15, 23]),
        ("Ann Lee met Joann and Ann.", ["Ann", "Ann Lee"], [0, 22]),
        ("他说王明见了王明的Ann", ["王明", "王明", "Ann"], [2, 6, 9]),
    ],
)
def test_a_mention_with_no_offsets_is_the_next_whole_word(marked, text, mentions, starts):
    value = {"text": text, "entities": [{"text": x, "type": "PER"} for x in mentions]}
    assert [start for _, start, _ in marked([value])[0].spans] == starts


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"text": "Ann ran", "label": ["positive"]}, r'Write \{"text": "Ann flew'),
        ({"text": "Ann ran", "label": {"PER": [0, 2]}}, r'Write \{"text": "Ann flew'),
        ({"text": "Ann ran", "label": [[0, 3, 2]]}, "by their names"),
        ({"text": "Annual", "entities": [{"text": "Ann", "type": "PER"}]}, "whole words"),
        ({"body": "Ann ran", "label": [[0, 3, "PER"]]}, "no text called 'text'"),
    ],
)
def test_a_file_that_fits_no_layout_says_what_would(marked, value, message):
    with pytest.raises(hmm_tagger.Error, match=f"line 1: .*{message}"):
        marked([value])


def test_a_value_of_any_shape_is_read_or_refused(marked):
    chance, outcomes = random.Random(0), set()

    def damaged(value):
        if chance.random() < 0.06:
            return chance.choice([None, -1, 2.5, "x", [], {}, [[]], [{}], True])
        if isinstance(value, dict):
            return {key: damaged(x) for key, x in value.items()}
        return list(map(damaged, value)) if isinstance(value, list) else value

    for layout in [*LAYOUTS.values()] * 40:
        try:
            outcomes.add(bool(marked([damaged(layout(*GOLD[2]))])))
        except hmm_tagger.Error:
            outcomes.add(False)
    assert outcomes == {False, True}
