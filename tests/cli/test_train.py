import json

from hmm_tagger import load


def test_train_evaluate_and_inspect(run, samples, tmp_path):
    run("train", samples / "english-train.txt", "-o", "my.hmm")
    gold = samples / "english-test.conllu"
    scores = json.loads(
        run("evaluate", gold, "-m", "my.hmm", "-m", "en", "--json", "--report", "r.html")
    )
    assert scores["comparison"]["accuracy"]["first"] == scores["tagging"]["accuracy"] > 0.8
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "mean" in run("evaluate", gold, "--folds", 2)
    assert "NOUN" in run("inspect", "my.hmm", "--plot", "a.svg")
    assert len(run("sample", "-m", "my.hmm", "-n", 3).splitlines()) == 3
    assert float(run("score", "-m", "my.hmm", "--text", "The dog").split()[0]) < 0


def test_a_model_records_whose_it_is(run, samples, tmp_path):
    path = tmp_path / "shared.hmm"
    about = {"language": "en", "author": "A. Zorp", "licence": "CC BY 4.0"}
    named = [x for key, value in about.items() for x in (f"--{key}", value)]
    run("train", samples / "english-train.txt", "-o", path, *named)
    assert load(path).about.items() > about.items()
    assert "A. Zorp" in run("inspect", "-m", path)
