"""Recognises the marks that start a line of markdown or of a plain list."""

import cython

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, NEWLINE, PUNCTUATION, SPACE, SYMBOL, TERMINAL

if not cython.compiled:
    from hmm_tagger.text.patterns import latin_end

SHORTEST_RULE = 3
LONGEST_NUMBER = 3  # digits; a year may end a sentence at the start of a wrapped line


def mark_end(text: Text, start: int) -> int:
    """Return the end of a mark such as >, ##, -, [x] or 2) at `start`, or else `start`."""
    code, end = text.folded[start], start + 1
    if code in (ord("#"), ord(">")):
        end = text.repeat_end(start)
    elif code == ord("[") and text.code_at(start + 2) == ord("]"):
        end += 2
    elif text.traits[start] & DIGIT:
        end = text.run_end(start, DIGIT) + 1
        if end > min(start + LONGEST_NUMBER + 1, text.length):
            return start
        if text.folded[end - 1] not in (ord("."), ord(")"), ord("、")):
            return start
    elif code not in (ord("-"), ord("*"), ord("+")) and text.typed[start] != ord("•"):
        return start
    is_apart = code == ord(">") or end == text.length or text.traits[end] & (SPACE | HAN) != 0
    return end if is_apart else start


def quotes_end(text: Text, start: int) -> int:
    """Return where a line's own text starts, after any > that quote it."""
    while text.code_at(start) == ord(">"):
        start = text.blanks_end(start + 1)
    return start


def stands_alone(text: Text, start: int) -> bool:
    """Return whether the line from `start` is empty, or a heading, table row, rule or fence."""
    if _ends_line(text, start):
        return True
    code, traits = text.folded[start], text.traits[start]
    if code == ord("|") or (code == ord("#") and mark_end(text, start) > start):
        return True
    if not traits & (PUNCTUATION | SYMBOL) or traits & TERMINAL:
        return False
    end = text.repeat_end(start)
    if end - start < SHORTEST_RULE:
        return False
    end = text.blanks_end(end)
    if code in (ord("`"), ord("~")) and text.has(end, LETTER):  # a fence's language
        end = text.blanks_end(latin_end(text, end))
    return _ends_line(text, end)


def _ends_line(text: Text, position: int) -> bool:
    return position >= text.length or text.traits[position] & NEWLINE != 0
