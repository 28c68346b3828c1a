"""Sentences in markdown. A ¶ marks where one starts."""

import pytest


def assert_sentences(model, marked, paragraphs):
    found = model.sentences(marked.replace("¶", ""), paragraphs=paragraphs)
    assert list(map("".join, found)) == "".join(marked.split()).split("¶")


@pytest.mark.parametrize(
    "marked",
    [
        "## Getting started\n¶first install\nthe package",
        "it needs\n¶- a compiler that\n  is recent\n¶  * or none\n¶+ some time\n¶• luck",
        "do this\n¶1. mix it\nwell\n¶2. bake it\n¶10) eat it",
        "the last steps are:\n¶3. mix\n¶4. bake",
        "she wrote\n¶> one long\n> thought\n¶>\n¶> - and a list\n¶> - of two",
        "Title\n¶=====\n¶text\n¶```py\n¶x\n¶```\n¶| a | b |\n¶| c | d |\n¶more",
        "the score rose to\n12. ¶Then it fell by\n-5 and\n#hashtags or\n*stars* came",
    ],
)
def test_blocks_end_wrapped_sentences(en, marked):
    assert_sentences(en, marked, True)


def test_blocks_of_chinese(zh):
    assert_sentences(zh, "# 安装\n¶先下载\n软件\n¶- 解压\n¶- 运行\n¶1、登录\n¶2、退出", True)
    assert_sentences(zh, "装好了。¶[说明](more.md)在这里。", False)


@pytest.mark.parametrize("paragraphs", [False, True])
@pytest.mark.parametrize(
    "marked",
    [
        "> > Note: this is slow.",
        "- [x] Release the package",
        "### 2. Thinc: A new library",
        "> 1. Open it. ¶Close it.",
        "* **Easy to use**: It is short.",
        "**Be careful.** ¶It bites. ¶_Never_ feed it. ¶~~Pet it.~~ ¶Run.",
    ],
)
def test_marks_go_with_their_sentence(en, marked, paragraphs):
    assert_sentences(en, marked, paragraphs)


@pytest.mark.parametrize("mark", ["-", "#", "1.", "[ ]", "```", " \u0301"])
def test_a_mark_that_ends_a_text_does_not_see_the_next(en, mark):
    texts = [f"some\n{mark}", "more"]
    alone = [en.analyze(text, paragraphs=True) for text in texts]
    assert en.analyze_batch(texts, paragraphs=True) == alone
