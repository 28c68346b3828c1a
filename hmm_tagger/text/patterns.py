"""The shapes that the segmenter and the tokenizer share: numbers, Latin runs and addresses.

Each `*_end(text, start, end)` gives the end of the longest such shape at `start`, or `start` if
there is none. It reads nothing at or past `end`, and never ends inside a grapheme cluster.
"""

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    ATTACHED,
    CLOSING,
    DIGIT,
    LOWER,
    NEWLINE,
    OPENING,
    SPACE,
    SPACED,
    WIDE,
)


def code_at(text: Text, position: int, end: int) -> int:
    """Return the lowered character at `position`, or 0 past the end."""
    code: int = text.lowered[position] if position < end else 0
    return code


def has(text: Text, position: int, end: int, traits: int) -> bool:
    """Return whether there is a character at `position` with any of `traits`."""
    return position < end and text.traits[position] & traits != 0


def run_end(text: Text, start: int, end: int, traits: int) -> int:
    """Return the end of the clusters that have any of `traits`."""
    while start < end and text.traits[start] & (traits | ATTACHED):
        start += 1
    return start


def blanks_end(text: Text, start: int, end: int) -> int:
    """Return the end of the white space that stays within a line."""
    while start < end and text.traits[start] & (SPACE | NEWLINE) == SPACE:
        start += 1
    return start


def cluster_end(text: Text, start: int, end: int) -> int:
    """Return the end of one grapheme cluster."""
    return run_end(text, start + 1, end, 0)


def cluster_start(text: Text, end: int) -> int:
    """Return the start of the cluster that ends at `end`, which is above 0."""
    start = end - 1
    while start and text.traits[start] & ATTACHED:
        start -= 1
    return start


def repeat_end(text: Text, start: int, end: int) -> int:
    """Return the end of a run of one character."""
    position = cluster_end(text, start, end)
    while position < end and text.lowered[position] == text.lowered[start]:
        position = cluster_end(text, position, end)
    return position


def group_end(text: Text, start: int, end: int, separator: int) -> int:
    """Return the end of `separator` and the digits after it."""
    if code_at(text, start, end) == separator and has(text, start + 1, end, DIGIT):
        return run_end(text, start + 1, end, DIGIT)
    return start


def groups_end(text: Text, start: int, end: int, separator: int) -> int:
    """Return the end of any number of groups of digits, each after `separator`."""
    while (after := group_end(text, start, end, separator)) > start:
        start = after
    return start


def date_end(text: Text, start: int, end: int) -> int:
    """Return the end of 2024-03-09, 9/3/24 or 14:30. A range such as 3-5 is no date."""
    digits = run_end(text, start, end, DIGIT)
    separator = code_at(text, digits, end)
    if separator not in (ord("-"), ord("/"), ord(":")):
        return start
    second = group_end(text, digits, end, separator)
    if separator == ord(":"):
        is_date = digits - start <= 2 and second - digits == 3
    else:
        is_date = group_end(text, second, end, separator) > second
    return groups_end(text, second, end, separator) if is_date else start


def decimal_end(text: Text, start: int, end: int) -> int:
    """Return the end of a number such as 12, 1,250.75, 1.2.3 or 1/3."""
    position = run_end(text, start, end, DIGIT)
    if (fraction := group_end(text, position, end, ord("/"))) > position:
        return groups_end(text, fraction, end, ord("."))
    if position - start <= 3:
        while group_end(text, position, end, ord(",")) == position + 4:
            if text.traits[position] & ~text.traits[start] & WIDE:
                break  # a Chinese comma between numbers: 100，200
            position += 4
    return groups_end(text, position, end, ord("."))


def number_end(text: Text, start: int, end: int) -> int:
    """Return the end of a number, a date or a time, from its first digit."""
    date = date_end(text, start, end)
    return date if date > start else decimal_end(text, start, end)


def latin_end(text: Text, start: int, end: int) -> int:
    """Return the end of letters and digits with single joiners, as in Wi-Fi, AT&T and C++."""
    position = run_end(text, start, end, SPACED | DIGIT)
    while has(text, position + 1, end, SPACED | DIGIT) and _is_joiner(text, position):
        position = run_end(text, position + 1, end, SPACED | DIGIT)
    return signs_end(text, position, end)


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


def signs_end(text: Text, start: int, end: int) -> int:
    """Return the end of the signs in a name such as C++ or F#, from just after its letters."""
    code = code_at(text, start, end)
    if code == ord("+") and code_at(text, start + 1, end) == code:
        return cluster_end(text, start + 1, end)
    if code == ord("#") and text.lowered[start - 1] in (ord("c"), ord("f")):
        is_one_letter = start == 1 or not text.traits[start - 2] & (SPACED | DIGIT)
        return cluster_end(text, start, end) if is_one_letter else start
    return start


def url_end(text: Text, start: int, end: int) -> int:
    """Return the end of a URL, without final punctuation or a bracket that it did not open."""
    barred = WIDE & ~text.traits[start]
    position = result = start
    depth = 0
    while position < end and not text.traits[position] & barred:
        code = text.lowered[position]
        if code in (ord("("), ord("[")):
            depth += 1
        elif code in (ord(")"), ord("]")) and depth:
            depth -= 1
        elif not _is_url_character(code, text.traits[position]):
            break
        position = cluster_end(text, position, end)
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


def mailbox_end(text: Text, start: int, end: int) -> int:
    """Return the end of what may stand before the @ of an e-mail address."""
    position = run_end(text, start, end, SPACED | DIGIT)
    while code_at(text, position, end) in (ord("."), ord("_"), ord("-"), ord("+"), ord("'")):
        if code_at(text, position + 1, end) == text.lowered[position] != ord("_"):
            break  # an ellipsis or a dash
        position = run_end(text, position + 1, end, SPACED | DIGIT)
    return position


def domain_end(text: Text, start: int, end: int) -> int:
    """Return the end of labels with dots between them, if the last starts with a letter."""
    position = result = start
    dotted = False
    while has(text, position, end, SPACED | DIGIT):
        is_word = has(text, position, end, SPACED)
        position = run_end(text, position, end, SPACED | DIGIT)
        if dotted and is_word:
            result = position
        dotted = code_at(text, position, end) == ord(".")
        if not dotted and code_at(text, position, end) != ord("-"):
            break
        position += 1
    return result
