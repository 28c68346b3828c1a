"""Plain text, a line or a paragraph at a time."""

from itertools import groupby

from hmm_tagger.document import Passage
from hmm_tagger.formats.reading import Batches, Reading, Stream, numbered, to_blank_lines
from hmm_tagger.formats.writing import Piece
from hmm_tagger.parallel import shards_of
from hmm_tagger.pieces import BATCH_LENGTH, piece_end

LONGEST_PARAGRAPH = 1 << 20  # characters; a longer one is cut at a line end
LONGEST_PASSAGE = 2 * LONGEST_PARAGRAPH


def read(stream: Stream, reading: Reading) -> Batches:
    if not reading.paragraphs:
        for lines in numbered(stream.blocks()):
            yield from _in_pieces([Passage(line, line=number) for number, line in lines])
        return
    for lines in numbered(to_blank_lines(stream.blocks(), LONGEST_PARAGRAPH)):
        runs = (list(run) for is_text, run in groupby(lines, _is_text) if is_text)
        yield from _in_pieces(
            [Passage("\n".join(line for _, line in x), line=x[0][0]) for x in runs]
        )


def _in_pieces(batch: list[Passage]) -> Batches:
    """Batches whose tokens stay in cache. Those of a very long line would not fit in memory."""
    for is_long, passages in groupby(batch, lambda x: _length(x) > LONGEST_PASSAGE):
        if not is_long:
            yield from shards_of(passages, BATCH_LENGTH, _length)
            continue
        for passage in passages:
            text, start = passage.text or "", 0
            while start < len(text):
                end = piece_end(text, start, True)
                yield [
                    passage._replace(text=text[start:end], source=Piece(start, end == len(text)))
                ]
                start = end


def _length(passage: Passage) -> int:
    return len(passage.text or "")


def _is_text(numbered_line: tuple[int, str]) -> bool:
    return bool(numbered_line[1].strip())
