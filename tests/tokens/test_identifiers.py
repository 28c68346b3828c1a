"""Codes, names in programs, paths and flags, and the prose that resembles them."""

import random

import pytest

CODES = """
    IL-6 SARS-CoV-2 HLA-B27 INV-2031-0007 utf-8 550e8400-e29b-41d4-a716 3.x
"""
NAMES = "max_size __init__ _add_run self._x a__b pathlib.Path os.path.join std::vector 01-intro.md"
PATHS = r"""
    src/io.py lib/main.c /usr/bin ./run ../up/x ~/.ssh docs/api/ *.txt tests/*.py my-dir/a_b
    .github/workflows/ci.yml C:\Users\bo\a.txt D:/games \\host\share example.org/a/b $PWD/a.sh
"""
FLAGS = "--force --dry-run --max_size -f -rf -xzvf -O2 -Xss4m"
FRAMES = ["{}", "Use| |{}| |now", "(|{}|)", "See| |{}|.", "a|,| |{}|,| |b", '"|{}|"', "`|{}|`"]


@pytest.mark.parametrize("word", f"{CODES} {NAMES} {PATHS} {FLAGS}".split())
def test_it_is_one_word_wherever_it_stands(en, word):
    expected = [frame.format(word).split("|") for frame in FRAMES]
    assert en.cut_batch(list(map("".join, expected))) == expected


@pytest.mark.parametrize("word", f"{PATHS} {FLAGS}".split())
def test_a_segmenter_keeps_paths_and_flags(zh, word):
    assert word in zh.cut(f"请使用 {word} 再试一次。")


@pytest.mark.parametrize(
    "expected",
    [
        "IL-6|-|induced| |and| |COVID-19|'s",
        "a| |5|-|year|-|old|,| |9|am|-|5|pm",
        "U.S.|-|based|,| |a.m.|/|p.m.",
        "he|/|she|/|it|,| |$|5|/|day|,| |<|/|div|>",
        "so|--|and| |-|5| |--|Ann| |-|maybe",
        "-|no| |parking",
        "--cache|/|--no-cache",
        "law_no_500|/|2002_b",
        "_|very|_| |and| |__|Bold|__| |and| |**|bold|**",
        "--out|=|a/b.txt|:|12",
    ],
)
def test_prose_is_split_as_prose(en, expected):
    assert "|".join(en.cut(expected.replace("|", ""))) == expected


def test_a_path_is_found_by_its_parts(en):
    assert {"src", "io", "py"} <= set(en.cut_for_search("Edit src/io.py now"))


def test_no_run_of_signs_takes_quadratic_time(en):
    rng = random.Random(0)
    units = ["a/", "1-1.", "a_", "_a", "a::", "(`", "-a ", "a/.", "&eacute;", "a\u0301/"]
    for unit in units + ["".join(rng.choices("a1-_./\\:*`", k=3)) for _ in range(10)]:
        assert "".join(en.cut(unit * 60_000)) == unit * 60_000
