"""Finds files on disk, streams their text, and replaces them safely."""

import codecs
import errno
import importlib
import io
import os
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

import webencodings

from hmm_tagger.errors import (
    Error,
    FileError,
    FormatError,
    InputError,
    InputTypeError,
    LimitError,
    option,
)

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
MAX_LINE_LENGTH = 50_000_000  # characters
BLOCK_BYTES = 1 << 17
COMPRESSION = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
NOT_TEXT = {
    ".7z", ".arrow", ".db", ".doc", ".docx", ".feather", ".pdf", ".pkl", ".sqlite", ".tar", ".tgz",
    ".zip", ".zst",
}  # fmt: skip
BINARY = {*NOT_TEXT, *WORKBOOKS, ".parquet"}
# As on the web, each of these names also means the larger character set that files so labelled use.
WIDER_CODECS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
}
FOLDER_CLUTTER = {"desktop.ini", "thumbs.db", "__macosx"}


class TextFile:
    """A text file, compressed or not, or standard input ("-"), read as a stream.

    With `replay`, a pipe is first copied to an anonymous temporary file, so that it can be read
    more than once. If the file is a workbook, `sheet` is the name or number of the one to read.
    """

    def __init__(
        self,
        path: StrPath,
        encoding: str | None = None,
        *,
        replay: bool = False,
        sheet: str | int | None = None,
        encoding_option: str = option("encoding"),
    ) -> None:
        self.path = os.fspath(path)
        self.name = "standard input" if self.path == STANDARD_STREAM else self.path
        self.suffix = text_suffix(self.path)
        self.encoding = _codec_name(encoding or "utf-8")
        self._encoding_option = encoding_option
        self.sheet = sheet
        self._is_regular = self.path != STANDARD_STREAM and os.path.isfile(self.path)
        self.can_replay = replay or self._is_regular
        self._copy: IO[bytes] | None = None

    def blocks(self) -> Iterator[str]:
        """Yield runs of whole lines, each ending in "\\n", as soon as they arrive."""
        return map(with_plain_ends, self.typed_blocks())

    def typed_blocks(self) -> Iterator[str]:
        """Yield the same blocks with the line ends that the file has."""
        return in_whole_lines(self._decoded(), "\r\n")

    @contextmanager
    def binary(self) -> Iterator[Any]:
        """Open the file's bytes, unpacked. A failure to read them becomes a `FileError`."""
        from lzma import LZMAError

        try:
            with self._open() as raw, _compressed(self.path, raw, "rb") as file:
                yield file
        except (OSError, EOFError, zlib.error, LZMAError) as error:
            raise _unreadable(self.name, error) from None

    def _decoded(self) -> Iterator[str]:
        """Yield pieces of text that never split a "\\r\\n"."""
        decoder = _decoder(self.encoding)
        line_ends = io.IncrementalNewlineDecoder(None, translate=False)
        line, length = 1, 0  # of the line so far
        try:
            for chunk in chain(self._chunks(), [b""]):
                # Without `final`, a first line shorter than a byte-order mark is held back.
                is_tiny_line = line == 1 and len(chunk) < 3 and chunk.endswith(b"\n")
                text = line_ends.decode(decoder.decode(chunk, is_tiny_line or not chunk), not chunk)
                plain = with_plain_ends(text)
                if (nul := plain.find("\0")) >= 0:
                    raise malformed(
                        self.name,
                        line + plain.count("\n", 0, nul),
                        "it holds a NUL character, which text does not. If it is UTF-16 without a "
                        f"byte-order mark, give {self._encoding_option} utf-16-le or utf-16-be.",
                    )
                if (length := length + len(plain.partition("\n")[0])) > MAX_LINE_LENGTH:
                    raise LimitError(
                        f"{self.name}, line {line}: longer than the limit of {MAX_LINE_LENGTH:,} "
                        "characters. Break it into shorter lines."
                    )
                if ends := plain.count("\n"):
                    line, length = line + ends, len(plain) - plain.rindex("\n") - 1
                yield text
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line += max(before.count(b"\n"), before.count(b"\r"))
            raise FormatError(
                f"{self.name}, line {line}: not valid {self.encoding} text. Name the file's "
                f"encoding with {self._encoding_option}, such as gb18030, big5 or cp1252."
            ) from None

    def _chunks(self) -> Iterator[bytes]:
        if self._is_regular or not self.can_replay:
            yield from self._read()
            return
        if self._copy is None:
            self._copy = self._copied()
        for offset in range(0, self._copy.seek(0, os.SEEK_END), BLOCK_BYTES):
            self._copy.seek(offset)
            yield self._copy.read(BLOCK_BYTES)

    def _copied(self) -> IO[bytes]:
        import tempfile
        import weakref

        with _write_errors(f"the temporary copy of {self.name}"):
            copy = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, copy.close)
            for chunk in self._read():
                while chunk:
                    chunk = chunk[copy.write(chunk) :]
        return copy

    def _read(self) -> Iterator[bytes]:
        if self.suffix in BINARY:
            raise FormatError(
                f"{self.name}: not a text file. Unpack it, or save it as text or CSV."
            )
        with self.binary() as file:
            while chunk := file.read1(BLOCK_BYTES):
                yield chunk

    def _open(self) -> AbstractContextManager[Any]:
        if self.path != STANDARD_STREAM:
            return open(self.path, "rb")
        if sys.stdin is None:
            raise OSError(errno.EBADF, "it is closed")
        return nullcontext(sys.stdin.buffer)


