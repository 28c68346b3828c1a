"""Plain text, a line or a paragraph at a time."""

import re
from itertools import groupby, pairwise

from hmm_tagger.document import Passage, sentences_of
from hmm_tagger.formats.reading import Batches, Reading, Stream, numbered, to_blank_lines
from hmm_tagger.formats.records import record_of
from hmm_tagger.formats.writing import Annotated, Origin, Writer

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


class SentencesWriter(Writer):
    """Each sentence as it was typed, on a line of its own."""

    is_independent = True

    def passage(self, item: Annotated, origin: Origin) -> str:
        text = record_of(item.passage).typed_text or item.passage.text or ""
        starts = [sentence[0].start for sentence in sentences_of(item.tokens)[1:]]
        sentences = (unwrapped(text[a:b]) for a, b in pairwise((0, *starts, len(text))))
        return "".join([sentence + "\n" for sentence in sentences if sentence])


def unwrapped(text: str) -> str:
    """`text` on one line. A line break becomes a space, except inside Chinese or Japanese."""
    lines = list(filter(None, map(str.strip, text.splitlines())))
    rest = [x if CJK_PAIR.match(before[-1] + x[0]) else " " + x for before, x in pairwise(lines)]
    return "".join(lines[:1] + rest)


def _is_text(numbered_line: tuple[int, str]) -> bool:
    return bool(numbered_line[1].strip())
