import csv
import io

import pytest


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def table():
    """The rows of some output, as `csv` reads them."""

    def rows(text, delimiter=","):
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))

    return rows


@pytest.fixture
def saved():
    def save(path, rows, **dialect):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, **dialect).writerows(rows)
        return path

    return save


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return write
