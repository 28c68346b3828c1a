"""Word lists: user words in jieba's format, and the tags that each word may take."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, takewhile
from operator import itemgetter
from typing import Any, NamedTuple

from hmm_tagger.document import Entry
from hmm_tagger.errors import FormatError
from hmm_tagger.formats.entry_lines import (
    FAMILIAR_TAGS,
    FIRST_CJK,
    MAX_FREQUENCY_DIGITS,
    NUMBER,
    Habits,
    check_one_word,
    entry_of_cells,
    entry_of_line,
    frequency_of,
)
from hmm_tagger.formats.files import StrPath, TextFile, excerpt, malformed
from hmm_tagger.formats.tables import (
    TAG_HEADINGS,
    TOTAL,
    WORD_HEADINGS,
    first_rows,
    heading,
    possible_headers,
    rows_of,
)

HEAD_LINES = 100
TERM_HEADINGS = {*WORD_HEADINGS, "term", "terms", "keyword", "词汇", "词条", "术语", "詞語"}
FREQUENCY_HEADINGS = {"freq", "frequency", "count", "weight", "词频", "詞頻", "频率", "权重"}
PREAMBLE = re.compile(r"sep=.|# \w[\w ]*: .*")  # what exports put above a table
JIEBA_ENDING = re.compile(rf"(\d{{1,{MAX_FREQUENCY_DIGITS}}})(?: ([a-z]+))?")
CODE_FENCE = re.compile(r"```+\w*")
TAG_LIST = re.compile(r"(?:[^\W\d][\w$-]*+[,，、;|/]?)++")


class _Layout(NamedTuple):
    """How a file is parted. Without a header, the word comes first and all cells are values."""

    delimiter: str
    header_line: int = 0
    word: int = 0
    tags: frozenset[int] = frozenset()
    counts: frozenset[int] = frozenset()
    ignored: frozenset[int] = frozenset()

    def rows(self, lines: list[str], name: str) -> Iterator[tuple[int, str, dict[int, str]]]:
        """The line, the word and the value in each column, of the rows that are not empty."""
        body = chain([""] * self.header_line, lines[self.header_line :])
        for line, cells in rows_of(body, self.delimiter, name):
            values = {at: x for at, x in enumerate(cells) if x and at not in self.ignored}
            if not values or (self.header_line and _is_rule(cells)):
                continue
            word = values.pop(self.word if self.header_line else min(values), "")
            if not word or (not cells[0] and not self.header_line and NUMBER.fullmatch(word)):
                raise malformed(name, line, "the word is missing. Fill it in, or delete the row.")
            if "\n" in word:
                raise malformed(name, line, "the word holds a line break. Keep it on one line.")
            yield line, word, values


def is_word_file(source: Any) -> bool:
    """Whether `source` is a path, an open file or what `readlines` gave, rather than words."""
    if isinstance(source, list) and source and all(isinstance(line, str) for line in source):
        return source[0].endswith("\n") and all(line.endswith("\n") for line in source[:-1])
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def read_user_words(
    path: Any, *, encoding: str | None = None, encoding_option: str = "--encoding"
) -> list[Entry]:
    """The entries of a table, or of a file with `word [frequency] [tag]` on each line.

    `path` is anything that `is_word_file`. A line with a tab is split at tabs alone, which is how
    to write a word that holds a space.
    """
    file, lines = _read(path, encoding, encoding_option)
    table = _table(file, lines)
    is_plain = table.delimiter == "\t" and not table.header_line
    entries = _line_entries(lines, file.name) if is_plain else _row_entries(table, lines, file.name)
    if not table.header_line:
        _check_no_title(entries, lines, file.name)
    return _without_totals(entries, lines, file.name, is_table=not is_plain)


def read_tag_dictionary(path: StrPath, *, encoding: str | None = None) -> dict[str, list[str]]:
    """The tags of each word, from lines that hold a word and its tags. Counts are left out."""
    file, lines = _read(path, encoding, "--encoding")
    table = _table(file, lines)
    if table == _Layout("\t") and not any("\t" in line.strip() for line in lines):
        lines = ["\t".join(line.split()) for line in lines]
    listed: dict[str, list[str]] = {}
    for line, word, cells in table.rows(lines, file.name):
        values = [(at, value) for at, cell in cells.items() for value in cell.split()]
        if TOTAL.fullmatch(word) and values and all(NUMBER.fullmatch(value) for _, value in values):
            continue
        tags = [
            value
            for at, value in values
            if at in table.tags or not (at in table.counts or NUMBER.fullmatch(value))
        ]
        if not tags:
            raise malformed(
                file.name,
                line,
                f"{excerpt(lines[line - 1])} is not a word and its tags. Separate them with tabs. "
                "If it is a title, or the tags are numbers, add the header `word`, `tag`.",
            )
        listed.setdefault(word, []).extend(tags)
    if not listed:
        raise FormatError(f"{file.name}: holds no words. Write a word and its tags on each line.")
    known = FAMILIAR_TAGS.union(*listed.values())
    return {
        word: list(dict.fromkeys(tag for value in values for tag in _tags_in(value, known)))
        for word, values in listed.items()
    }


def _tags_in(value: str, known: frozenset[str]) -> list[str]:
    """`NOUN,VERB` is two tags. So is `NOUN|VERB`, unless its parts are no tags by themselves."""
    if not TAG_LIST.fullmatch(value) or "--" in value:  # Czech has the tag J,-----
        return [value]
    parts = re.findall(r"[\w$-]+", value)
    return parts if known.issuperset(parts) else re.findall(r"[^,，、]+", value)


def _read(source: Any, encoding: str | None, encoding_option: str) -> tuple[TextFile, list[str]]:
    if isinstance(source, str | os.PathLike):
        file = TextFile(source, encoding, encoding_option=encoding_option)
        text = "".join(file.blocks())
    else:
        file = TextFile(str(getattr(source, "name", "the user words")), encoding)
        try:
            content = "".join(source) if isinstance(source, list) else source.read()
            text = content if isinstance(content, str) else content.decode(file.encoding)
        except UnicodeError:
            raise FormatError(
                f"{file.name}: cannot be decoded. Give its path, and name its encoding with "
                f"{encoding_option}, such as gb18030 or big5."
            ) from None
        text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    lines = text.split("\n")
    for place, _ in enumerate(takewhile(PREAMBLE.fullmatch, lines)):
        lines[place] = ""
    return file, _unfenced(lines, file.name) if "```" in text else lines


def _unfenced(lines: list[str], name: str) -> list[str]:
    """`lines` with Markdown's code fences left blank, so that line numbers hold."""
    fences = [place for place, line in enumerate(lines) if CODE_FENCE.fullmatch(line.strip())]
    if len(fences) < 2:
        return lines
    first, last = fences[:2]
    for place, line in enumerate(lines):
        if line.strip() and not first <= place <= last:
            raise malformed(name, place + 1, "this is outside the code fence. Keep only the list.")
    return [""] * (first + 1) + lines[first + 1 : last]


