import json

import pytest

from hmm_tagger import Error, evaluate, read_corpus
from hmm_tagger.evaluation import confidence_interval


def scores(run, *options):
    return json.loads(run("evaluate", *options, "--json"))


def test_the_bootstrap_gives_the_librarys_interval_for_its_seed(run, samples, en):
    gold = samples / "english-test.conllu"
    found = scores(run, gold, "-m", "en", "--bootstrap", "--seed", 7)["intervals"]["accuracy"]
    result = evaluate(en, read_corpus(gold))
    assert tuple(found) == confidence_interval(result, seed=7) != confidence_interval(result)


def test_folds_may_train_segmenters(run, samples):
    options = samples / "english-train.txt", "--folds", 2
    assert "f1" in scores(run, *options, "--segment")
    assert "f1" not in scores(run, *options)


def test_user_words_may_be_forced(run, tmp_path):
    (tmp_path / "gold").write_text("研 究生 命", "utf-8")
    (tmp_path / "words").write_text("究生", "gb18030")
    options = "gold", "-m", "zh", "-u", "words", "--words-encoding", "gb18030"
    assert scores(run, *options)["segmentation"]["f1"] == 0
    assert scores(run, *options, "--force-words")["segmentation"]["f1"] == 1


def test_the_decoding_may_be_chosen(run, tmp_path):
    """X X is the likeliest tagging of the two words, yet Y is the likeliest tag of the first."""
    (tmp_path / "gold").write_text(("a/X b/X\n" * 4 + "a/Y b/Y\na/Y b/Z\n" * 3) * 40)
    run("train", "gold", "-o", "a.hmm")
    for decoding, accuracy in {"viterbi": 0.4, "posterior": 0.5}.items():
        found = scores(run, "gold", "-m", "a.hmm", "--decoding", decoding)
        assert found["tagging"]["accuracy"] == pytest.approx(accuracy)


@pytest.mark.parametrize(
    "options", ["-m en --segment", "-m en --force-words", "--predicted gold -u gold"]
)
def test_an_option_that_can_have_no_effect_is_refused(run, tmp_path, options):
    (tmp_path / "gold").write_text("cats/NOUN\n")
    with pytest.raises(Error, match=r"Leave|needs user words"):
        run("evaluate", "gold", *options.split())
