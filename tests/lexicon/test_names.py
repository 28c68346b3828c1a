"""Whole names, by a model that has learnt its surnames from a few sentences and by `zh`."""

import pytest

from hmm_tagger import train

CORPUS = [
    "记者/n 王/nr 小明/nr 报道/v",
    "记者/n 欧阳/nr 芳/nr 报道/v",
    "记者/n 高/nr 志强/nr 说/v 楼/n 高/a",
    "记者/n 马/nr 梅/nr 芬/nr 报道/v",
    "记者/n 马/nr 梅/nr 芬/nr",
    "记者/n 申/nr 屠/nr 兆君/nr 报道/v",
    "记者/n 王/nr 芳/nr 马/nr 刚/nr 报道/v",
    "记者/n 王/nr 小明/nr 芬/nr 报道/v",
    "记者/n 欧阳/nr 芳/nr 兆君/nr 报道/v",
]


@pytest.fixture(scope="module")
def model():
    return train([[tuple(x.split("/")) for x in line.split()] for line in CORPUS] * 3, segment=True)


@pytest.mark.parametrize(
    "expected",
    [
        "记者 欧阳芳 报道",
        "记者 高志强 说 楼 高",
        "记者 马梅芬 报道",
        "记者 申屠兆君 报道",
        "记者 马梅芬",
        "记者 王芳",
        "记者 王芳 马刚 报道",
        "记者 王小明 芬 报道",
        "记者 欧阳芳 兆君 报道",
        "记者 马梅 \n 芬 报道",
    ],
)
def test_a_name_is_joined_up_to_its_end(model, expected):
    words = expected.split(" ")
    assert model.cut("".join(words), whole_names=True) == words


@pytest.mark.parametrize(
    "surname", ["欧阳", "司马", "夏侯", "皇甫", "尉迟", "令狐", "高", "于", "方"]
)
@pytest.mark.parametrize("option", ["whole_names", "terms"])
def test_surnames_stay_with_their_names(zh, surname, option):
    assert f"{surname}建华" in zh.cut(f"厂长{surname}建华介绍了情况。", **{option: True})


@pytest.mark.parametrize("surname", ["宇文", "端木", "赫连", "澹台"])
def test_a_given_name_vouches_for_a_rare_surname(zh, surname):
    assert f"{surname}雪梅" in zh.cut(f"记者{surname}雪梅报道", whole_names=True)


def test_a_word_before_a_name_is_no_surname(zh):
    words = ["记者", "雪梅", "和", "厂长", "王建华", "来", "了"]
    assert zh.cut("".join(words), whole_names=True) == words
