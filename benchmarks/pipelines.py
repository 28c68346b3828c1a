"""The first step of an analyst's job, on takeaway reviews and English text, beside the peers."""

import csv
from collections import Counter

import pandas as pd
import rjieba
from timing import one_core, race, speed

from hmm_tagger import load

ENGLISH_TEXTS = 3000


def rows(data):
    with (data.folder / "reviews/takeaway.csv").open(encoding="utf-8", newline="") as file:
        reviews = [row["review"] for row in csv.DictReader(file)]
    lines = data.lines("UD_English-EWT/en_ewt-ud-train.conllu")
    english = [x.removeprefix("# text = ") for x in lines if x.startswith("# text = ")]
    with one_core():
        for job, peer, ours, theirs in jobs(reviews, english[:ENGLISH_TEXTS]):
            ours(), theirs()
            yield speed(job, peer, *race(ours, theirs, rounds=5))


def jobs(reviews, english):
    """Yield the name of each job and of its peer, with our function and theirs."""
    zh, en = load("zh"), load("en")
    yield (
        "`content_words_batch`, reviews",
        "rjieba's `tag` and a loop",
        lambda: zh.content_words_batch(reviews),
        lambda: [_rjiebas_words(text) for text in reviews],
    )
    yield (
        "`count_words`, reviews",
        "rjieba's `tag` and a loop",
        lambda: zh.count_words(reviews),
        lambda: Counter(word for text in reviews for word in _rjiebas_words(text)),
    )
    yield (
        "a pandas frame of tokens, reviews",
        "rjieba's `tag` and a loop",
        lambda: pd.DataFrame(zh.table(reviews)),
        lambda: _rjiebas_frame(reviews),
    )
    yield (
        "a pandas frame of tokens, English",
        "`analyze_batch` and `explode`",
        lambda: pd.DataFrame(en.table(english)),
        lambda: _exploded(en, english),
    )


def _rjiebas_words(text):
    return [word for word, tag in rjieba.tag(text) if tag[0] in "nva"]


def _rjiebas_frame(texts):
    tokens = [(n, word, tag) for n, text in enumerate(texts) for word, tag in rjieba.tag(text)]
    return pd.DataFrame(tokens, columns=["document", "text", "tag"])


def _exploded(model, texts):
    frame = pd.DataFrame({"token": model.analyze_batch(texts)})
    frame = frame.explode("token").dropna(subset="token")
    for field in ("text", "tag", "start", "end", "sentence", "lemma"):
        frame[field] = [getattr(token, field) for token in frame["token"]]
    return frame
