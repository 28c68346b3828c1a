"""CoNLL-U, the format of Universal Dependencies: https://universaldependencies.org/format.html"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hmm_tagger.formats.records import Lines, Record, between_blanks, excerpt, malformed

COLUMNS = 10
ID, FORM, MISC = 0, 1, 9
TAG_COLUMN = {"upos": 3, "xpos": 4}
EMPTY = "_"
WORD_LINE = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){7}")
RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
METADATA = re.compile(r"#\s*(?:new(?:doc|par)\b|[\w.:]+\s*=)")
TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")


class Row(NamedTuple):
    """The line of one word."""

    line: int
    fields: list[str]


class Original(NamedTuple):
    """A sentence as it was read: all of its numbered lines, and the rows of its words."""

    lines: list[tuple[int, str]]
    rows: list[Row]


def read(lines: Lines, name: str, tagset: str) -> Iterator[Record]:
    """The syntactic words of each sentence, with the tags of the `tagset` column if it has any."""
    column = TAG_COLUMN[tagset]
    for run in between_blanks(lines):
        rows = word_rows(run, name)
        if not rows:
            continue
        text = text_comment(run)
        untagged = [row for row in rows if row.fields[column] in (EMPTY, "")]
        if not untagged:
            yield Record([(fields[FORM], fields[column]) for _, fields in rows], rows[0].line, text)
        elif all(fields[3] == fields[4] == EMPTY for _, fields in rows):
            yield Record([fields[FORM] for _, fields in rows], rows[0].line, text)
        else:
            other = "xpos" if tagset == "upos" else "upos"
            raise malformed(
                name,
                untagged[0].line,
                f"{excerpt(untagged[0].fields[FORM])} has no {tagset.upper()} tag. Fill it in, or "
                f"read the other column with --tagset {other}.",
            )


def word_rows(sentence: Sequence[tuple[int, str]], name: str) -> list[Row]:
    """The rows of a sentence's words: not its comments, multiword tokens or empty nodes."""
    rows: list[Row] = []
    for number, line in sentence:
        fields = line.split("\t")
        if len(fields) == COLUMNS and fields[ID] == str(len(rows) + 1) and fields[FORM].strip():
            rows.append(Row(number, fields))
        elif not line.startswith("#") and not RANGE_OR_EMPTY_NODE.fullmatch(fields[ID]):
            raise malformed(name, number, _problem(fields, len(rows) + 1))
    return rows


def text_comment(sentence: Sequence[tuple[int, str]]) -> str | None:
    """The raw text that a sentence's comments give."""
    return next((found[1].strip() for _, x in sentence if (found := TEXT_COMMENT.match(x))), None)


def _problem(fields: list[str], expected_id: int) -> str:
    if len(fields) != COLUMNS:
        return (
            f"CoNLL-U has {COLUMNS} tab-separated columns, but this line has {len(fields)}. "
            "Mend it, or name the right format with --input-format."
        )
    if not fields[FORM].strip():
        return "the word is missing. Write it in the second column."
    return (
        f"expected word number {expected_id}, not {excerpt(fields[ID])}. Number each sentence's "
        "words from 1, and leave a blank line between sentences."
    )
