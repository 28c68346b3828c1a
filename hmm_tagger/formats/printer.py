"""Prints tokens from templates, so that a word which recurs is escaped and lemmatized only once.

A template is what a format writes for a token: strings, and slots for whatever changes from one
occurrence of the word to the next. A CSV row might be `[SENTENCE, ",dogs,NOUN,", START, "\\n"]`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from hmm_tagger.buffers import zeros
from hmm_tagger.document import Token
from hmm_tagger.formats.slots import END, FIRST_WORD, SENTENCE, SHARED, START, WORD, Part

MAX_REMEMBERED = 100_000  # templates
MAX_FOR_ONE_WORD = 32
LONGEST_REMEMBERED = 100  # characters
MAX_DIGITS = 20
SLOT_MARK = 0xFF  # a byte that UTF-8 never uses
MARK_BYTES = bytes([SLOT_MARK])
ASCII_END, COMMA, ZERO = 0x80, 0x2C, 0x30


class Template:
    """What is printed for a word with one tag, features and case. `other` is for its next use.

    `text` is UTF-8, with a SLOT_MARK for each of `slots`: one object is read faster than several.
    """

    def __init__(self, text: bytes, slots: tuple[int, ...]) -> None:
        self.text = text
        self.slots = slots
        self.other: Template | None = None

    def keep_for(self, token: Token, case: Any) -> None:
        self.tag, self.features, self.lemma_source = token.tag, token.features, token.lemma_source
        self.case = case

    def suits(self, token: Token, case: Any) -> bool:
        return (
            self.tag == token.tag
            and (self.case is case or self.case == case)
            and self.features == token.features
            and self.lemma_source is token.lemma_source
        )


class Printer:
    """`parts_of` takes a token and its case: whatever else the template depends on.

    `separator` parts the cells of the rows that tokens were read from. `quote` is for those cells,
    and is called only if one has a character that CSV or TSV may have to quote.
    """

    def __init__(
        self,
        parts_of: Callable[[Token, Any], Iterable[Part]],
        separator: str = "\t",
        quote: Callable[[str], str] | None = None,
    ) -> None:
        self.parts_of = parts_of
        self.separator = ord(separator)
        self.quote = quote
        self.templates: dict[str, Template] = {}
        self.template_count = 0
        self.slot_tuples: dict[tuple[int, ...], tuple[int, ...]] = {}  # one copy of each
        self.buffer = bytearray()
        self.row, self.cell_starts = b"", zeros("i", 0)
        self.length = self.word_count = self.cell_count = 0

    def text_of(
        self,
        tokens: Sequence[Token],
        cases: list[Any] | None = None,
        rows: list[str] | None = None,
        shared: list[str] | None = None,
        offset: int = 0,
        first_sentence: int = 0,
    ) -> str:
        """`cases` and `rows` have an item for each token. `offset` is added to starts and ends."""
        self.length = self.word_count = self.cell_count = 0
        shared_cells = [_encoded(cell) for cell in shared or ()]
        for place, token in enumerate(tokens):
            template = self._template(token, cases[place] if cases else None)
            if rows:
                self._find_cells(rows[place])
            position = self._put_to_mark(template.text, 0)
            for slot in template.slots:
                if slot >= 0:
                    self._put_cell(slot)
                elif slot <= SHARED:
                    self._put_to_mark(shared_cells[SHARED - slot], 0)
                else:
                    self._put_number(self._number(slot, token, offset, first_sentence))
                position = self._put_to_mark(template.text, position + 1)
        return str(memoryview(self.buffer)[: self.length], "utf-8", "surrogatepass")

    def _template(self, token: Token, case: Any) -> Template:
        if token.words or token.confidence is not None or len(token.text) > LONGEST_REMEMBERED:
            return self._make(token, case)  # it is unlikely to come again
        template = self.templates.get(token.text)
        last, tried = None, 0
        while template is not None:
            if template.suits(token, case):
                return template
            last, template = template, template.other
            tried += 1
        template = self._make(token, case)
        template.keep_for(token, case)
        if last is not None and tried < MAX_FOR_ONE_WORD:
            last.other = template
        else:
            self.templates[token.text] = template
        self.template_count += 1
        if self.template_count == MAX_REMEMBERED:
            self.templates.clear()
            self.template_count = 0
        return template

    def _make(self, token: Token, case: Any) -> Template:
        runs, slots, run = [], [], ""
        for part in self.parts_of(token, case):
            if isinstance(part, str):
                run += part
            else:
                runs.append(_encoded(run))
                slots.append(part)
                run = ""
        runs.append(_encoded(run))
        order = tuple(slots)
        return Template(MARK_BYTES.join(runs), self.slot_tuples.setdefault(order, order))

    def _number(self, slot: int, token: Token, offset: int, first_sentence: int) -> int:
        if slot == START:
            return offset + token.start
        if slot == END:
            return offset + token.end
        if slot == SENTENCE:
            return first_sentence + token.sentence
        if slot == WORD:
            self.word_count += 1
            return self.word_count
        return self.word_count + (1 if slot == FIRST_WORD else len(token.words))

    def _put_number(self, number: int) -> None:
        self._reserve(MAX_DIGITS)
        if number < 0:  # JSON input may count from the end of its text
            self._put_text("-")
            number = -number
        end, rest = self.length + 1, number // 10
        while rest:
            end, rest = end + 1, rest // 10
        output = self.buffer
        for position in range(end - 1, self.length - 1, -1):
            output[position] = ZERO + number % 10
            number //= 10
        self.length = end

    def _find_cells(self, row: str) -> None:
        """Cell n runs from `cell_starts[n]` in `row` up to the separator before the next cell."""
        self.row = _encoded(row)
        size = len(self.row)
        if size + 2 > len(self.cell_starts):
            self.cell_starts = zeros("i", 2 * size + 2)
        codes, separator, count = self.row, self.separator, 1
        for position in range(size):
            self.cell_starts[count] = position + 1
            count += codes[position] == separator
        self.cell_starts[count] = size + 1
        self.cell_count = count

    def _put_cell(self, cell: int) -> None:
        if cell >= self.cell_count:
            raise IndexError(f"a template has a slot for cell {cell}, which the row lacks")
        start, end = self.cell_starts[cell], self.cell_starts[cell + 1] - 1
        self._reserve(end - start)
        codes = self.row
        output, length = self.buffer, self.length
        lowest = ASCII_END
        for position in range(start, end):
            output[length] = code = codes[position]
            lowest = min(lowest, code)
            length += 1
        if lowest > COMMA or self.quote is None:  # all that needs quotes is at or below the comma
            self.length = length
        else:
            self._put_text(self.quote(str(self.row[start:end], "utf-8", "surrogatepass")))

    def _put_text(self, text: str) -> None:
        self._put_to_mark(_encoded(text), 0)

    def _put_to_mark(self, data: bytes, start: int) -> int:
        """Copy from `start` up to the next SLOT_MARK or the end, and give that position."""
        size = len(data)
        self._reserve(size)
        codes = data
        output, length, position = self.buffer, self.length, start
        while position < size and codes[position] != SLOT_MARK:
            output[length] = codes[position]
            length, position = length + 1, position + 1
        self.length = length
        return position

    def _reserve(self, size: int) -> None:
        if self.length + size > len(self.buffer):
            self._grow(2 * (self.length + size))

    def _grow(self, capacity: int) -> None:
        self.buffer += bytes(capacity - len(self.buffer))


def sentences_of(tokens: Sequence[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    sentence: list[Token] = []
    number = 0
    for token in tokens:
        if not sentence or token.sentence != number:
            sentence, number = [], token.sentence
            sentences.append(sentence)
        sentence.append(token)
    return sentences


def has_only(tokens: Sequence[Token], tags: frozenset[str]) -> bool:
    for token in tokens:  # noqa: SIM110  # compiled, a loop is several times faster than `all`
        if token.tag not in tags:
            return False
    return True


def glued(tokens: Sequence[Token], text: str) -> list[bool]:
    """For each token, whether more of `text` follows with no white space on either side."""
    found = []
    for token in tokens:
        end = token.end
        is_inside = 0 < end < len(text)
        found.append(is_inside and not (text[end - 1].isspace() or text[end].isspace()))
    return found


def spelled(tokens: Sequence[Token], are_glued: list[bool]) -> str:
    """The tokens on one line, with a space after each that is not glued to the next."""
    parts = []
    for place, token in enumerate(tokens):
        parts.append(on_one_line(token.text))
        if not are_glued[place]:
            parts.append(" ")
    return "".join(parts).strip()


def on_one_line(text: str) -> str:
    """`text` with one space for each run of white space inside it."""
    for character in text:
        if character.isspace():
            return " ".join(text.split())
    return text


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
