"""Which model a command uses."""

import pytest

from hmm_tagger import Error


def test_each_file_gets_its_own_model_and_a_title_does_not_decide(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("我们\n", encoding="utf-8")
    (tmp_path / "in/b.txt").write_text("We\n")
    (tmp_path / "in/c.txt").write_text("We\n我们的朋友\n", encoding="utf-8")
    assert run("tag", "in") == "我们/r\nWe/PRON\nWe/PRON\n我们/r 的/u 朋友/n\n"


@pytest.mark.parametrize("format", ["lines", "jsonl"])
def test_each_line_gets_the_model_for_its_own_script(run, format):
    lines = ["It rained all day. " * 200, "我们都很满意", "", "。", "We won", "iPhone很好用"]
    alone = [run("tag", "-t", format, "--text", line) for line in lines]
    assert run("tag", "-t", format, stdin="\n".join(lines)) == "".join(alone)
    assert ("我们" in alone[1], "X" in alone[1], "PRON" in alone[4]) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("iPhone 15 Pro Max 手机壳", {"手机壳/n"}),
        ("我在用 Visual Studio Code 写 Python", {"我/r", "写/v"}),
        ("pip install numpy pandas scipy torch 失败", {"失败/v"}),
        ("Samsung Galaxy " * 300 + "手机", {"手机/n"}),
        ("He flew to 北京 in the spring.", {"flew/VERB"}),
        ("It works（mostly）", {"works/VERB"}),
    ],
    ids=["title", "names", "command", "late", "quoted", "marks"],
)
def test_chinese_goes_to_zh_unless_english_prose_quotes_it(run, text, words):
    assert words <= set(run("tag", "--text", text).split())


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("今日はとても良い天気ですね。", 1),
        ("오늘 날씨가 정말 좋네요.", 1),
        ("Сегодня хорошая погода.", 1),
        ("Die Regierung hat gestern ein neues Gesetz beschlossen.", 1),
        ("Run kubectl rollout on the café's cluster, with α = 0.5.", 0),
        ("奈雪の茶 matcha frappuccino 很好喝", 0),
    ],
    ids=lambda value: ascii(value)[:20],
)
@pytest.mark.parametrize("command", ["tag", "count"])
def test_one_note_says_when_no_shipped_model_suits(outcome, tmp_path, command, text, notes):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert outcome(command, "a.txt", "a.txt").stderr.count("hmm-tagger train") == notes
    assert "hmm-tagger train" not in outcome(command, "a.txt", "-m", "en").stderr


def test_a_json_model_works_with_the_commands(run, samples):
    model = samples / "weather.json"
    assert (
        run("tag", "-m", model, "--text", "clean clean walk walk")
        == "clean/rainy clean/rainy walk/sunny walk/sunny\n"
    )
    assert run("score", "-m", model, "--text", "walk").startswith("-0.9808")  # log 0.375
    run("sample", "-m", model, "--no-tags", "-o", "runs.txt")
    run("baum-welch", "runs.txt", "--base", model, "-o", "learnt.json")
    assert "rainy" in run("inspect", "learnt.json")
    with pytest.raises(Error, match="line 2: 'fly' is not a symbol"):
        run("tag", "-m", model, stdin="walk\nfly\n")


def test_a_named_model_compiles_no_pattern_of_scripts(run):
    from hmm_tagger.cli.languages import _compiled

    _compiled.cache_clear()
    run("segment", "-m", "zh", "--text", "你好")
    assert _compiled.cache_info().currsize == 0


def test_segment_says_when_its_usual_model_does_not_suit(outcome):
    assert "-m en" in outcome("segment", "--text", "The rooms were clean.").stderr
    assert not outcome("segment", "--text", "The rooms were clean.", "-m", "zh").stderr
    assert not outcome("segment", "--text", "我 在 用 Visual Studio").stderr


def test_user_words_from_a_pipe_reach_both_models(run):
    text = "We run kubelet\n他的魂环亮了"
    found = run("tag", "--text", text, "-u", "-", stdin="kubelet\tTOOL\n魂环\tITEM\n").split()
    assert {"kubelet/TOOL", "魂环/ITEM"} <= set(found)
