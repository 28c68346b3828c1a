"""Workbooks, which openpyxl writes and reads for these tests."""

import csv
import datetime
import itertools
import json
import struct
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from hmm_tagger import Error, RawText, read_corpus

CELLS = [
    7, 2.5, True, "007", None, datetime.datetime(2024, 5, 6, 7, 8), datetime.time(1, 2),
    datetime.timedelta(hours=30), "<r>a</r>", "http://a.cn", " two\nlines ", "#N/A",
]  # fmt: skip
# These are the numbers that the .xlsb format gives to the kinds of record.
SHEET, SHEETS_END, BOOK_END = 156, 144, 132
SIZE, DATA, ROW, CELL, DATA_END = 148, 145, 0, 6, 146


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rows_of(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def test_cells_keep_their_types_and_their_rows(run):
    names = [f"c{n}" for n in range(len(CELLS))]
    workbook("a.xlsx", Data=[["May export"], [], ["text", *names], ["好", *CELLS], [], [12]])
    run("segment", "a.xlsx", "-o", "b.xlsx")
    title, _, header, row, gap, last = rows_of("b.xlsx")
    assert (title[0], header, any(gap)) == ("May export", ["text", *names, "segmented"], False)
    assert [(x, type(x)) for x in row] == [(x, type(x)) for x in ["好", *CELLS, "好"]]
    assert (last[0], last[-1]) == (12, "12")


@pytest.mark.parametrize("name", ["reviews.xls", "reviews.ods"])
def test_the_kinds_that_are_only_read_keep_their_types_too(run, name):
    """xlwt and odfpy wrote these files."""
    run("segment", Path(__file__).parents[1] / "data/workbooks" / name, "-o", "b.xlsx")
    assert rows_of("b.xlsx") == [
        ["id", "day", "text", "segmented"],
        [7, datetime.datetime(2024, 5, 6, 7, 8), "味道不错", "味道 不错"],
        [2.5, datetime.datetime(2024, 5, 7, 9, 30), "007", "007"],
    ]


def test_text_stays_text_with_no_apostrophe(run, file):
    words = ["=SUM", "@home", "'=x", "1e5"]
    file("a.txt", " ".join(words))
    run("tag", "a.txt", "--tokenized", "-o", "a.xlsx")
    cells = [row[1] for row in openpyxl.load_workbook("a.xlsx").active.rows][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(word, "s") for word in words]
    assert [word for word, _ in next(iter(read_corpus("a.xlsx")))] == words


def test_a_number_that_excel_would_round_is_text(run, file):
    file("a.json", '[{"text": "Hi", "id": 1234567890123456789, "x": 0.5, "more": [1.50]}]')
    run("tag", "a.json", "-o", "a.xlsx")
    assert rows_of("a.xlsx")[1] == ["Hi", "1234567890123456789", 0.5, "[1.50]", "Hi/INTJ"]


def test_the_sheet_is_named_and_can_be_chosen(run, cli):
    workbook("a.xlsx", Empty=[], May=[["text"], ["Hi"]], June=[["text"], ["Bye"]])
    assert [list(RawText("a.xlsx", sheet=x)) for x in (None, "june", 3)] == [
        ["Hi"],
        ["Bye"],
        ["Bye"],
    ]
    assert json.loads(run("tag", "a.xlsx", "--sheet", "June", "-t", "jsonl"))["text"] == "Bye"
    cli("count", "a.xlsx", "--by", "x", fails="from the sheet 'May'. Choose 'June' with --sheet")
    with pytest.raises(Error, match="The sheets are 1 'Empty', 2 'May', 3 'June'"):
        run("tag", "a.xlsx", "--sheet", "July")
    with pytest.raises(Error, match="it has the sheets"):
        run("tag", "--text", "Hi", "-u", "a.xlsx")


def binary_workbook(path, texts, bytes_lost=0):
    """Write an .xlsb with a chart sheet and then a column of texts. openpyxl writes none."""

    def record(kind, body=b""):
        code = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*code, len(body)]) + body

    def string(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    cells = record(SIZE, struct.pack("<4I", 0, len(texts) - 1, 0, 0)) + record(DATA)
    for number, text in enumerate(texts):
        cells += record(ROW, struct.pack("<I13x", number)) + record(CELL, bytes(8) + string(text))
    cells += record(DATA_END)
    parts = {"chartsheets": b"", "worksheets": cells[: len(cells) - bytes_lost]}
    listing = b"".join(record(SHEET, bytes(8) + string(kind) * 2) for kind in parts)
    links = "".join(f'<Relationship Id="{kind}" Target="{kind}/1.bin"/>' for kind in parts)
    with ZipFile(path, "w") as book:
        book.writestr("xl/workbook.bin", listing + record(SHEETS_END) + record(BOOK_END))
        book.writestr("xl/_rels/workbook.bin.rels", f"<Relationships>{links}</Relationships>")
        for kind, content in parts.items():
            book.writestr(f"xl/{kind}/1.bin", content)
    return path


def test_a_binary_workbook_is_read_past_a_chart_sheet():
    assert list(RawText(binary_workbook("a.xlsb", ["text", "很好", "Hi"]))) == ["很好", "Hi"]


def test_a_damaged_binary_workbook_is_refused():
    with pytest.raises(Error, match="cannot be read as a workbook"):
        list(RawText(binary_workbook("a.xlsb", ["text", "Hi"], bytes_lost=5)))


def test_nothing_is_written_past_a_limit(run, file, tmp_path, monkeypatch):
    file("a.xlsx", "precious")
    with pytest.raises(Error, match=r"row 2: .*32,767 characters"):
        run("segment", file("a.csv", "text\n" + "👍" * 16_384), "-o", "a.xlsx")
    monkeypatch.setattr("hmm_tagger.formats.workbooks.MAX_ROWS", 3)
    with pytest.raises(Error, match="at most 3 rows"):
        run("tag", "--text", "a b c", "-o", "a.xlsx")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "a.xlsx"]
    assert (tmp_path / "a.xlsx").read_bytes() == b"precious"


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.parquet"])
@pytest.mark.parametrize("content", ["", "text\nHi\n"])
def test_text_under_the_name_of_a_container_is_refused(run, file, name, content):
    with pytest.raises(Error, match="cannot be read as"):
        run("tag", file(name, content))