def _table(file: TextFile, lines: list[str]) -> _Layout:
    head = lines[:HEAD_LINES]
    for delimiter in "\t,;| ":
        rows = first_rows(head, delimiter)
        for line, cells in (rows[place] for place in possible_headers(rows)):
            if table := _headed_table(delimiter, line, cells):
                return table
    if file.suffix != ".csv":
        return _Layout("\t")
    return _Layout(max(",;\t|", key=lambda delimiter: sum(delimiter in line for line in head)))


def _headed_table(delimiter: str, line: int, cells: list[str]) -> _Layout | None:
    headings = [heading(cell).rstrip("0123456789") for cell in cells]
    word = next((at for at, name in enumerate(headings) if name in TERM_HEADINGS), None)
    tags = {at for at, name in enumerate(headings) if name in TAG_HEADINGS}
    counts = {at for at, name in enumerate(headings) if name in FREQUENCY_HEADINGS}
    if word is None and counts and 0 not in tags | counts and delimiter != " ":
        word = 0  # under a heading of the user's own
    if word is None or not (tags or counts):
        return None
    ignored = {at for at, name in enumerate(headings) if name or at < word} - tags - counts - {word}
    if delimiter == " " and ignored:  # a title, such as "Word frequency list"
        return None
    return _Layout(delimiter, line, word, frozenset(tags), frozenset(counts), frozenset(ignored))


