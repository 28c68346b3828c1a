import json

import pandas as pd
import pytest

from hmm_tagger import Error


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.parquet"])
def test_each_group_has_the_counts_of_its_own_rows(run, en, tagged, monkeypatch, name):
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 200)
    monkeypatch.setattr("hmm_tagger.cli.count.LOAD_LENGTH", 200)
    texts = [" ".join(word for word, _ in sentence) for sentence in tagged]
    frame = pd.DataFrame({"text": texts, "stars": [n % 3 for n in range(len(texts))]})
    settings = {"orient": "records"} if name == "a.json" else {}
    getattr(frame, f"to_{name[2:]}")(name, **settings)
    run("count", name, "--by", "stars", "--jobs", 2, "-o", "out.csv")
    found = pd.read_csv("out.csv")
    assert list(found) == ["stars", "word", "count"]
    for stars, rows in frame.groupby("stars"):
        own = found[found.stars == stars]
        expected = {word.lower(): n for word, n in en.count_words(rows.text).items()}
        assert dict(zip(own.word.str.lower(), own["count"], strict=True)) == expected
    assert len(run("count", name, "--by", "stars", "-n", 2).splitlines()) == 1 + 3 * 2
    with pytest.raises(Error, match="called 'rating'"):
        run("count", name, "--by", "rating")


def test_a_missing_value_is_a_group(run):
    lines = [json.dumps({"text": "cats", "shop": shop}) for shop in (None, "", "=a")]
    found = run("count", "--by", "shop", stdin="\n".join(lines))
    assert found == "shop\tword\tcount\n\tcat\t2\n'=a\tcat\t1\n"


def test_the_values_of_a_column_are_written_as_they_were(run, tmp_path):
    (tmp_path / "a.csv").write_bytes(b"text,label\nroom,-1\nroom,a  b\nroom,a b\n")
    rows = run("count", "a.csv", "--by", "label").splitlines()[1:]
    assert sorted(row.split("\t")[0] for row in rows) == ["-1", "a  b", "a b"]
