"""Plain text, a line or a paragraph at a time."""

from functools import partial
from itertools import groupby

from hmm_tagger.document import Passage
from hmm_tagger.formats.reading import (
    Batches,
    Reading,
    Stream,
    in_pieces,
    numbered,
    to_blank_lines,
)
from hmm_tagger.pieces import piece_end

LONGEST_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end


def read(stream: Stream, reading: Reading) -> Batches:
    blocks = stream.blocks()
    end_of = partial(piece_end, paragraphs=True)
    for lines in numbered(
        to_blank_lines(blocks, LONGEST_PARAGRAPH) if reading.paragraphs else blocks
    ):
        texts = _paragraphs(lines) if reading.paragraphs else lines
        for batch in in_pieces(texts, reading, end_of):
            yield [Passage(text, line=number, source=piece) for number, text, piece in batch]


def _paragraphs(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    runs = (list(run) for is_text, run in groupby(lines, _is_text) if is_text)
    return [(run[0][0], "\n".join(line for _, line in run)) for run in runs]


def _is_text(numbered_line: tuple[int, str]) -> bool:
    return bool(numbered_line[1].strip())
