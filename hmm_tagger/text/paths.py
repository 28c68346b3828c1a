"""File paths and command-line flags. Each `*_end` is as in `patterns`.

A slash or a hyphen alone proves nothing, since prose has and/or, km/h and dashes.
"""

import cython

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import (
    ATTACHED,
    DIGIT,
    LETTER,
    LOWER,
    NEWLINE,
    OPENING,
    SPACE,
    SPACED,
    UPPER,
)

if not cython.compiled:
    from hmm_tagger.text.patterns import is_clipped, latin_end

LONGEST_SHORT_FLAG = 2  # letters; a longer one has a digit or no vowel, as in -xzf


def path_end(text: Text, start: int) -> int:
    """Return the end of a path such as src/io.py, $HOME/.ssh, docs/api/, C:\\Users or *.txt."""
    if _is_inside_path(text, start):
        return start  # it was tried from its start, and to try again would take quadratic time
    position = result = _drive_end(text, start)
    is_path = position > start or (stands_free(text, start) and _is_rooted(text, start))
    slashes, has_letter = 0, position > start
    while position < text.length:
        code, traits = text.lowered[position], text.traits[position]
        if traits & (SPACED | DIGIT):
            has_letter |= traits & SPACED != 0
            position = result = text.run_end(position, traits & (SPACED | DIGIT))
            continue
        if not _goes_on(text, position):
            break
        if _is_slash(code):
            slashes += not _is_between_digits(text, position)
            is_last = not text.has(position + 1, LETTER | DIGIT)
            is_path |= slashes > 1 and (is_last or code == ord("\\"))
        elif code == ord("."):
            is_path |= _is_extension(text, position, slashes > 0)
        elif code == ord("_") and position > start:
            is_path |= text.has(position + 1, SPACED | DIGIT)
        position = text.cluster_end(position)
        if code != ord(".") and code != ord("-"):
            result = position
    is_pattern = text.lowered[start] == ord("*") and text.code_at(start + 1) == ord(".")
    return result if is_path and has_letter and (slashes or is_pattern) else start


def _is_slash(code: int) -> bool:
    return code in (ord("/"), ord("\\"))


def _is_between_digits(text: Text, slash: int) -> bool:
    """Return whether a slash is in a number, such as a date or a fraction."""
    return slash > 0 and text.has(slash - 1, DIGIT) and text.has(slash + 1, DIGIT)


def _is_inside_path(text: Text, start: int) -> bool:
    """Return whether `_goes_on` led here from the character before."""
    if start == 0:
        return False
    if text.traits[start - 1] & (SPACED | DIGIT | ATTACHED):
        return True
    return _goes_on(text, start - 1)


def _drive_end(text: Text, start: int) -> int:
    is_drive = text.traits[start] & SPACED != 0 and text.code_at(start + 1) == ord(":")
    if not (is_drive and _is_slash(text.code_at(start + 2))):
        return start
    return start + 2 if text.has(start + 3, SPACED | DIGIT) else start


def _is_rooted(text: Text, start: int) -> bool:
    """Return whether it starts with /, ./, ../ or ~/."""
    position = start
    while position < start + 2 and text.code_at(position) in (ord("."), ord("~")):
        position += 1
    return text.code_at(position) == ord("/")


def _goes_on(text: Text, position: int) -> bool:
    """Return whether the sign at `position` may be in a path. Doubled, most are not."""
    code, following = text.lowered[position], text.code_at(position + 1)
    if code in (ord("_"), ord("\\")):
        return True
    if code == ord("/"):
        return following != code
    if code == ord("$"):
        return text.has(position + 1, UPPER)
    before = text.lowered[position - 1] if position else 0
    if code in (ord("*"), ord("~")):
        return before == ord("/") or following in (ord("/"), ord("."))
    if code == ord(".") and code in (before, following):
        return ord("/") in (following, text.code_at(position + 2))
    return code in (ord("."), ord("-")) and code not in (before, following)


def _is_extension(text: Text, dot: int, is_in_folder: bool) -> bool:
    """Return whether a dot starts .py or .com, unlike that of 2.5mg, p.m. or a sentence."""
    if not text.has(dot + 1, LOWER):
        return False
    if text.has(dot + 2, LOWER | DIGIT):
        return True
    return is_in_folder and dot > 1 and text.traits[dot - 1] & text.traits[dot - 2] & LOWER != 0


def flag_end(text: Text, start: int) -> int:
    """Return the end of a flag such as --dry-run or -rf, but not of --Ann or -milk."""
    is_long = text.code_at(start + 1) == ord("-")
    name = start + 1 + is_long
    if not text.has(name, LOWER if is_long else LOWER | UPPER):
        return start
    if not (stands_free(text, start) or (is_long and text.lowered[start - 1] == ord("/"))):
        return start
    if is_long:
        return latin_end(text, name)
    position = text.run_end(name, SPACED | DIGIT)
    following = text.code_at(position)
    if following in (ord("-"), ord("'")) and text.has(position + 1, LETTER):
        return start
    opens_line = start == 0 or text.traits[start - 1] & NEWLINE != 0
    is_before_word = text.blanks_end(position) > position and text.has(position + 1, LOWER)
    is_bullet = opens_line and is_before_word
    is_short = position - name <= LONGEST_SHORT_FLAG and not is_bullet
    has_digit = text.run_end(name, SPACED) < position
    return position if is_short or has_digit or is_clipped(text, name, position) else start


def stands_free(text: Text, start: int) -> bool:
    """Return whether a word may start with a sign here: after a space, a bracket or the like."""
    if start == 0 or text.traits[start - 1] & SPACE:
        return True
    code = text.lowered[start - 1]
    if code in (ord('"'), ord("'"), ord("`")):
        return start == 1 or text.traits[start - 2] & (SPACE | OPENING) != 0
    return text.traits[start - 1] & OPENING != 0 or code in (ord("="), ord("|"))
