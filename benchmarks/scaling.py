"""Each command and format on ten times the input. Linear time gives a growth of 10 or less."""

import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

from processes import COMMAND, run
from timing import race

import hmm_tagger

SMALL_BYTES = 300_000
AWKWARD = {
    "Chinese without punctuation": "中华人民共和国成立以后经济发展很快",
    "one character": "哈",
    "digits": "1",
    "would-be URLs": "http://a.b/www.c@",
}


class Growth(NamedTuple):
    job: str
    small: str
    ten_times: str
    growth: str


def _row(job, small, large):
    return Growth(job, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}×")


def rows(data):
    text = "\n".join(data.english_paragraphs())
    chinese = "\n".join(data.chinese()["Wikipedia"]) * 3
    with tempfile.TemporaryDirectory() as temporary:
        folders = [Path(temporary, name) for name in ("small", "large")]
        for folder, size in zip(folders, (SMALL_BYTES, 10 * SMALL_BYTES), strict=True):
            folder.mkdir()
            (folder / "en.txt").write_text(text[:size], encoding="utf-8")
            (folder / "zh.txt").write_text(chinese[: size // 3], encoding="utf-8")
        outputs = ("tagged.txt", "en.conllu", "en.tsv", "en.csv", "en.jsonl")
        for job in [
            *(f"tag en.txt -o {name}" for name in outputs),
            *(f"tag {name} -o out.txt" for name in outputs),
            "tag en.txt --paragraphs -o out.txt",
            "segment zh.txt -o cut.txt",
            "segment zh.txt --search -o out.txt",
            "entities en.txt -o out.csv",
            "keywords en.txt --lines -o out.txt",
            "count en.txt -o out.csv",
            "tag en.txt --least-sure 100 -o out.txt",
            "score en.txt -o out.txt",
            "train tagged.txt -o en.hmm",
            "train cut.txt --segment -o zh.hmm",
            "evaluate en.conllu -m en.hmm",
            "inspect en.hmm",
            "sample -m en.hmm",
            "baum-welch en.txt --states 17 -o out.hmm",
            "baum-welch en.txt --base en -o out.hmm",
        ]:
            commands = ([folder / x if "." in x else x for x in job.split()] for folder in folders)
            yield _row(f"`{job}`", *race(*(partial(run, *COMMAND, *x) for x in commands), rounds=1))
    zh = hmm_tagger.load("zh")
    for name, unit in AWKWARD.items():
        texts = (unit * (size // len(unit)) for size in (10**6, 10**7))
        yield _row(
            f"`cut`, ten million: {name}", *race(*(partial(zh.cut, x) for x in texts), rounds=3)
        )
