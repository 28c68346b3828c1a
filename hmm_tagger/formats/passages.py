"""Input to be tagged, segmented or scored, in batches that follow the blocks as they arrive."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from hmm_tagger.errors import LimitError
from hmm_tagger.formats import columns, conllu, detection, json_lines, word_lines
from hmm_tagger.formats.files import MAX_LINE_LENGTH, TextFile, split_lines
from hmm_tagger.formats.records import HEAD_LINES, between_blanks, head_of, words_of

MAX_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end
PREVIEW = 10_000  # characters
TABLE_BATCH = 500  # sentences
UP_TO_BLANK_LINE = re.compile(r"(?:.*\n)?[^\S\n]*\n", re.DOTALL)


class Passage(NamedTuple):
    """A line, a paragraph or a corpus's sentence.

    Tokenized input has `sentences`, and `tags` for them where a tag is None if it was not given.
    `source` is what a writer needs to hand the rest back: a JSON object, or CoNLL-U lines.
    """

    line: int
    text: str
    sentences: list[list[str]] | None = None
    tags: list[list[str | None]] | None = None
    source: Any = None


class Input:
    """One file's text, with its format recognised from no more than has already arrived."""

    def __init__(
        self,
        file: TextFile,
        format: str | None = None,
        text: str | None = None,
        *,
        has_words: bool = False,
    ) -> None:
        """Read `text` if it is given. With `has_words`, plain lines are tokenized, not prose."""
        self.name = file.name if text is None else "--text"
        self._rest = file.blocks() if text is None else iter([re.sub("\r\n?", "\n", text) + "\n"])
        self._file = file
        self.start = ""
        self._read_while(lambda: not self.start)
        if format in (None, "paragraphs"):  # a corpus is recognised even among hard-wrapped text
            self._read_while(lambda: detection.may_open_conllu(self._head()))
            found = detection.text_format(self._head(), file.suffix)
            format = format if format and found == "text" else found
        self.format: str = "tokenized" if has_words and format == "text" else format

    def blocks(self) -> Iterator[str]:
        """Runs of whole lines. The input can be read only once."""
        return chain([self.start] if self.start else [], self._rest)

    def batches(self, tagset: str = "upos", tags: Sequence[str] = ()) -> Iterator[list[Passage]]:
        """The passages. In tokenized lines, a word that ends in one of `/tags` has that tag."""
        if self.format == "columns":
            yield from self._table_batches(tagset)
            return
        blocks = self.blocks()
        if self.format in ("paragraphs", "conllu"):
            blocks = self._whole_runs(blocks)
        first = 1
        for block in blocks:
            lines = list(enumerate(split_lines(block), first))
            first += len(lines)
            if self.format == "paragraphs":
                yield [Passage(x[0][0], "\n".join(y for _, y in x)) for x in between_blanks(lines)]
            elif self.format == "conllu":
                yield [self._conllu(run, tagset) for run in _with_blanks(lines)]
            else:
                known = frozenset(tags)
                yield [self._line(number, line, tagset, known) for number, line in lines]

    def preview(self) -> str:
        """The first of the text, without a format's markup."""
        self._read_while(lambda: len(self.start) < PREVIEW and not self.start.strip())
        if self.format in ("text", "paragraphs"):
            return self.start[:PREVIEW]
        copy = Input(self._file, self.format, self.start)
        copy.name = self.name
        return " ".join(passage.text for passage in next(copy.batches(), []))[:PREVIEW]

    def _read_while(self, wants_more: Callable[[], bool]) -> None:
        while wants_more() and (block := next(self._rest, "")):
            self.start += block

    def _head(self) -> list[str]:
        return head_of(self.start.split("\n", HEAD_LINES)[:-1])

    def _line(self, number: int, line: str, tagset: str, tags: frozenset[str]) -> Passage:
        if self.format == "text" or not line.strip():
            return Passage(number, line, None if self.format == "text" else [], [])
        if self.format == "tagged" and not tags:
            return _tokenized(number, [word_lines.split_tagged(line, self.name, number)])
        if self.format in ("tagged", "tokenized"):
            sentence = [_maybe_tagged(token, tags) for token in word_lines.split_words(line)]
            return _tokenized(number, [sentence], None if tags else line)
        value = json_lines.parse(line, self.name, number)
        source = value if isinstance(value, dict) else None
        text = json_lines.text_in(value)
        if text is not None and not any(key in (source or ()) for key in json_lines.WORDS_KEYS):
            return Passage(number, text, source=source)
        sentences = json_lines.sentences_in(value, self.name, number, tagset)
        return _tokenized(number, sentences, text, source)

    def _conllu(self, run: list[tuple[int, str]], tagset: str) -> Passage:
        rows = conllu.word_rows([line for line in run if line[1].strip()], self.name)
        column = conllu.TAG_COLUMN[tagset]
        pairs = [(x[conllu.FORM], "" if x[column] == conllu.EMPTY else x[column]) for _, x in rows]
        source = conllu.Original(run, rows)
        return _tokenized(run[0][0], [pairs] if pairs else [], conllu.text_comment(run), source)

    def _table_batches(self, tagset: str) -> Iterator[list[Passage]]:
        lines = (line for block in self.blocks() for line in split_lines(block))
        records = columns.read(lines, self.name, tagset, gaps=True)
        while batch := [_tokenized(x.line, [x.sentence]) for x in islice(records, TABLE_BATCH)]:
            yield batch

    def _whole_runs(self, blocks: Iterable[str]) -> Iterator[str]:
        """The same text in blocks that end at a blank line."""
        held: list[str] = []
        length = 0
        for block in blocks:
            end = found.end() if (found := UP_TO_BLANK_LINE.match(block)) else 0
            if not end and self.format == "paragraphs" and length > MAX_PARAGRAPH:
                end = len(block)
            if end:
                yield "".join([*held, block[:end]])
                held, length = [], 0
            held.append(block[end:])
            length += len(block) - end
            if length > MAX_LINE_LENGTH and self.format == "conllu":
                raise LimitError(
                    f"{self.name}: a sentence is longer than the limit of {MAX_LINE_LENGTH:,} "
                    "characters. Leave a blank line between sentences."
                )
        if length:
            yield "".join(held)


def _tokenized(
    line: int, sentences: Sequence[Sequence[Any]], text: str | None = None, source: Any = None
) -> Passage:
    words = [words_of(list(sentence)) for sentence in sentences]
    tags = [[None if isinstance(x, str) else x[1] or None for x in items] for items in sentences]
    return Passage(line, text or " ".join(chain.from_iterable(words)), words, tags, source)


def _maybe_tagged(token: str, tags: frozenset[str]) -> str | tuple[str, str]:
    word, _, tag = token.rpartition("/")
    return (word, tag) if word and tag in tags else token


def _with_blanks(lines: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Each run of lines together with the blank line that ends it, so that none is lost."""
    start = 0
    for position, (_, line) in enumerate(lines, 1):
        if not line.strip() or position == len(lines):
            yield lines[start:position]
            start = position
