"""The jieba interface against jieba itself, in characters a second."""

import re

import jieba
import jieba.posseg
from timing import each, one_core, race, speed

from hmm_tagger.integrations import jieba as adapter

CHARACTERS = 100_000  # of each kind of text, since jieba's tagger is slow


def rows(data):
    jieba.setLogLevel("ERROR")
    jobs = [
        ("lcut", adapter.lcut, jieba.lcut),
        ("posseg.lcut", adapter.posseg.lcut, jieba.posseg.lcut),
    ]
    texts = data.chinese()
    with one_core():
        for name, ours, theirs in jobs:
            ours("加载"), theirs("加载")  # both load at first use
            for kind in ("news", "Wikipedia"):
                whole = "\n".join(texts[kind])[:CHARACTERS]
                clauses = re.findall("[^，。；！？\n]+.?", whole)
                for call, items in (("clause", clauses), ("long string", [whole])):
                    times = race(each(ours, items), each(theirs, items), rounds=3)
                    job = f"the adapter's `{name}`, {kind}, each {call}"
                    yield speed(job, f"jieba.{name}", *times, sum(map(len, items)))
