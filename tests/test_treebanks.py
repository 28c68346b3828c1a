"""From a treebank to raw text, as the scorer of the CoNLL 2018 shared task measures it."""

import io

import pytest

FLOORS = {
    "French-Sequoia": {
        "Sentences": 82,
        "Words": 99.0,
        "UPOS": 96.8,
        "Lemmas": 97.0,
        "UFeats": 95.3,
    },
    "Czech-CLTT": {"Sentences": 92, "Words": 99.3, "UPOS": 95.3, "Lemmas": 94.0, "UFeats": 81},
}


def raw_text(conllu):
    """Its sentences, ten to a line."""
    texts = [x.partition("=")[2].strip() for x in conllu.split("\n") if x.startswith("# text =")]
    return "".join(" ".join(texts[n : n + 10]) + "\n" for n in range(0, len(texts), 10))


def with_heads(conllu):
    """The scorer wants trees."""
    rows = [line.split("\t") for line in conllu.split("\n")]
    for row in rows:
        if row[0].isdigit():
            row[6:9] = ["0", "root", "_"] if row[0] == "1" else ["1", "dep", "_"]
    return "\n".join("\t".join(row) for row in rows if row[0][:1] == "#" or "." not in row[0])


def scores(gold, found):
    udeval = pytest.importorskip("udtools.udeval")
    loaded = [udeval.load_conllu(io.StringIO(with_heads(x)), "", {}) for x in (gold, found)]
    return {name: 100 * score.f1 for name, score in udeval.evaluate(*loaded).items()}


@pytest.mark.parametrize("name", FLOORS)
def test_floors(corpora, cli, name):
    train, test = (next(corpora.glob(f"UD_{name}/*-{x}.conllu")) for x in ("train", "test"))
    gold = test.read_text(encoding="utf-8")
    cli("train", train, "--features", "-o", "model.hmm")
    found = scores(gold, cli("tag", "-m", "model.hmm", "-t", "conllu", stdin=raw_text(gold)))
    assert {x: found[x] for x, floor in FLOORS[name].items() if found[x] < floor} == {}
