"""Plain text, a line or a paragraph at a time."""

from itertools import groupby

from hmm_tagger.document import Passage
from hmm_tagger.formats.reading import Batches, Reading, Stream, numbered, to_blank_lines

LONGEST_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end


def read(stream: Stream, reading: Reading) -> Batches:
    if not reading.paragraphs:
        for lines in numbered(stream.blocks()):
            yield [Passage(line, line=number) for number, line in lines]
        return
    for lines in numbered(to_blank_lines(stream.blocks(), LONGEST_PARAGRAPH)):
        runs = (list(run) for is_text, run in groupby(lines, _is_text) if is_text)
        yield [Passage("\n".join(line for _, line in run), line=run[0][0]) for run in runs]


def _is_text(numbered_line: tuple[int, str]) -> bool:
    return bool(numbered_line[1].strip())
