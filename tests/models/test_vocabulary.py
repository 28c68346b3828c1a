import runpy
from pathlib import Path

import pytest

term_tag = runpy.run_path(str(Path(__file__).parents[2] / "models/vocabulary.py"))["term_tag"]


@pytest.mark.parametrize(
    ("tags", "claimed", "by_list", "expected"),
    [
        ("d a", "ns", None, "a"),
        ("d v", None, None, "v"),
        ("v n", "ns", None, None),
        ("ns n", "ns", None, "ns"),
        ("a", "ns", None, "ns"),
        ("m q", "n", None, "m"),
        ("v a", "l", None, "v"),
        ("d a", "n", "i", "i"),
        ("n v", "l", None, "n"),
    ],
)
def test_a_terms_tag_fits_its_words(tags, claimed, by_list, expected):
    assert term_tag(tags.split(), claimed, by_list) == expected
