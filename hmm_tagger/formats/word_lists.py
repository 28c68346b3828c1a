"""Reads files that list words: user words, and the tags that each word may take."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from hmm_tagger.document import Entry
from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats import entries
from hmm_tagger.formats.delimited import has_quoting, quoted_rows
from hmm_tagger.formats.files import StrPath, TextFile, excerpt, malformed, split_lines
from hmm_tagger.formats.headings import TAG_HEADINGS, WORD_HEADINGS, heading, listed
from hmm_tagger.formats.json_values import first_value
from hmm_tagger.formats.reading import Stream
from hmm_tagger.formats.tables import NUMBER, USUAL_DELIMITERS, Table, find_table, open_stream

TERM_HEADINGS = {*WORD_HEADINGS, "term", "terms", "keyword", "词汇", "词条", "术语", "詞語"}
FREQUENCY_HEADINGS = {"freq", "frequency", "count", "weight", "词频", "詞頻", "频率", "权重"}
# What exports put above a table, and Markdown's code fences and rules.
MARKUP = re.compile(r"sep=.|# \w[\w ]*: .*|```+\w*|(?=.*\|)(?=.*---)[-|: ]+")
JIEBA_ENDING = re.compile(r"([1-9][0-9]{0,17})(?: ([a-z]+))?")
PHRASE = re.compile(r"\s[A-Z]?[a-z]{3,}\b")  # `New York` is not a word and its tag
TAG_LIST = re.compile(r"(?:[^\W\d][\w$-]*+[,，、;|/]?)++")


class _Columns(NamedTuple):
    """The columns that a header names. Without one, the word comes first, and then its values."""

    word: int = 0
    tags: frozenset[int] = frozenset()
    counts: frozenset[int] = frozenset()
    ignored: frozenset[int] = frozenset()  # the word's own is among them, if there is a header

    def split(self, cells: list[str]) -> tuple[str, list[tuple[int, str]]]:
        """Return the word of a row, or "" if it has none, and each value after its column."""
        at_word = self.word if self.ignored else next(at for at, x in enumerate(cells) if x)
        word = "".join(cells[at_word : at_word + 1])
        if at_word and not self.ignored and NUMBER.fullmatch(word):  # a frequency, as in `,3,n`
            word = ""
        kept = [(at, x) for at, x in enumerate(cells) if at != at_word and at not in self.ignored]
        return word, [(at, value) for at, cell in kept for value in cell.split()]


def is_word_file(source: Any) -> bool:
    """Tell whether `source` is a path, an open file or what `readlines` gave, rather than words."""
    if isinstance(source, list) and source and all(isinstance(line, str) for line in source):
        return source[0].endswith("\n") and all(line.endswith("\n") for line in source[:-1])
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def read_user_words(
    source: Any, *, encoding: str | None = None, encoding_option: str = option("encoding")
) -> list[Entry]:
    """Return an entry for each line or row of anything that `is_word_file`."""
    stream = _opened(source, encoding, encoding_option)
    columns, rows = _rows(stream)
    values_of = cache(_jieba_values)  # a big dictionary repeats a few endings, such as `3 n`
    found: list[Entry] = []
    for number, row in rows:
        if isinstance(row, str):
            word, _, ending = row.partition(" ")
            if word >= entries.FIRST_CJK and word.isalpha() and (values := values_of(ending)):
                found.append((word, values[0], values[1]))
                continue
        if cells := _cells(row):
            try:
                is_spaced = isinstance(row, str) and len(cells) == 1
                found.append(entries.entry_of_line(*cells) if is_spaced else _entry(cells, columns))
            except FormatError as error:
                raise malformed(stream.name, number, str(error)) from None
    return found


def read_stop_words(
    source: Any, *, encoding: str | None = None, encoding_option: str = option("encoding")
) -> frozenset[str]:
    """Return the words of a path or an open file: its lines or, if it is a table, its cells.

    In a table whose header names a column of words, only that column is read.
    """
    stream = _opened(source, encoding, encoding_option)
    table = _table(stream)
    if table is None:
        words = "".join(stream.blocks()).split("\n")
    else:
        columns = _columns(table)
        wanted = slice(columns.word, columns.word + 1) if columns else slice(None)
        words = [word for _, cells in _table_rows(table) for word in cells[wanted]]
    return frozenset(filter(None, map(str.strip, words)))


def read_tag_dictionary(path: StrPath, *, encoding: str | None = None) -> dict[str, list[str]]:
    """Return each word's tags, from lines of a word and its tags. Counts are left out."""
    stream = open_stream(TextFile(path, encoding))
    columns, rows = _rows(stream)
    found: dict[str, list[str]] = {}
    for number, row in rows:
        if not (cells := _cells(row)):
            continue
        if isinstance(row, str) and "\t" not in row.strip() and not PHRASE.search(row.strip()):
            cells = row.split()
        word, values = columns.split(cells)
        tags = [
            tag
            for at, value in values
            if at in columns.tags or not (at in columns.counts or NUMBER.fullmatch(value))
            for tag in _tags_in(value)
        ]
        if not (word and tags):
            raise malformed(
                stream.name,
                number,
                f"{excerpt(' '.join(cells).strip())} is not a word and its tags. Put tabs "
                "between them, or delete it. If it is a title, or the tags are numbers, add the "
                "header `word`, `tag`.",
            )
        found.setdefault(word, []).extend(tags)
    if not found:
        raise FormatError(f"{stream.name}: holds no words. Write a word and its tags on each line.")
    return {word: list(dict.fromkeys(tags)) for word, tags in found.items()}


