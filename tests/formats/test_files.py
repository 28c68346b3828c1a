"""Encodings, compression and streams."""

import bz2
import gzip
import lzma
import os
import subprocess
import sys

import pytest

from hmm_tagger import Error
from hmm_tagger.formats.files import TextFile

COMMAND = [sys.executable, "-m", "hmm_tagger"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


def test_encodings(run, tmp_path):
    with pytest.raises(Error, match="line 1: it holds a NUL"):
        run("tag", stdin="Hi\n".encode("utf-16-le"))
    assert run("tag", "--encoding", "utf-16-le", stdin="Hi".encode("utf-16-le")) == "Hi/INTJ\n"
    (tmp_path / "a").write_bytes("瞭喆".encode("gbk"))
    assert list(TextFile(tmp_path / "a", "gb2312").blocks()) == ["瞭喆\n"]
    (tmp_path / "b").write_bytes("云栖".encode("gbk"))
    with pytest.raises(Error, match="--words-encoding"):
        run("segment", "-u", "b", "--text", "云")


def test_gzip_output_unpacks_to_its_own_name(run, tmp_path):
    run("tag", "--text", "Hi", "-o", "a.txt.gz")
    content = (tmp_path / "a.txt.gz").read_bytes()
    assert (content[10:16], gzip.decompress(content)) == (b"a.txt\0", b"Hi/INTJ\n")


@pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell")
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('"$@" tag <&-', "standard input: cannot be read: it is closed"),
        ('"$@" tag --text Hi >&-', "Standard output is closed"),
        ('ulimit -f 1; yes a/X | head -9999 | "$@" evaluate - -m en', "temporary copy"),
    ],
)
def test_closed_streams_and_a_full_disk_give_messages(script, message):
    command = ["sh", "-c", script, "sh", sys.executable, "-B", "-m", "hmm_tagger"]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert message in said
    assert "Traceback" not in said


@posix_only
def test_an_endless_line_is_refused_under_a_memory_cap():
    script = 'ulimit -v 1000000; yes a | tr -d "\\n" | "$@"'
    done = subprocess.run(
        ["sh", "-c", script, "sh", *COMMAND, "segment"], capture_output=True, text=True, timeout=60
    )
    assert "line 1: longer than the limit" in done.stderr


@pytest.mark.parametrize("block_bytes", [1, 2, 3, 7, 100])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_limits_and_line_numbers_hold_wherever_a_block_ends(file, monkeypatch, block_bytes, end):
    def read(*lines):
        return "".join(TextFile(file("a", end.join(lines))).blocks())

    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", block_bytes)
    monkeypatch.setattr("hmm_tagger.formats.files.MAX_LINE_LENGTH", 120)
    assert read("é" * 120, "", "b" * 120) == f"{'é' * 120}\n\n{'b' * 120}\n"
    with pytest.raises(Error, match="line 3: longer than"):
        read("a", "", "b" * 121, "c")
    with pytest.raises(Error, match="line 3: it holds a NUL"):
        read("a", "", "b\0", "c")


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_the_ending_of_a_name_says_how_it_is_compressed(run, tmp_path, ending, module):
    (tmp_path / f"a.{ending}").write_bytes(module.compress(b"Hi"))
    run("tag", f"a.{ending}", "-o", f"b.{ending}")
    assert module.decompress((tmp_path / f"b.{ending}").read_bytes()) == b"Hi/INTJ\n"
    (tmp_path / f"a.{ending}").write_bytes(module.compress(b"Hi")[:-4])
    with pytest.raises(Error, match="cannot be decompressed"):
        run("tag", f"a.{ending}")
