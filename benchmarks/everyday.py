"""Runs files of cases, and reports them by kind: `python benchmarks/everyday.py CASES...`.

Each of CASES is a file of JSON lines, or a folder that holds `everyday.jsonl`. A line has a `kind`
and a `text`. It may name a shipped `model`, which is otherwise `en`, or `zh` in `chinese.jsonl`,
and user `words` to add. It makes any of these demands:

    tokens      each is one whole token
    unbroken    no token ends inside it
    tags        each of these words has this tag
    lemmas      each of these words has this lemma
    sentences   how many there are
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from hmm_tagger import load


def faults(case):
    """What the model gets wrong in a case."""
    model, text = load(case["model"]), case["text"]
    if "words" in case:
        model = model.with_words(case["words"])
    tokens = model.analyze(text)
    words = [token.text for token in tokens]
    yield from (f"{word} is no token" for word in case.get("tokens", ()) if word not in words)
    for part in case.get("unbroken", ()):
        start = text.index(part)
        if any(start < token.end < start + len(part) for token in tokens):
            yield f"{part} is cut"
    for demand, field in (("tags", "tag"), ("lemmas", "lemma")):
        for word, wanted in case.get(demand, {}).items():
            found = {getattr(token, field) for token in tokens if token.text == word}
            if found != {wanted}:
                yield f"{word} has the {field} {'/'.join(sorted(found)) or '(none)'}, not {wanted}"
    count = len({token.sentence for token in tokens})
    if count != case.get("sentences", count):
        yield f"there are {count} sentences"


def report(cases):
    """A table of the kinds, and then each case that fails."""
    passes, failures = defaultdict(list), []
    for case in cases:
        found = list(faults(case))
        passes[case["kind"]].append(not found)
        if found:
            failures.append(f"- `{case['text']}`: {'; '.join(found)}")
    passes["all"] = [passed for kind in passes.values() for passed in kind]
    rows = (f"| {kind} | {sum(passed)} of {len(passed)} |" for kind, passed in passes.items())
    return "\n".join(["| kind | right |", "|---|---|", *rows, "", *failures])


def read_cases(path):
    file = path / "everyday.jsonl" if path.is_dir() else path
    usual = {"model": "zh" if file.stem == "chinese" else "en"}
    return [usual | json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


if __name__ == "__main__":
    paths = list(map(Path, sys.argv[1:]))
    if not paths or not all(path.exists() for path in paths):
        sys.exit(__doc__)
    print(report(case for path in paths for case in read_cases(path)))