def malformed(name: str, line: int, problem: str) -> FormatError:
    """Return the error for a line that cannot be read."""
    return FormatError(f"{name}, line {line}: {problem}")


def excerpt(text: str, length: int = 40) -> str:
    """Return the start of `text`, quoted for a message."""
    return repr(text if len(text) <= length else text[:length] + "…")


def with_plain_ends(text: str) -> str:
    """Return `text` with "\\n" for every line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def in_whole_lines(texts: Iterable[str], ends: str) -> Iterator[str]:
    """Yield the same text in blocks that each finish with one of the characters `ends`."""
    unfinished: list[str] = []
    for text in texts:
        if end := max(map(text.rfind, ends)) + 1:
            yield _drained(unfinished, text[:end])
        unfinished.append(text[end:])
    if any(unfinished):
        yield _drained(unfinished, "\n")


def split_lines(block: str) -> list[str]:
    """Return the lines of a block. Unlike `str.splitlines`, only "\\n" ends one."""
    return block.split("\n")[:-1]


def numbered(blocks: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """Yield the lines of each block, each after its number, which counts from 1."""
    first = 1
    for block in blocks:
        lines = list(enumerate(split_lines(block), first))
        first += len(lines)
        yield lines


def text_suffix(path: StrPath) -> str:
    """Return the ending of a file's name, in lower case, before that of any compression."""
    stem, suffix = os.path.splitext(os.fspath(path).lower())
    return os.path.splitext(stem)[1] if suffix in COMPRESSION else suffix


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """Return one path or several, as a list of strings."""
    several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    listed = list(paths) if several else [paths]  # type: ignore[arg-type]
    for path in listed:
        if not isinstance(path, str | os.PathLike):
            raise InputTypeError(f"Expected the path of a file, not {type(path).__name__}.")
    return [os.fspath(path) for path in listed]  # type: ignore[arg-type]


def find_files(path: StrPath) -> list[str]:
    """Return the file at `path`, or the visible files at any depth in that folder, sorted."""
    name = os.fspath(path)
    try:
        if name == STANDARD_STREAM or not stat.S_ISDIR(os.stat(name).st_mode):
            return [name]
        files = list(_walk(Path(name)))
    except OSError as error:
        raise _unreadable(error.filename or name, error) from None
    if not files:
        raise FileError(f"{name}: the folder holds no files. Check the path.")
    return files


