"""Scores on raw text, against the official scorer of the CoNLL 2018 shared task."""

import io
import json
import random

import pytest
from udtools import udeval

from hmm_tagger import Passage, evaluate, read_corpus, train
from hmm_tagger.evaluation import evaluate_output

KEYS = {
    "Sentences": "sentence_f1", "Words": "f1", "UPOS": "joint_f1", "Lemmas": "lemma_f1",
    "UFeats": "feature_f1",
}  # fmt: skip


def official(gold, output):
    def loaded(conllu):
        lines = [line.split("\t") for line in conllu.split("\n")]
        for cells in lines:
            if cells[0].isdigit():  # the scorer wants a tree
                cells[6:9] = str(int(cells[0] != "1")), "dep", "_"
        return udeval.load_conllu(io.StringIO("\n".join(map("\t".join, lines))), "text", {})

    scores = udeval.evaluate(loaded(gold), loaded(output))
    return pytest.approx({ours: scores[theirs].f1 for theirs, ours in KEYS.items()})


def headline(scores):
    return {key: scores[key] for key in KEYS.values()}


def random_conllu(generator, text):
    """Any sentences, tokens, multiword tokens and annotation that spell `text`."""
    lines, number = [], 0
    while text:
        size = generator.randint(1, 3)
        token, text = text[:size], text[size:]
        words = [token]
        if generator.random() < 0.25:
            words = generator.choices(["a", "b", "A", "ab"], k=generator.randint(2, 3))
            lines.append(f"{number + 1}-{number + len(words)}\t{token}" + "\t_" * 8)
        for word in words:
            number += 1
            lemma, tag = generator.choice("xy_"), generator.choice(["NOUN", "VERB"])
            features = generator.choice(["_", "Case=Nom", "Case=Nom|Style=Rare", "Case=Acc"])
            lines.append(f"{number}\t{word}\t{lemma}\t{tag}\t_\t{features}" + "\t_" * 4)
        if not text or generator.random() < 0.4:
            lines.append("")
            number = 0
    return "\n".join(lines) + "\n"


def test_any_two_analyses_of_a_text_score_as_the_official_scorer_has_it(tmp_path):
    paths = tmp_path / "gold.conllu", tmp_path / "output.conllu"
    for seed in range(150):
        generator = random.Random(seed)
        text = "".join(generator.choices("ab", k=200))
        contents = [random_conllu(generator, text) for _ in paths]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content)
        scores = evaluate_output(read_corpus(paths[1]), read_corpus(paths[0])).segmentation
        assert headline(scores.to_dict()) == official(*contents), seed


@pytest.mark.parametrize("name", ["French-Sequoia", "Czech-CLTT"])
def test_raw_scores_are_those_of_what_tag_writes(name, treebank, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train(treebank(name, "train"), features=True).save(tmp_path / "model.hmm")
    gold = treebank(name, "dev")
    path, texts = gold.files[0].path, [sentence.text for sentence in gold.passages()]
    text = "".join(" ".join(texts[x : x + 10]) + "\n" for x in range(0, len(texts), 10))
    output = run("tag", "-m", "model.hmm", "-t", "conllu", stdin=text)
    (tmp_path / "output.conllu").write_text(output, encoding="utf-8")
    with open(path, encoding="utf-8") as file:
        content = file.read()
    for options in (["-m", "model.hmm", "--raw"], ["--predicted", "output.conllu"]):
        scores = json.loads(run("evaluate", path, *options, "--json"))["segmentation"]
        assert headline(scores) == official(content, output)


def test_a_side_may_have_only_the_words_of_a_multiword_token():
    whole = Passage(None, ["de", "le", "thé"], ["ADP", "DET", "NOUN"], multiwords=((0, 1, "du"),))
    assert evaluate_output([whole.items()], [whole]).accuracy == 1
    assert evaluate_output([whole], [whole.items()]).accuracy == 1
    assert evaluate_output([["du", "the\u0301"]], [whole]).segmentation.words == (1, 2, 3)


@pytest.mark.parametrize("odd", ["\u200b", "\ufeff", "\xad", "\u200e", "\u0323\u0301", "a b"])
def test_words_that_a_tokenizer_drops_or_joins_are_scored(odd, en, zh):
    for gold in ([[odd]], [["x\u0301", odd, "y"]], [["x", odd], [odd, "z"]]):
        for model in (en, zh):
            scores = evaluate(model, gold, raw=True).segmentation
            assert scores.words.expected == sum(map(len, gold))
    tagged = [[("x", "A"), (odd, "B")], [(odd, "B"), ("z", "A")]]
    assert evaluate_output(tagged, tagged).accuracy == 1