def _opened(source: Any, encoding: str | None, encoding_option: str) -> Stream:
    if isinstance(source, str | os.PathLike):
        return open_stream(TextFile(source, encoding, encoding_option=encoding_option))
    file = TextFile(str(getattr(source, "name", "the user words")), encoding)
    try:
        content = "".join(source) if isinstance(source, list) else source.read()
        text = content if isinstance(content, str) else content.decode(file.encoding)
    except UnicodeError:
        raise FormatError(
            f"{file.name}: cannot be decoded. Give its path, and name its encoding with "
            f"{encoding_option}, such as gb18030 or big5."
        ) from None
    return Stream(file.name, file.suffix, iter([text.removeprefix("\ufeff") + "\n"]))


def _rows(stream: Stream) -> tuple[_Columns, Iterator[tuple[int, str | list[str]]]]:
    """Return what the header says, and the numbered rows of a table or else the lines."""
    if table := _table(stream):
        return _columns(table) or _Columns(), _table_rows(table)
    return _Columns(), enumerate(chain.from_iterable(map(split_lines, stream.blocks())), 1)


def _table(stream: Stream) -> Table | None:
    """Return the list as a table, if its container or a header says that it is one."""
    table = find_table(stream, _names_values, has_words=True)
    table = table if table.header else find_table(stream, _columns, has_words=True)
    if table.grid and table.grid.has_header and not table.header:
        raise FormatError(
            f"{stream.name}: no column is called 'word', only "
            f"{listed(table.as_text(table.head[0][1]))}. Give the one with the words that name."
        )
    if table.grid and len(table.grid.sheets) > 1:
        sheets = listed(table.grid.sheets)
        raise FormatError(f"{stream.name}: it has the sheets {sheets}. Save the list by itself.")
    if isinstance(first_value(stream), dict) and not table.grid:
        raise FormatError(
            f"{stream.name}: it is JSON Lines. List a word on each line, or give a table with a "
            "column 'word'."
        )
    return table if table.header or table.grid or stream.suffix == ".csv" else None


def _table_rows(table: Table) -> Iterator[tuple[int, list[str]]]:
    for number, cells in table.text_rows():
        if not MARKUP.fullmatch(table.delimiter.join(cells)):
            yield number, list(map(table.unescaped, cells))


def _names_values(table: Table) -> object:
    """Tell whether a header names tags or counts. A title may well be just the word `Terms`."""
    return (columns := _columns(table)) and (columns.tags or columns.counts)


def _columns(table: Table) -> _Columns | None:
    """Return what a row says, if it is a header.

    It is one if it names the column of words and either tags or counts. In a table's first row,
    or after an index, the name of that column is enough, unless a tag or a number stands beside it.
    """
    names = [heading(cell).rstrip("0123456789") for cell in table.header]
    word = next((at for at, name in enumerate(names) if name in TERM_HEADINGS), None)
    tags = frozenset(at for at, name in enumerate(names) if name in TAG_HEADINGS)
    counts = frozenset(at for at, name in enumerate(names) if name in FREQUENCY_HEADINGS)
    if word is None and counts and 0 not in tags | counts and table.delimiter != " ":
        word = 0  # under a heading of the user's own
    if word is None:
        return None
    ignored = frozenset(at for at, name in enumerate(names) if name or at <= word) - tags - counts
    is_first = table.starts_with_header
    if table.delimiter == " ":  # Otherwise it is a phrase, such as "term frequency", or a title.
        is_header: object = (tags or counts) and is_first and len(ignored) == 1
        is_header = is_header and "\t" not in table.stream.first_line()
    else:
        is_table = table.grid or table.stream.suffix in USUAL_DELIMITERS
        has_value = any(map(_is_value, table.header))
        is_header = tags or counts or (not has_value and (word or (is_table and is_first)))
    return _Columns(word, tags, counts, ignored) if is_header else None


def _cells(row: str | list[str]) -> list[str]:
    """Return the cells of a row or of a line with tabs, or none if it lists nothing."""
    if isinstance(row, str):
        line = row.lstrip()
        row = [] if MARKUP.fullmatch(line.rstrip(" ")) else line.split("\t")
        if len(row) > 1 and '"' in line and has_quoting([line], len(row)):
            _, row = next(quoted_rows([line], "\t"))  # by itself, so that no quotation runs on
    cells = [cell.strip() for cell in row]
    return cells if any(cells) else []


def _entry(cells: list[str], columns: _Columns) -> Entry:
    word, values = columns.split(cells)
    if not word or "\n" in word or "\r" in word:
        problem = "holds a line break" if word else "is missing"
        raise FormatError(f"the word {problem}. Write it on one line, or delete the row.")
    if word.isdecimal() and not columns.ignored and not all(_is_value(x) for _, x in values):
        raise FormatError(
            f"{excerpt(word)} may be a row's number. Put a header above the list that calls the "
            "column of words `word`, and any column of tags `tag`."
        )
    if len(cells) == 1:
        entries.check_not_a_row(word)
    for at, value in values:
        if at in columns.counts:
            entries.frequency_of(value)
    return entries.entry_of_cells(word, [value for _, value in values])


def _is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell)) or cell in entries.FAMILIAR_TAGS


def _jieba_values(ending: str) -> tuple[int, str | None] | None:
    match = JIEBA_ENDING.fullmatch(ending)
    return (int(match[1]), match[2]) if match else None


def _tags_in(value: str) -> list[str]:
    """Split `NOUN,VERB` into two tags, and also `NOUN|VERB` if its parts are well-known tags."""
    if not TAG_LIST.fullmatch(value) or "--" in value:  # Czech has the tag J,-----
        return [value]
    parts = re.findall(r"[\w$-]+", value)
    return parts if entries.FAMILIAR_TAGS.issuperset(parts) else re.findall(r"[^,，、]+", value)
