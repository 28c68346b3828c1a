"""The shapes that the segmenter and the tokenizer share: numbers, Latin runs and addresses.

Each `*_end(text, start)` gives the end of the longest such shape at `start`, or `start` if there
is none. It never ends inside a grapheme cluster.
"""

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import CLOSING, DIGIT, LOWER, OPENING, SPACED, WIDE


def group_end(text: Text, start: int, separator: int) -> int:
    """Return the end of `separator` and the digits after it."""
    if text.code_at(start) == separator and text.has(start + 1, DIGIT):
        return text.run_end(start + 1, DIGIT)
    return start


def groups_end(text: Text, start: int, separator: int) -> int:
    """Return the end of any number of groups of digits, each after `separator`."""
    while (after := group_end(text, start, separator)) > start:
        start = after
    return start


def date_end(text: Text, start: int) -> int:
    """Return the end of 2024-03-09, 9/3/24 or 14:30. A range such as 3-5 is no date."""
    digits = text.run_end(start, DIGIT)
    separator = text.code_at(digits)
    if separator == ord(":"):
        is_date = _is_time(text, start, digits)
    elif separator in (ord("-"), ord("/")):
        second = group_end(text, digits, separator)
        is_date = group_end(text, second, separator) > second
    else:
        return start
    return groups_end(text, digits, separator) if is_date else start


def _is_time(text: Text, start: int, colon: int) -> bool:
    return colon - start <= 2 and group_end(text, colon, ord(":")) == colon + 3


def decimal_end(text: Text, start: int) -> int:
    """Return the end of a number such as 12, 1,250.75, 1.2.3 or 1/3."""
    position = digits = text.run_end(start, DIGIT)
    if (fraction := group_end(text, position, ord("/"))) > position:
        return groups_end(text, fraction, ord("."))
    while digits - start <= 3 and _parts_thousands(text, start, position):
        position += 4
    return groups_end(text, position, ord("."))


def _parts_thousands(text: Text, start: int, comma: int) -> bool:
    """Return whether a comma has three digits after it, and is no Chinese one, as in 100，200."""
    has_group = group_end(text, comma, ord(",")) == comma + 4
    return has_group and not text.traits[comma] & ~text.traits[start] & WIDE


def is_in_number(text: Text, position: int) -> bool:
    """Return whether the character at `position` is a point, comma or colon inside a number."""
    if not (position and text.traits[position - 1] & DIGIT and text.has(position + 1, DIGIT)):
        return False
    start = position - 1
    while start and position - start < 4 and text.traits[start - 1] & DIGIT:
        start -= 1
    if text.lowered[position] == ord(","):
        return position - start <= 3 and _parts_thousands(text, start, position)
    return text.lowered[position] == ord(".") or _is_time(text, start, position)


def number_end(text: Text, start: int) -> int:
    """Return the end of a number, a date or a time, from its first digit."""
    date = date_end(text, start)
    return date if date > start else decimal_end(text, start)


def latin_end(text: Text, start: int) -> int:
    """Return the end of letters and digits with single joiners, as in Wi-Fi, AT&T and C++."""
    position = text.run_end(start, SPACED | DIGIT)
    if position == text.length or text.lowered[position] == ord(" "):
        return position  # the commonest case, answered without a call to another module
    while text.has(position + 1, SPACED | DIGIT) and _is_joiner(text, position):
        position = text.run_end(position + 1, SPACED | DIGIT)
    return signs_end(text, position)


def _is_joiner(text: Text, position: int) -> bool:
    code = text.lowered[position]
    if code == ord("'"):  # ‘ and 『 fold to it too
        return not text.traits[position] & OPENING
    return code in (ord("-"), ord("."), ord("_"), ord("&"), ord("´"))


def is_clipped(text: Text, start: int, end: int) -> bool:
    """Return whether a word has too few vowels to be whole, as Mgr and Asst have."""
    if end - start < 2 or not text.traits[end - 1] & LOWER:
        return False
    for position in range(start, end):
        code = text.lowered[position]
        if not ord("a") <= code <= ord("z"):
            return False
        is_vowel = code in (ord("a"), ord("e"), ord("i"), ord("o"), ord("u"), ord("y"))
        if is_vowel and (position > start or end - start < 4 or text.traits[start] & LOWER):
            return False
    return True


def signs_end(text: Text, start: int) -> int:
    """Return the end of the signs in a name such as C++ or F#, from just after its letters."""
    code = text.code_at(start)
    if code == ord("+") and text.code_at(start + 1) == code:
        return text.cluster_end(start + 1)
    if code == ord("#") and text.lowered[start - 1] in (ord("c"), ord("f")):
        is_one_letter = start == 1 or not text.traits[start - 2] & (SPACED | DIGIT)
        return text.cluster_end(start) if is_one_letter else start
    return start


def url_end(text: Text, start: int) -> int:
    """Return the end of a URL, without final punctuation or a bracket that it did not open."""
    barred = WIDE & ~text.traits[start]
    position = result = start
    depth = 0
    while position < text.length and not text.traits[position] & barred:
        code = text.lowered[position]
        if code in (ord("("), ord("[")):
            depth += 1
        elif code in (ord(")"), ord("]")) and depth:
            depth -= 1
        elif not _is_url_character(code, text.traits[position]):
            break
        position = text.cluster_end(position)
        if not _is_url_punctuation(code):
            result = position
    return result


def _is_url_character(code: int, traits: int) -> bool:
    if traits & (SPACED | DIGIT):
        return True
    is_delimiter = traits & (OPENING | CLOSING) != 0 or code in (ord('"'), ord("<"), ord(">"))
    return ord("!") <= code <= ord("~") and not is_delimiter


def _is_url_punctuation(code: int) -> bool:
    if code in (ord("."), ord(","), ord(";"), ord(":"), ord("!"), ord("?")):
        return True
    return code in (ord("'"), ord("*"), ord("`"), ord("("), ord("["))


def mailbox_end(text: Text, start: int) -> int:
    """Return the end of what may stand before the @ of an e-mail address."""
    position = text.run_end(start, SPACED | DIGIT)
    while text.code_at(position) in (ord("."), ord("_"), ord("-"), ord("+"), ord("'")):
        if text.code_at(position + 1) == text.lowered[position] != ord("_"):
            break  # an ellipsis or a dash
        position = text.run_end(position + 1, SPACED | DIGIT)
    return position


def domain_end(text: Text, start: int) -> int:
    """Return the end of labels with dots between them, if the last starts with a letter."""
    position = result = start
    dotted = False
    while text.has(position, SPACED | DIGIT):
        is_word = text.has(position, SPACED)
        position = text.run_end(position, SPACED | DIGIT)
        if dotted and is_word:
            result = position
        dotted = text.code_at(position) == ord(".")
        if not dotted and text.code_at(position) != ord("-"):
            break
        position += 1
    return result
