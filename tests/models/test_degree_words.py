import runpy
from pathlib import Path

from hmm_tagger import Passage

with_degrees_apart = runpy.run_path(str(Path(__file__).parents[2] / "models/degree_words.py"))[
    "with_degrees_apart"
]


def parted(line):
    words, tags = zip(*(item.split("/") for item in line.split()), strict=True)
    (sentence,) = with_degrees_apart([Passage(None, list(words), list(tags))])
    return " ".join(map("/".join, sentence.items()))


def test_an_adverb_made_of_very_and_an_adjective_is_two_words():
    assert parted("物流/n 很快/d") == "物流/n 很/d 快/a"
    assert parted("很快/d ，/w 很快/d 到/v") == "很/d 快/a ，/w 很/d 快/ad 到/v"
    assert parted("很多/m 人/n 很/d 累/a") == "很多/m 人/n 很/d 累/a"
