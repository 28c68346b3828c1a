"""Names that hold signs at which prose would be split: codes, versions and names in programs."""

import cython

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import ATTACHED, DIGIT, LOWER, SPACED, UPPER

if not cython.compiled:
    from hmm_tagger.text.paths import stands_free

FEWEST_SERIAL_PARTS = 3  # two are a range, as in 9am-5pm


def identifier_end(text: Text, start: int) -> int:
    """Return the end of a name such as IL-6, __init__ or read-me.txt, or else `start`.

    A name is *parts* with hyphens between them. It ends with the last that is no plain word, which
    leaves the ending of IL-6-induced to the rules for prose.
    """
    if _is_inside_name(text, start):
        return start  # it was tried from its start, and to try again would take quadratic time
    starts_with_digit = text.traits[start] & DIGIT != 0
    part = result = start
    numbered = before = 0
    while (after := _part_end(text, part)) > part:
        traits = _traits_in(text, part, after)
        numbered += traits & DIGIT != 0
        has_letter = (before | traits) & SPACED != 0
        is_serial = has_letter and numbered >= FEWEST_SERIAL_PARTS
        is_code = traits & DIGIT != 0 and (is_serial or not starts_with_digit)
        if is_code or _is_technical(text, part, after):
            result = after
        if text.code_at(after) != ord("-"):
            break
        part = text.cluster_end(after)
        before |= traits
    return result


def _is_inside_name(text: Text, start: int) -> bool:
    position = start - 1
    if position > 0 and text.lowered[position] in (ord("-"), ord(".")):
        position -= 1
    if position < 0:
        return False
    if text.traits[position] & ATTACHED:
        return True
    return text.traits[position] & (SPACED | DIGIT) != 0 or text.lowered[position] == ord("_")


def _part_end(text: Text, start: int) -> int:
    """Return the end of letters and digits joined by _, a dot or `::`, but not of _emphasis_."""
    first = _underscores_end(text, start)
    position = text.run_end(first, SPACED | DIGIT)
    if position == first or (first > start and _is_glued(text, start)):
        return start
    joints = 0
    while True:
        following = position + (text.code_at(position) == ord("."))
        if text.code_at(position) == text.code_at(position + 1) == ord(":"):
            following += 2
        following = _underscores_end(text, following)
        if following == position or not text.has(following, SPACED | DIGIT):
            break
        is_stop = text.lowered[following - 1] == ord(".") and text.has(following, UPPER)
        if is_stop and joints == 0:  # perhaps a new sentence, which the tokenizer judges
            break
        position = text.run_end(following, SPACED | DIGIT)
        joints += 1
    closing = _underscores_end(text, position)
    if first - start == closing - position == 2 and text.traits[first] & LOWER:
        return closing  # __init__
    if first == start:
        return position
    is_private = closing == position and (joints > 0 or text.code_at(position) == ord("("))
    return position if is_private else start


def _is_glued(text: Text, start: int) -> bool:
    """Return whether anything but a bracket, emphasis or a slash touches `start` on the left."""
    return not (stands_free(text, start) or text.lowered[start - 1] in (ord("*"), ord("/")))


def _underscores_end(text: Text, start: int) -> int:
    """Return the end of up to two underscores. More would draw a line."""
    position = start
    while position < start + 2 and text.code_at(position) == ord("_"):
        position += 1
    return position


def _is_technical(text: Text, start: int, end: int) -> bool:
    """Return whether a part has an underscore, `::` or a file's extension."""
    for position in range(start, end):
        code = text.lowered[position]
        if code in (ord("_"), ord(":")):
            return True
        if code != ord(".") or not text.traits[position + 1] & LOWER:
            continue
        if position + 2 < end or text.lowered[position + 1] == ord("x"):  # 3.x, but not p.m
            return True
    return False


def _traits_in(text: Text, start: int, end: int) -> int:
    traits = 0
    for position in range(start, end):
        traits |= text.traits[position]
    return traits
