"""Where to part a long text, so that it is worked through in cache and in bounded memory."""

import re

BATCH_LENGTH = 16_384  # characters
LONGEST_PIECE = 16 * BATCH_LENGTH
LINE_END = r"\n\s*"
PARAGRAPH_END = r"\n[^\S\n]*\n\s*"
# Within a line, from the best down: after a sentence, after a space, or before a Han character.
LAST_RESORTS = (r"[。！？](?=\w)|[.!?]\s+(?=[A-Z])", r"\s(?=\w)", r"\w(?=[一-鿿])")


def piece_end(text: str, start: int, paragraphs: bool) -> int:
    """The first line's end, a batch's length on: parting the text there changes no result."""
    if len(text) - start <= BATCH_LENGTH:
        return len(text)
    limit = start + LONGEST_PIECE
    pattern = re.compile(PARAGRAPH_END if paragraphs else LINE_END)
    for gap in pattern.finditer(text, start + BATCH_LENGTH, limit):
        end = gap.end()
        if text[end - 1] == "\n" or text[end : end + 1].isalnum():  # not a space's accent
            return end
    if len(text) <= limit:
        return len(text)
    places = (re.compile(x).search(text, limit - BATCH_LENGTH, limit) for x in LAST_RESORTS)
    return next((place.end() for place in places if place), limit)
