"""Where to part a long text, so that it is worked through in cache and in bounded memory."""

import re
from collections.abc import Callable, Iterator
from unicodedata import category

BATCH_LENGTH = 16_384  # characters
LONGEST_PIECE = 16 * BATCH_LENGTH
LINE_END = r"\n\s*"
PARAGRAPH_END = r"\n[^\S\n]*\n\s*"
STANDS_ALONE = ("L", "N", "P", "Sc", "Sm", "So")  # general categories
WORD_GAP = r"[^\S\xa0](?=\S)"
# A full stop or the like that stands as a word, perhaps with a tag.
SPLIT_SENTENCE_END = r"[^\S\xa0][.!?。！？](?:[/_][\w.]+)?[^\S\xa0]*" + WORD_GAP
# Guesses for want of a model, from the surest down: after a sentence, a clause or a space.
GUESSES = (
    r"。(?=[一-鿿])| [a-z]{3,}[.!?] +(?=[A-Z][a-z])",
    r"[。！？](?=\w)|[.!?]\s+(?=[A-Z])",
    r"[，；、](?=\w)|[,;]\s+(?=\w)",
    r"\s(?=\w)",
)
BETWEEN_CLUSTERS = r"[ -~ぁ-ゖァ-ヺ一-鿿](?=[ -~ぁ-ゖァ-ヺ一-鿿])"  # these never join each other


def pieces_of(text: str, end_of: Callable[[str, int], int]) -> Iterator[tuple[int, str]]:
    """Yield the start and the text of each piece. `end_of` takes the text and a start."""
    start = 0
    while start < len(text):
        end = end_of(text, start)
        yield start, text[start:end]
        start = end


def slices_of(text: str) -> Iterator[str]:
    """Yield pieces that end anywhere, to copy a long text out without holding it twice."""
    return (text[start : start + LONGEST_PIECE] for start in range(0, len(text), LONGEST_PIECE))


def gap_between(before: str, after: str) -> str:
    """Return what goes between the words of two pieces: a space, if they are on one line."""
    return "" if before[-1:] in ("", "\n") or after[:1] in ("", "\n") else " "


def words_end(line: str, start: int) -> int:
    """Return where to part a line of words that are already split, after a sentence if it can."""
    least = start + LONGEST_PIECE
    if len(line) <= least + BATCH_LENGTH:
        return len(line)
    gap = re.compile(SPLIT_SENTENCE_END).search(line, least, least + BATCH_LENGTH)
    gap = gap or re.compile(WORD_GAP).search(line, least)
    return gap.end() if gap else len(line)


def prose_end(text: str, start: int) -> int:
    """Return where to part a text whose lines may be hard-wrapped."""
    return piece_end(text, start, True)


def guessed_border(text: str, start: int, limit: int) -> int:
    """Return a border near `limit` that seems safe, or else the next between clusters."""
    near = max(limit - BATCH_LENGTH, start)
    matches = (re.compile(guess).search(text, near, limit) for guess in GUESSES)
    match = next(filter(None, matches), None) or re.compile(BETWEEN_CLUSTERS).search(
        text, limit - 1
    )
    return match.end() if match else len(text)


def piece_end(
    text: str,
    start: int,
    paragraphs: bool = False,
    within_line: Callable[[str, int, int], int] = guessed_border,
) -> int:
    """Return the first line end a batch's length on, where parting the text changes no result.

    If that is too far, `within_line` is given the text, the start and the limit.
    """
    if len(text) - start <= BATCH_LENGTH:
        return len(text)
    limit = start + LONGEST_PIECE
    pattern = re.compile(PARAGRAPH_END if paragraphs else LINE_END)
    for gap in pattern.finditer(text, start + BATCH_LENGTH, limit):
        # An accent or an invisible character would belong to the white space before it.
        after = text[gap.end() : gap.end() + 1]
        if not after or category(after).startswith(STANDS_ALONE):
            return gap.end()
    return len(text) if len(text) <= limit else within_line(text, start, limit)