@contextmanager
def atomic_write(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a binary file that replaces `path` only if the block succeeds.

    A link is followed and permissions are kept. Devices and pipes are written in place.
    """
    with _write_errors(path):
        if _is_stream(path):
            with open(path, "ab") as file:
                yield file
            return
        target = os.path.realpath(path)
        with _draft_of(Path(target)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            file.close()
            os.replace(file.name, target)


@contextmanager
def write_text(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file as `atomic_write` does, compressed if the ending of its name says so."""
    with atomic_write(path) as file, _compressed(path, file, "wb") as output:
        yield output


def check_writable(path: StrPath, size: int = 1 << 20) -> None:
    """Raise now if `size` bytes could not be saved at `path` later. Leaves nothing behind."""
    with _write_errors(path):
        if not _is_stream(path):
            with _draft_of(Path(os.path.realpath(path))) as file:
                file.write(bytes(size))
                file.flush()


def _drained(parts: list[str], last: str) -> str:
    """Join the parts and let go of them, so that a very long line is not held twice."""
    whole = "".join([*parts, last])
    parts.clear()
    return whole


def _codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding {encoding!r}. Give a Python codec name, such as gb18030 or cp1252."
        ) from None
    name = codecs.lookup(encoding).name
    return WIDER_CODECS.get(name, name)


def _decoder(encoding: str) -> Any:
    codec = codecs.lookup(encoding)
    if encoding.startswith("utf-32"):  # its byte-order mark starts with that of UTF-16
        return codec.incrementaldecoder("strict")
    return webencodings.IncrementalDecoder(webencodings.Encoding(encoding, codec), "strict")


def _compressed(path: StrPath, file: IO[bytes], mode: str) -> AbstractContextManager[Any]:
    """Wrap `file` in the compression that the ending of `path` names, if any."""
    module = COMPRESSION.get(Path(path).suffix.lower())
    if module == "gzip":  # its header holds the name to unpack to
        return importlib.import_module(module).GzipFile(os.fspath(path), mode, fileobj=file)
    return importlib.import_module(module).open(file, mode) if module else nullcontext(file)


def _walk(folder: Path) -> Iterator[str]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "~$")) or entry.name.lower() in FOLDER_CLUTTER:
            continue
        if entry.is_file():
            yield str(entry)
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry)


def _unreadable(name: str, error: Exception) -> FileError:
    if isinstance(error, OSError) and error.strerror:
        return FileError(f"{name}: cannot be read: {error.strerror}. Check the path.")
    return FileError(f"{name}: cannot be decompressed ({error}). Copy or compress it again.")


def _is_stream(path: StrPath) -> bool:
    if os.fspath(path).startswith(("/dev/std", "/dev/fd/")):  # even when redirected to a file
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


@contextmanager
def _draft_of(target: Path) -> Iterator[IO[bytes]]:
    """Open a new file beside `target`, with its permissions. It is removed unless it was moved."""
    mode = None
    with suppress(FileNotFoundError), target.open("r+b"):  # refuses a folder or a read-only file
        mode = stat.S_IMODE(target.stat().st_mode)
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.part")
    file = draft.open("xb")
    try:
        with file:
            if mode is not None:
                draft.chmod(mode)
            yield file
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _write_errors(path: StrPath) -> Iterator[None]:
    try:
        yield
    except (Error, BrokenPipeError):
        raise
    except OSError as error:
        advice = "Check the folder, its permissions and the free space."
        # Windows denies access to a writable file while another program has it open.
        is_denied = isinstance(error, PermissionError) and os.name == "nt"
        if is_denied and os.path.isfile(path) and os.access(path, os.W_OK):
            advice = "Close it in any program that has it open, such as a spreadsheet."
        raise FileError(
            f"{os.fspath(path)}: cannot be written: {error.strerror or error}. {advice}"
        ) from None