def _is_rule(cells: list[str]) -> bool:
    """Whether a row is the line of dashes under a Markdown header."""
    return all("---" in cell and not cell.strip(":-") for cell in cells if cell)


def _row_entries(table: _Layout, lines: list[str], name: str) -> list[Entry]:
    entries = []
    for line, word, cells in table.rows(lines, name):
        try:
            if lines[line - 1].strip(" ") == word:  # not quoted, and with no other cell
                check_one_word(word)
            for column in table.counts.intersection(cells):
                frequency_of(cells[column])
            entries.append(entry_of_cells(word, " ".join(cells.values()).split()))
        except FormatError as error:
            raise malformed(name, line, str(error)) from None
    return entries


def _line_entries(lines: list[str], name: str) -> list[Entry]:
    entries: list[Any] = []
    unclear = {}  # the line for each place in `entries` that waits for the file's habits
    values_of = cache(_jieba_values)  # a big dictionary repeats a few endings, such as `3 n`
    for number, line in enumerate(lines, 1):
        word, _, ending = line.partition(" ")
        if word >= FIRST_CJK and word.isalpha() and (values := values_of(ending)):
            entries.append((word, values[0], values[1]))
        elif line.strip():
            entries.append(_line_entry(line, name, number, None))
            if entries[-1] is None:
                unclear[len(entries) - 1] = number
    if unclear:
        habits = Habits(list(filter(None, entries)), [lines[n - 1] for n in unclear.values()])
        for place, number in unclear.items():
            entries[place] = _line_entry(lines[number - 1], name, number, habits)
    return entries


def _jieba_values(ending: str) -> tuple[int, str | None] | None:
    match = JIEBA_ENDING.fullmatch(ending)
    return (int(match[1]), match[2]) if match else None


def _line_entry(line: str, name: str, number: int, habits: Habits | None) -> Entry | None:
    try:
        if "\t" not in line.lstrip():
            if line.startswith('"') and line.count('"') == 1 and line[1:2].isalpha():
                raise FormatError("a quotation mark is not closed. Keep each entry on one line.")
            return entry_of_line(line, habits)
        rows = first_rows([line], "\t") if '"' in line else []
        cells = rows[0][1] if rows and any(rows[0][1]) else line.split("\t")
        word, *values = filter(None, map(str.strip, cells))
        return entry_of_cells(word, " ".join(values).split())
    except FormatError as error:
        raise malformed(name, number, str(error)) from None


def _check_no_title(entries: list[Entry], lines: list[str], name: str) -> None:
    """Refuse a first row that is set apart by a gap, and is the only one without values."""
    if len(entries) < 3 or entries[0][1:] != (None, None) or lines[1].strip(",;\t "):
        return
    if all(frequency is not None or tag for _, frequency, tag in entries[1:]):
        problem = "looks like a title. Delete it or, if it is a word, the empty line below."
        raise malformed(name, 1, f"{excerpt(entries[0][0])} {problem}")


def _without_totals(
    entries: list[Entry], lines: list[str], name: str, *, is_table: bool
) -> list[Entry]:
    """A total has no tag, and adds up or counts the rows above. Otherwise 合计 is just a word."""
    if all(map(itemgetter(2), entries)):
        return entries
    kept: list[Entry] = []
    total = subtotal = 0.0
    for entry in entries:
        word, frequency, tag = entry
        if tag is None and total and TOTAL.fullmatch(word) and frequency in (total, subtotal):
            subtotal = 0
        else:
            kept.append(entry)
            total, subtotal = total + (frequency or 0), subtotal + (frequency or 0)
    word, frequency, tag = kept[-1]
    if kept[-1] is entries[-1] and len(kept) > 1 and tag is None and TOTAL.fullmatch(word):
        number = max(number for number, line in enumerate(lines, 1) if word.split()[0] in line)
        if is_table or "\t" in lines[number - 1] or (frequency and word.isascii()):
            problem = (
                f"{excerpt(word)} looks like a total. Delete it or, if it is a word, move it up."
            )
            raise malformed(name, number, problem)
    return kept