def test_a_folder_gets_a_workbook_for_each(run, tmp_path):
    run("tag", workbook("a.xlsx", Data=[["text"], ["Hi"]]), "-o", "out/")
    assert rows_of(tmp_path / "out" / "a.xlsx") == [["text", "tagged"], ["Hi", "Hi/INTJ"]]


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_a_formula_that_was_never_calculated_is_its_text(run, engine):
    texts = ["=1+1", "==好评== <b> & more ", "plain"]
    pd.DataFrame({"text": texts}).to_excel("a.xlsx", engine=engine)
    assert list(RawText("a.xlsx")) == texts


def test_a_calculated_formula_is_its_value(run):
    with xlsxwriter.Workbook("a.xlsx") as book:
        book.set_calc_mode("manual")
        book.calc_on_load = False
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        for row, value in enumerate([0, 2, "Hi"], 1):
            sheet.write_formula(row, 0, "=B1", None, value)
    assert list(RawText("a.xlsx")) == ["0", "2", "Hi"]


def cells_of(path):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return {cell for row in csv.reader(lines) for cell in row}


@pytest.mark.parametrize("command", ["tag", "tag --confidence", "entities", "keywords", "score"])
def test_text_is_escaped_for_csv_unless_it_came_from_csv(run, command):
    table = pd.DataFrame({"text": ["@Ann met Bob in Paris."], "@note": ["+1+1"], "change": ["-5"]})
    table.to_excel("a.xlsx", index=False)
    table.to_csv("a.csv", index=False)
    for name in ("xlsx", "csv"):
        run(*command.split(), f"a.{name}", "-o", f"{name}.csv")
    escaped, kept = cells_of("xlsx.csv"), cells_of("csv.csv")
    assert {"'@note", "'+1+1", "-5"} <= escaped
    assert [cell for cell in escaped if cell.startswith(("@", "+", "''"))] == []
    assert {"@note", "+1+1", "-5"} <= kept


def test_words_survive_every_change_of_container(run, file):
    file("0.conllu", "1\t=SUM\t=SUM\tX\t_\t_\t0\troot\t_\t_\n\n")
    names = ["0.conllu", "1.csv", "2.xlsx", "3.csv", "4.csv"]
    for source, target in itertools.pairwise(names):
        run("tag", source, "-o", target)
        assert [word for word, _ in next(iter(read_corpus(target, tag_column="tag")))] == ["=SUM"]
    for name in ("1.csv", "3.csv"):
        assert "=SUM" not in cells_of(name)


@pytest.mark.parametrize("source", ["a.xlsx", "a.csv"])
def test_mentions_are_read_back_from_an_escaped_text(run, source):
    table = pd.DataFrame({"text": ["@home Bob met us in Paris.", "'@home Bob met us in Paris."]})
    table.to_excel("a.xlsx")
    table.to_csv("a.csv")
    run("entities", source, "-o", "b.csv")
    assert [x.text for x in read_corpus("b.csv").labelled("entities")] == list(table.text)
