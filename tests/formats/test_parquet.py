import datetime
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hmm_tagger.formats.parquet import READ_ROWS


def test_columns_keep_their_types(run, monkeypatch):
    monkeypatch.setattr("hmm_tagger.formats.parquet.GROUP_ROWS", 1)
    moment = datetime.datetime(2024, 1, 2, tzinfo=datetime.UTC)
    given = pa.table(
        {
            "text": pa.array(["好", None], pa.large_string()),
            "stars": pa.array([None, 5], pa.int8()),
            "price": [Decimal("1.50"), None],
            "when": pa.array([moment, None], pa.timestamp("ms", "UTC")),
            "shop": pa.array(["a", "a"]).dictionary_encode(),
            "more": [[{"a": 1}], []],
            "raw": [b"\xff", None],
        }
    )
    pq.write_table(given, "a.parquet")
    run("segment", "a.parquet", "-o", "b.parquet")
    expected = pq.read_table("a.parquet").append_column("segmented", [["好", ""]])
    assert pq.read_table("b.parquet") == expected
    for ending in ("csv", "jsonl", "xlsx", "conllu"):
        run("segment", "a.parquet", "-o", f"b.{ending}")


def test_an_index_stays_the_index(run):
    pd.DataFrame({"text": ["好", "差"]}, index=["k7", "k9"]).to_parquet("a.parquet")
    run("segment", "a.parquet", "-o", "b.parquet")
    assert pd.read_parquet("b.parquet")["segmented"].to_dict() == {"k7": "好", "k9": "差"}


@pytest.mark.parametrize("name", ["id", "text"])
def test_evenly_spaced_ids_are_read_like_any_other_index(run, monkeypatch, name):
    monkeypatch.setattr("hmm_tagger.formats.parquet.READ_ROWS", 2)
    table = pd.DataFrame({"text": ["好", "差", "快"]}, index=pd.RangeIndex(7, 13, 2, name=name))
    table.to_parquet("range.parquet")
    table.to_parquet("column.parquet", index=True)
    assert pq.read_schema("range.parquet").names == ["text"]
    assert run("segment", "range.parquet", "-t", "csv") == run(
        "segment", "column.parquet", "-t", "csv"
    )
    run("segment", "range.parquet", "column.parquet", "-o", "both.parquet")
    found = pd.read_parquet("both.parquet").index
    assert (found.name, list(found)) == (name, [7, 9, 11] * 2)


def test_a_range_that_labels_no_rows_adds_no_column(run):
    table = pd.DataFrame({"text": ["好", "差"]})
    table.to_parquet("unnamed.parquet")
    pq.write_table(pa.Table.from_pandas(table.rename_axis("id")).slice(1), "filtered.parquet")
    for name in ("unnamed.parquet", "filtered.parquet"):
        run("segment", name, "-o", "b.parquet")
        assert pq.read_schema("b.parquet").names == ["text", "segmented"]


def test_a_type_suits_the_last_rows_too(run, file, monkeypatch):
    monkeypatch.setattr("hmm_tagger.formats.parquet.GROUP_ROWS", 1)
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 1)
    file("a.json", '[{"text":"a","x":1,"y":1,"z":null},{"text":"b","x":0.5,"y":"n/a","z":2}]')
    run("segment", "a.json", "-o", "a.parquet")
    found = pq.read_table("a.parquet").to_pydict()
    assert (found["x"], found["y"], found["z"]) == ([1, 0.5], ["1", "n/a"], [None, 2])


def test_an_empty_column_of_tags_is_filled(run):
    pd.DataFrame({"sentence": [1, 1], "word": ["We", "won"], "tag": float("nan")}).to_parquet(
        "a.parquet"
    )
    run("tag", "a.parquet", "-o", "b.parquet")
    assert list(pd.read_parquet("b.parquet")["tag"]) == ["PRON", "VERB"]


def test_several_files_keep_the_types_that_they_share(run):
    moment = datetime.datetime(2024, 1, 2, 9, tzinfo=datetime.timezone(datetime.timedelta(hours=8)))
    for name, unit in [("a", "ms"), ("b", "us")]:
        shared = {"text": ["好"], "when": [moment], "price": [Decimal("1.5")], "more": [[1]]}
        other = pa.array([moment], pa.timestamp(unit, "+08:00"))
        pq.write_table(pa.table({**shared, "other": other}), f"{name}.parquet")
    run("segment", "a.parquet", "b.parquet", "-o", "c.parquet")
    found = pq.read_table("c.parquet").to_pydict()
    assert {name: found[name][1:] for name in shared} == shared
    assert found["other"] == ["2024-01-02 09:00:00+08:00"] * 2


def test_a_long_whole_number_is_not_rounded_beside_a_fraction(run, file):
    file("a.json", f'[{{"text": "a", "x": {2**53 + 1}, "id": {2**60}}}, {{"text": "b", "x": 0.5}}]')
    run("segment", "a.json", "-o", "a.parquet")
    found = pq.read_table("a.parquet").to_pydict()
    assert (found["x"], found["id"]) == ([str(2**53 + 1), "0.5"], [2**60, None])


def test_nanoseconds_are_kept(cli):
    pq.write_table(pa.table({"text": ["Hi"]}), "a.parquet")
    late = pa.array([None] * READ_ROWS + [1], pa.timestamp("ns"))
    pq.write_table(pa.table({"text": ["Hi"] * len(late), "when": late}), "b.parquet")
    cli("tag", "a.parquet", "b.parquet", "-o", "out/")
    assert pq.read_table("out/b.parquet")["when"].combine_chunks() == late
