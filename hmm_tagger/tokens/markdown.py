"""The marks that start a line of markdown or of a plain list. Positions are numbers of words."""

import cython

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import DIGIT, HAN, LETTER, PUNCTUATION, SPACE, SYMBOL, TERMINAL
from hmm_tagger.text.words import Words

if not cython.compiled:
    from hmm_tagger.text.patterns import repeat_end, run_end

PROSE, NUMBERED_ITEM, ITEM, WHOLE_LINE = range(4)  # the kinds of line
SHORTEST_RULE = 3
LONGEST_NUMBER = 3  # digits; a year may end a sentence at the start of a wrapped line


def join_wrapped_lines(text: Text, words: Words) -> None:
    """Clear the mark in `words.opens` of each line that only goes on from the one before.

    It is 1 after a line break, and 2 at the start of a paragraph.
    """
    previous = PROSE
    in_list = in_quote = False
    for word in range(words.count):
        if not words.opens[word]:
            continue
        is_first = words.opens[word] > 1
        is_quoted = text.folded[words.starts[word]] == ord(">")
        kind = _kind_of_line(text, words, word)
        if kind == NUMBERED_ITEM and not (is_first or in_list or previous == WHOLE_LINE):
            kind = ITEM if _starts_list(text, words, word) else PROSE
        is_item = kind in (ITEM, NUMBERED_ITEM)
        is_new = is_first or previous == WHOLE_LINE or (is_quoted and not in_quote)
        words.opens[word] = is_new or kind != PROSE
        in_list = is_item or (in_list and not is_new)
        previous, in_quote = kind, is_quoted


def _kind_of_line(text: Text, words: Words, first: int) -> int:
    """A heading, a table's row, a rule, a fence and an empty line of a quote are whole lines."""
    word = first
    while text.folded[words.starts[word]] == ord(">"):
        word += 1
        if _ends_line(words, word):
            return WHOLE_LINE
    start = words.starts[word]
    if text.traits[start] & LETTER:
        return PROSE
    code = text.folded[start]
    if code == ord("|") or _is_rule(text, words, word):
        return WHOLE_LINE
    if _mark_end(text, words, word) == word:
        return PROSE
    return WHOLE_LINE if code == ord("#") else NUMBERED_ITEM if text.traits[start] & DIGIT else ITEM


def _is_rule(text: Text, words: Words, word: int) -> bool:
    """A line of one sign, or a fence, which may name a language."""
    start = words.starts[word]
    if not text.traits[start] & (PUNCTUATION | SYMBOL) or text.traits[start] & TERMINAL:
        return False
    end = repeat_end(text, start, text.length)
    if end - start < SHORTEST_RULE:
        return False
    is_fence = text.folded[start] in (ord("`"), ord("~"))
    after = _word_at(words, word, end)
    return _ends_line(words, after) or (is_fence and _ends_line(words, after + 1))


def _word_at(words: Words, word: int, position: int) -> int:
    """The first word after `word` that starts at `position` or later, or on another line."""
    word += 1
    while not _ends_line(words, word) and words.starts[word] < position:
        word += 1
    return word


def _ends_line(words: Words, word: int) -> bool:
    return word >= words.count or words.opens[word] != 0


def _starts_list(text: Text, words: Words, word: int) -> bool:
    """Only 1 may break into a paragraph, as in CommonMark, or any number after a colon."""
    start = words.starts[word]
    is_one = text.folded[start] == ord("1") and not text.traits[start + 1] & DIGIT
    return is_one or text.folded[words.ends[word - 1] - 1] == ord(":")


def marks_end(text: Text, words: Words, first: int) -> int:
    """The first word of a sentence's own, after marks such as >, ##, - [x] and 2)."""
    word = first
    while (after := _mark_end(text, words, word)) > word and not _ends_line(words, after):
        word = after
    return word


def _mark_end(text: Text, words: Words, word: int) -> int:
    """The word after a mark that starts at `word`, or `word`."""
    start = words.starts[word]
    code, end = text.folded[start], start + 1
    if code in (ord("#"), ord(">")):
        end = repeat_end(text, start, text.length)
    elif code == ord("[") and start + 2 < text.length and text.folded[start + 2] == ord("]"):
        end += 2
    elif text.traits[start] & DIGIT:
        end = run_end(text, start, text.length, DIGIT) + 1
        if end > min(start + LONGEST_NUMBER + 1, text.length):
            return word
        if text.folded[end - 1] not in (ord("."), ord(")"), ord("、")):
            return word
    elif code not in (ord("-"), ord("*"), ord("+")) and text.typed[start] != ord("•"):
        return word
    if code != ord(">") and end < text.length and not text.traits[end] & (SPACE | HAN):
        return word
    return _word_at(words, word, end)
