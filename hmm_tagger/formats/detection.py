"""Recognising a file's format from its name and its first lines."""

import re
from collections.abc import Sequence

from hmm_tagger.errors import FormatError
from hmm_tagger.formats import columns, conllu
from hmm_tagger.formats.records import HEAD_LINES
from hmm_tagger.formats.word_lines import split_words

CORPUS_FORMATS = ("conllu", "tagged", "tokenized", "columns", "jsonl")
SUFFIXES = {
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "columns",
    ".tsv": "columns",
}
JSON_START = re.compile(r'\s*(?:\{\s*"[^"]*"\s*:|\[\s*\[\s*"|\[\s*\{\s*"|\[\s*"[^"]*"\s*[,\]])')
TAG_AFTER_SEPARATOR = re.compile(r"(?!\d+$)[!-~]{1,24}|[^\W\d_]{1,4}")
PLAINLY_TAGGED = re.compile(r"[^/]+/(?:[A-Z][A-Z$+-]{1,7}|[.,:`']{1,2})")
CHINESE_TAGGED = re.compile(r"[^/]+/(?:[a-z]{1,2}|[A-Z]g)")  # in ASCII text, km/h is no tag
MAX_MEAN_WORD_LENGTH = 12
MIN_BARE_ROWS = 10


def structured_format(head: Sequence[str], suffix: str) -> str | None:
    """The format, if it is one that cannot be taken for prose."""
    if any(conllu.WORD_LINE.match(line) for line in head):
        return "conllu"
    if JSON_START.match(next((line for line in head if line.strip()), "")):
        return "jsonl"
    return SUFFIXES.get(suffix)


def text_format(head: Sequence[str], suffix: str) -> str:
    """The format of input that is prose unless it is plainly something else."""
    if format := structured_format(head, suffix):
        return format
    layout = columns.find_layout(head)
    rows = sum(1 for line in head if line.strip())
    # Without a header, only a long table with breaks between its sentences is beyond doubt.
    if layout and rows > 2 and (layout.header or MIN_BARE_ROWS <= rows < len(head) < 1.5 * rows):
        return "columns"
    tokens = [token for line in head for token in split_words(line)]
    patterns = [PLAINLY_TAGGED] if all(map(str.isascii, head)) else [PLAINLY_TAGGED, CHINESE_TAGGED]
    tagged = sum(any(x.fullmatch(token) for x in patterns) for token in tokens)
    return "tagged" if tagged >= max(3, 0.9 * len(tokens)) else "text"


def may_open_conllu(head: Sequence[str]) -> bool:
    """Whether the lines so far are all comments such as `# sent_id = 1`, so more are needed."""
    return len(head) < HEAD_LINES and all(map(conllu.METADATA.match, head))


def corpus_format(head: Sequence[str], name: str, suffix: str) -> str:
    """The format of a corpus that starts with the lines `head`."""
    if format := structured_format(head, suffix):
        return format
    layout = columns.find_layout(head)
    if layout and layout.header:
        return "columns"
    if tag_separator(head):
        return "tagged"
    if layout:
        return "columns"
    lines = [words for line in head if (words := split_words(line))]
    words = [word for line in lines for word in line]
    if len(words) == len(lines) > 1 or len("".join(words)) > MAX_MEAN_WORD_LENGTH * len(words):
        raise FormatError(
            f"{name}: its lines are not split into words, so it does not look like a corpus. Put "
            "spaces between words, or name the format with --input-format."
        )
    return "tokenized"


def tag_separator(head: Sequence[str]) -> str | None:
    """What stands between each word and its tag, if most tokens have one."""
    tokens = [token for line in head for token in split_words(line)]
    for separator in "/_":
        parts = (token.rpartition(separator) for token in tokens)
        tagged = sum(1 for word, _, tag in parts if word and TAG_AFTER_SEPARATOR.fullmatch(tag))
        if 2 * tagged > len(tokens):
            return separator
    return None
