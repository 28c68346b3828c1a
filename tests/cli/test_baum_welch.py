import pytest

from hmm_tagger import Error, RawText, baum_welch, discover_words, load

TEXTS = ["他的魂环亮了。", "魂环是紫色的。", "她没有魂环。", "大家都看着魂环。"]


def words(texts, model, **settings):
    return [word for word, _ in discover_words(texts, model, **settings)]


def test_baum_welch_reads_lines_as_tag_does_and_keeps_its_outputs_apart(run, tmp_path):
    (tmp_path / "a.txt").write_text("buy milk\ncall home\n\nsleep\n")
    assert list(RawText(tmp_path / "a.txt")) == ["buy milk", "call home", "sleep"]
    assert list(RawText(tmp_path / "a.txt", paragraphs=True)) == ["buy milk\ncall home", "sleep"]
    with pytest.raises(Error, match="replace"):
        run("baum-welch", "a.txt", "--states", 2, "-o", "x.html", "--plot", "./x.html")
    assert not (tmp_path / "x.html").exists()


def test_ctrl_c_before_there_is_a_model_says_so(outcome, monkeypatch, samples, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("hmm_tagger.training.learning.induce", interrupt)
    arguments = ["baum-welch", str(samples / "english-raw.txt"), "--states", "3", "-o"]
    result = outcome(*arguments, tmp_path / "a.hmm")
    assert (result.exit_code, "nothing was saved" in result.stderr) == (130, True)


def test_baum_welch_gives_an_ordinary_model(run, samples, tmp_path):
    raw, gold = samples / "english-raw.txt", samples / "english-test.conllu"
    run("baum-welch", raw, "--states", 4, "-o", "a.hmm", "--plot", "curve.html")
    run("baum-welch", raw, "--base", "a.hmm", "--dev", gold, "-o", "b.hmm")
    assert "Many-to-one" in run("evaluate", gold, "-m", "b.hmm")
    (tmp_path / "tags.tsv").write_text("the\tDET\nroad\tNOUN\tVERB\n")
    run("baum-welch", raw, "--dictionary", "tags.tsv", "-o", "c.hmm")
    assert run("tag", "-m", "c.hmm", "--text", "the") == "the/DET\n"


def test_baum_welch_lists_words(run, tmp_path, samples):
    start = ("--tagged", samples / "chinese-train.txt", "--segment", "-o", "m.hmm")
    run("baum-welch", "-", *start, "--new-words", "w.tsv", stdin="\n".join(TEXTS))
    assert (tmp_path / "w.tsv").read_text("utf-8").startswith("word\ttag\toccurrences")
    with pytest.raises(Error, match="another output"):
        run("baum-welch", "-", *start, "--new-words", "m.hmm")
    with pytest.raises(Error, match="segmenter"):
        run("baum-welch", "-", "--base", "en", "-o", "m.hmm", "--new-words", "w")


@pytest.mark.parametrize(
    ("name", "content", "options", "raw"),
    [
        ("a.txt", "I can't go.", ["--tokenized"], [["I", "can't", "go."]]),
        ("a.txt", "Dogs\nbark", ["--paragraphs"], ["Dogs bark"]),
        ("a.jsonl", "Dogs bark", ["--input-format", "text"], ["Dogs bark"]),
        ("a.csv", "text,body\nno,Dogs bark", ["--text-column", "body"], ["Dogs bark"]),
    ],
)
def test_options_say_how_raw_text_is_read(run, tmp_path, name, content, options, raw):
    (tmp_path / name).write_text(content)
    run("baum-welch", name, *options, "--states", 2, "--iterations", 1, "-o", "a.hmm")
    expected = baum_welch(raw, states=2, iterations=1).model
    assert load("a.hmm").score("Dogs go.") == expected.score("Dogs go.")


def test_the_seed_decides_the_states(run, samples):
    def learnt(seed):
        options = "--states", 4, "--iterations", 1, "--seed", seed, "-o", "a.hmm"
        run("baum-welch", samples / "english-raw.txt", *options)
        return load("a.hmm").score("The road is long.")

    assert learnt(1) == learnt(1) != learnt(2)
