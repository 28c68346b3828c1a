"""A table of reviews beside pandas and rjieba, the cost of each format, and the longest line."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from processes import COMMAND, PEAK, run
from timing import one_core, race, speed

from hmm_tagger.formats.files import MAX_LINE_LENGTH

TEXT_BYTES = 10_000_000
FORMATS = {"CoNLL-U": "conllu", "CSV": "csv", "JSON Lines": "jsonl"}
REVIEWS = 70_000
SCRIPT = """
import sys, pandas, rjieba
source, target, kind = sys.argv[1:]
frame = getattr(pandas, f"read_{kind}")(source)
frame["segmented"] = [" ".join(rjieba.cut(text)) for text in frame["review"]]
getattr(frame, f"to_{kind}")(target, index=False)
"""
WIDEST = "👍"  # one such character makes Python keep the whole line in four bytes a character


class Cost(NamedTuple):
    job: str
    one_core: str
    against_plain_lines: str
    every_core: str


class Memory(NamedTuple):
    job: str
    peak_memory: str


def rows(data):
    english, chinese = data.english_paragraphs(), data.chinese()["Wikipedia"]
    with tempfile.TemporaryDirectory() as folder:
        yield from _reviews(Path(folder), data.folder / "reviews/takeaway.csv")
        yield from _formats(Path(folder), "\n".join(english) + "\n")
        if sys.platform == "linux":
            yield _longest_line(Path(folder), " ".join(english), "tag -m en")
            yield _longest_line(Path(folder), " ".join(english), "tag -m en -t jsonl")
            yield _longest_line(Path(folder), "".join(chinese), "segment -m zh")


def _reviews(folder, path):
    """Whole commands on one core, from a table to the same table with a column of words."""
    reviews = pd.read_csv(path)
    reviews = pd.concat([reviews] * (REVIEWS // len(reviews) + 1))[:REVIEWS]
    for ending, kind, rounds in (
        ("csv", "csv", 5),
        ("parquet", "parquet", 3),
        ("xlsx", "excel", 1),
    ):
        source, target = folder / f"reviews.{ending}", folder / f"cut.{ending}"
        getattr(reviews, f"to_{kind}")(source, index=False)
        ours = partial(run, *COMMAND, "segment", source, "--text-column", "review", "-o", target)
        theirs = partial(run, sys.executable, "-c", SCRIPT, source, target, kind)
        with one_core():
            times = race(ours, theirs, rounds=rounds)
        yield speed(f"`segment` on {REVIEWS:,} reviews, .{ending}", "pandas and rjieba", *times)


def _formats(folder, text):
    """Each format's file holds the tokens of the same text, and is then tagged again."""
    plain = folder / "plain.txt"
    plain.write_text(text * round(TEXT_BYTES / len(text.encode())), encoding="utf-8")
    size = f"{plain.stat().st_size / 1e6:.0f} MB of text"

    def tag(source, target):
        return partial(run, *COMMAND, "tag", "-m", "en", source, "-o", folder / target)

    jobs = {"to plain lines": tag(plain, "tagged.txt")}
    jobs |= {f"to {name}": tag(plain, f"first.{x}") for name, x in FORMATS.items()}
    jobs |= {
        f"from and to {name}": tag(folder / f"first.{x}", f"second.{x}")
        for name, x in FORMATS.items()
    }
    times = {name: race(partial(job, "--jobs", "1"), job, rounds=3) for name, job in jobs.items()}
    for name, (one, every) in times.items():
        ratio = one / times["to plain lines"][0]
        yield Cost(f"`tag` {name}, {size}", f"{one:.2f} s", f"{ratio:.1f}×", f"{every:.2f} s")


def _longest_line(folder, text, job):
    path, text = folder / "line.txt", " ".join(text.split())
    line = (text * (MAX_LINE_LENGTH // len(text) + 1))[: MAX_LINE_LENGTH - 1] + WIDEST
    path.write_text(line + "\n", encoding="utf-8")
    command = [*COMMAND, *job.split(), path, "-o", os.devnull]
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command])) * 1024 / 1e6
    return Memory(f"`{job}`, one line of {len(line):,} characters", f"{peak:.0f} MB")
