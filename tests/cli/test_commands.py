"""The commands, run as users run them."""

import json
import os
import signal
import subprocess
import sys

import pytest
from udtools import Validator

from hmm_tagger import load, read_corpus

COMMAND = [sys.executable, "-m", "hmm_tagger"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


def started(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([*COMMAND, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)


def test_lines_out_match_lines_in(cli):
    assert (
        cli("tag", stdin="Hi. Go!\r\n\r\n  \nyes")
        == "Hi/INTJ ./PUNCT Go/VERB !/PUNCT\n\n\nyes/INTJ\n"
    )
    assert cli("tag", "--text", "我来到北京") == "我/r 来到/v 北京/ns\n"
    assert cli("segment", stdin="我来到北京\n\n".encode("utf-16")) == "我 来到 北京\n\n"
    assert cli("tag", "--tokenized", stdin="don't New\xa0York\n").count("/") == 2
    assert cli("tag", stdin="") == ""


@pytest.mark.parametrize("name", ["out.txt", "out.conllu", "out.tsv", "out.csv", "out.jsonl.gz"])
def test_what_is_written_reads_back(cli, tmp_path, en, name):
    text = '=SUM and/or "San Jose" cost @home -5 , ok'
    (tmp_path / "words").write_text("San Jose\tPROPN\n=SUM\n")
    cli("tag", "-m", "en", "-u", "words", "--text", text, "-o", name)
    expected = [(x.text, x.tag) for x in en.with_words(tmp_path / "words").analyze(text)]
    assert list(read_corpus(tmp_path / name)) == [expected]
    if name.endswith("sv"):
        assert "'=SUM" in (tmp_path / name).read_text(encoding="utf-8")


def test_search_terms_are_the_same_in_each_format(cli, zh):
    lines = ["王小明在中国科学院用iPhone 15", "", "研究深度学习"]
    expected = [zh.cut_for_search(line) for line in lines]
    assert {"科学", "科学院", "王小明"} <= set(expected[0])
    text = "\n".join(lines)
    assert cli("segment", "--search", stdin=text).splitlines() == list(map(" ".join, expected))
    objects = map(json.loads, cli("segment", "--search", "-t", "jsonl", stdin=text).splitlines())
    typed = [[x["text"][t["start"] : t["end"]].lower() for t in x["tokens"]] for x in objects]
    assert typed == expected


def test_slashes_in_prose_are_not_tags(cli):
    assert cli("segment", "-m", "en", "--text", "km/h m/s kg/l") == "km / h m / s kg / l\n"
    assert cli("tag", "--text", "km/h m/s kg/l").count(" ") == 8


def test_an_ascii_locale_changes_nothing(cli, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert (
        cli("segment", "--text", "我来到北京")
        == cli("segment", stdin="我来到北京")
        == "我 来到 北京\n"
    )


def test_json_offsets_slice_the_text(cli):
    value = json.loads(
        cli("tag", "-t", "jsonl", "--n-best", 2, "--confidence", "--text", "A  café. Go")
    )
    assert [value["text"][x["start"] : x["end"]] for x in value["tokens"]] == [
        "A",
        "café",
        ".",
        "Go",
    ]
    assert [len(taggings) for taggings in value["n_best"]] == [2, 2]


def test_tagging_conllu_changes_only_the_tag_column(cli, samples):
    before = (samples / "english-test.conllu").read_text(encoding="utf-8").split("\n")
    after = cli("tag", "-m", "en-ptb", "--no-lemmas", samples / "english-test.conllu").split("\n")
    assert before != after
    for old, new in zip(before, after, strict=True):
        assert (
            old.split("\t")[:4] + old.split("\t")[5:] == new.split("\t")[:4] + new.split("\t")[5:]
        )


def test_conllu_from_raw_text_is_valid(cli, samples, tmp_path):
    cli("tag", "--paragraphs", samples / "english-raw.txt", "-o", "out.conllu")
    assert (
        Validator(lang="ud", level=1, output=None)
        .validate_files([str(tmp_path / "out.conllu")])
        .passed()
    )


def test_a_folder_of_documents(cli, tmp_path):
    (tmp_path / "in" / "sub").mkdir(parents=True)
    (tmp_path / "in" / "sub" / "a.txt").write_text("Hello\n")
    cli("tag", "in", "-o", "out/")
    assert (tmp_path / "out" / "sub" / "a.txt").read_text() == "Hello/INTJ\n"
    cli("tag", "in", "-o", "in/", fails="also an input")


def test_jobs_keep_the_order(cli):
    text = "".join(f"第{n}行的内容\n" for n in range(60_000))
    assert cli("segment", "--jobs", 3, stdin=text).replace(" ", "") == text


def test_train_evaluate_and_inspect(cli, samples, tmp_path):
    cli("train", samples / "english-train.txt", "-o", "my.hmm")
    gold = samples / "english-test.conllu"
    scores = json.loads(
        cli("evaluate", gold, "-m", "my.hmm", "-m", "en", "--json", "--report", "r.html")
    )
    assert scores["comparison"]["accuracy"]["first"] == scores["tagging"]["accuracy"] > 0.8
    assert "<svg" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "mean" in cli("evaluate", gold, "--folds", 2)
    assert "NOUN" in cli("inspect", "my.hmm", "--plot", "a.svg")
    assert len(cli("sample", "-m", "my.hmm", "-n", 3).splitlines()) == 3
    assert float(cli("score", "-m", "my.hmm", "--text", "The dog").split()[0]) < 0


def test_baum_welch_gives_an_ordinary_model(cli, samples, tmp_path):
    raw, gold = samples / "english-raw.txt", samples / "english-test.conllu"
    cli("baum-welch", raw, "--states", 4, "-o", "a.hmm", "--plot", "curve.html")
    cli("baum-welch", raw, "--base", "a.hmm", "--dev", gold, "-o", "b.hmm")
    assert "Many-to-one" in cli("evaluate", gold, "-m", "b.hmm")
    (tmp_path / "tags.tsv").write_text("the\tDET\nroad\tNOUN\tVERB\n")
    cli("baum-welch", raw, "--dictionary", "tags.tsv", "-o", "c.hmm")
    assert cli("tag", "-m", "c.hmm", "--text", "the") == "the/DET\n"


def test_a_json_model_works_with_the_commands(cli, samples):
    model = samples / "weather.json"
    assert (
        cli("tag", "-m", model, "--text", "clean clean walk walk")
        == "clean/rainy clean/rainy walk/sunny walk/sunny\n"
    )
    assert cli("score", "-m", model, "--text", "walk").startswith("-0.9808")  # log 0.375
    cli("sample", "-m", model, "--no-tags", "-o", "runs.txt")
    cli("baum-welch", "runs.txt", "--base", model, "-o", "learnt.json")
    assert "rainy" in cli("inspect", "learnt.json")
    cli("tag", "-m", model, stdin="walk\nfly\n", fails="line 2: 'fly' is not a symbol")


def test_nltk_corpora(cli, corpora, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(corpora / "nltk_data"))
    cli("train", "nltk:treebank", "--tagset", "universal", "-o", "a.hmm")
    assert cli("tag", "-m", "a.hmm", "--text", "cats and dogs") == "cats/NOUN and/CONJ dogs/NOUN\n"
    cli("train", "nltk:nothing", "-o", "a.hmm", fails="no tagged corpus")


def test_a_failed_run_loses_nothing(cli, samples, tmp_path):
    (tmp_path / "old").write_text("precious")
    (tmp_path / "bad.txt").write_bytes(b"a/X b/Y\n" * 50_000 + b"\xff\n")
    cli("train", "bad.txt", "-o", "old", fails="bad.txt, line 50001")
    cli("segment", "bad.txt", "-o", "old", fails="--encoding")
    cli("tag", "old", "-o", "old", fails="also an input")
    cli("tag", "missing.txt", "-o", "old", fails="missing.txt: cannot be read")
    cli("tag", "-m", "old", "--text", "a", fails="not a model file")
    cli("train", samples / "english-train.txt", "-o", "nowhere/a.hmm", fails="cannot be written")
    assert (tmp_path / "old").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.txt", "old"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_line_is_answered_at_once(jobs):
    with started("tag", "--jobs", jobs) as process:
        for word in (b"a", b"Hello"):
            process.stdin.write(word + b"\n")
            process.stdin.flush()
            assert process.stdout.readline().startswith(word + b"/")


@posix_only
def test_ctrl_c_and_a_closed_pipe_are_quiet():
    with started("segment") as process:
        process.stdin.write(b"one\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")
    with started("segment") as process:
        process.stdout.close()
        process.stdin.write(b"one\n")
        process.stdin.close()
        assert process.stderr.read() == b""


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_leaves_no_part_of_a_file(tmp_path, name):
    with started("segment", "-o", tmp_path / "out.txt") as process:
        process.stdin.write(b"one\n")
        process.stdin.flush()
        while not list(tmp_path.iterdir()):
            assert process.poll() is None
        process.send_signal(getattr(signal, name))
        process.wait()
    assert not list(tmp_path.iterdir())


@posix_only
def test_an_endless_line_is_refused_under_a_memory_cap():
    script = 'ulimit -v 1000000; yes a | tr -d "\\n" | "$@"'
    done = subprocess.run(
        ["sh", "-c", script, "sh", *COMMAND, "segment"], capture_output=True, text=True, timeout=60
    )
    assert "line 1: longer than the limit" in done.stderr


def test_help_and_completion(cli, monkeypatch):
    assert "Examples:" in cli("--help")
    assert "Examples:" in cli("baum-welch", "--help")
    monkeypatch.setenv("_HMM_TAGGER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "hmm-tagger seg")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert cli().split() == ["segment"]


@pytest.mark.parametrize("command", ["tag", "segment"])
def test_options_for_chinese_words_reach_the_model(cli, tmp_path, command):
    def words(*options):
        return [x.split("/")[0] for x in cli(command, "--text", "王小明研究生命", *options).split()]

    (tmp_path / "words").write_text("究生\n", encoding="utf-8")
    assert words("-u", "words") == ["王", "小明", "研究", "生命"]
    assert words("-u", "words", "--force-words") == ["王", "小明", "研", "究生", "命"]
    assert words("--whole-names") == ["王小明", "研究", "生命"]


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        (["--method", "textrank"], {"method": "textrank"}),
        (["--tags", "VERB,ADJ"], {"tags": ["VERB", "ADJ"]}),
        (["--stop-words", "stop"], {"stop_words": ["solar"]}),
        (["--no-phrases"], {"phrases": False}),
    ],
)
def test_options_for_keywords_reach_the_model(cli, tmp_path, en, options, settings):
    text = "Zebras graze. Farms put solar panels on old barns, and sell the power of solar panels."
    (tmp_path / "stop").write_text("solar\n")
    expected = [term for term, _ in en.keywords(text, 10, **settings)]
    assert expected != [term for term, _ in en.keywords(text, 10)]
    assert cli("keywords", "--text", text, *options) == "\t".join(expected) + "\n"


def test_a_model_records_whose_it_is(run, samples, tmp_path):
    path = tmp_path / "shared.hmm"
    about = {"language": "en", "author": "A. Zorp", "licence": "CC BY 4.0"}
    named = [x for key, value in about.items() for x in (f"--{key}", value)]
    run("train", samples / "english-train.txt", "-o", path, *named)
    assert load(path).about.items() > about.items()
    assert "A. Zorp" in run("inspect", "-m", path)
