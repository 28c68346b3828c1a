"""Reads plain text, a line or a paragraph at a time."""

import re
from itertools import groupby, pairwise

from hmm_tagger.document import Passage
from hmm_tagger.formats.files import numbered
from hmm_tagger.formats.reading import Batches, Reading, Stream, to_blank_lines

LONGEST_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end
CJK_PAIR = re.compile("[\u2e80-\u9fff\uff00-\uffef]{2}")


def read(stream: Stream, reading: Reading) -> Batches:
    if not reading.paragraphs:
        for lines in numbered(stream.blocks()):
            yield [Passage(line, line=number) for number, line in lines]
        return
    for lines in numbered(to_blank_lines(stream.blocks(), LONGEST_PARAGRAPH)):
        runs = (list(run) for is_text, run in groupby(lines, _is_text) if is_text)
        yield [Passage("\n".join(line for _, line in run), line=run[0][0]) for run in runs]


def unwrapped(text: str) -> str:
    """Put `text` on one line. A line break becomes a space, except inside Chinese or Japanese."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    rest = [x if CJK_PAIR.match(before[-1] + x[0]) else " " + x for before, x in pairwise(lines)]
    return "".join(lines[:1] + rest)


def _is_text(numbered_line: tuple[int, str]) -> bool:
    return bool(numbered_line[1].strip())
