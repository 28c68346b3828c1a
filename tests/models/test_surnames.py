"""models/surnames.py, on a made-up corpus and made-up lists."""

import runpy
from pathlib import Path

import pytest

GIVEN = "明", "芳", "刚", "志强", "建华", "小芳", "明华"


@pytest.fixture(scope="module")
def clauses():
    script = runpy.run_path(Path(__file__).parents[2] / "models/surnames.py")
    opening, ending = [("东方", "s"), ("，", "w"), ("请", "v")], [("来", "v"), ("。", "w")]
    people = [("王", given) for given in GIVEN] + [("雪", "刚"), ("南宫", "明")]
    corpus = [[*opening, (a, "nr"), (b, "nr"), *ending, ("好", "a")] for a, b in people]
    listed = {start + given for start in ("夏侯", "东方") for given in GIVEN}
    listed |= {"南宫芳", "李小明", "李小芳", "李小刚"}
    listed |= {a + b for a in ("麦克", "布莱", "马尔") for b in ("斯", "特", "尔", "斯特", "尔斯")}
    listed |= {f"{a}{b}斯特" for a in "甲乙丙丁戊" for b in "子丑寅卯"}
    return list(script["renamed_clauses"](corpus, listed))


def test_surnames_come_from_the_corpus_or_from_enough_listed_names(clauses):
    assert {clause[2][0] for clause in clauses} == {"王", "南宫", "夏侯"}


def test_a_copy_is_one_clause_with_another_name(clauses):
    assert {clause[3][0] for clause in clauses} == set(GIVEN)
    assert {"".join(tag for _, tag in clause) for clause in clauses} == {"wvnrnrvw"}
