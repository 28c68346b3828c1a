"""Where sentences start, among words that are already split."""

from hmm_tagger.text.text import Text
from hmm_tagger.text.tokenizer import rule_of
from hmm_tagger.text.traits import (
    ATTACHED,
    CLOSING,
    LETTER,
    LOWER,
    NEWLINE,
    OPENING,
    TERMINAL,
    UPPER,
    WIDE,
)
from hmm_tagger.text.word_rules import STARTER, TITLE
from hmm_tagger.text.words import Words

# What the words so far need of the next one, for it to start a sentence.
NOTHING_WILL_DO, A_STARTER, A_CAPITAL, NO_LOWER_CASE, A_SPACE, ANYTHING = range(6)
ASCII_END = 128


def mark_sentences(text: Text, words: Words, paragraphs: bool) -> None:
    """Fill `words.opens`. A line break ends a sentence; with `paragraphs`, only a blank line."""
    need = NOTHING_WILL_DO
    previous_end = 0
    for word in range(words.count):
        start, end = words.starts[word], words.ends[word]
        is_glued = start == previous_end
        opens = word == 0 or _line_breaks(text, previous_end, start) > paragraphs
        previous_end = end
        if need and not opens:
            if _closes(text, start, is_glued):
                need = NO_LOWER_CASE if need == A_SPACE else need  # "Why?" he asked
                continue
            opens = _meets(text, start, end, need, is_glued)
        words.opens[word] = opens
        need = _need_after(text, start, end) if text.traits[end - 1] & TERMINAL else NOTHING_WILL_DO


def _line_breaks(text: Text, start: int, end: int) -> int:
    count = 0
    for position in range(start, end):
        count += text.traits[position] & (NEWLINE | ATTACHED) == NEWLINE
    return count


def _closes(text: Text, start: int, is_glued: bool) -> bool:
    traits = text.traits[start]
    if traits & (CLOSING | OPENING):
        return traits & CLOSING != 0
    return is_glued and text.folded[start] in (ord('"'), ord("'"))


def _need_after(text: Text, start: int, end: int) -> int:
    """For a word that ends in a full stop or the like."""
    last = text.folded[end - 1]
    if last == ord("…") or (last == ord(".") and end - start > 1 and text.folded[end - 2] == last):
        return A_CAPITAL
    if last == ord(".") and text.traits[start] & LETTER:
        return NOTHING_WILL_DO if rule_of(text, start, end - 1) & TITLE else A_STARTER
    return ANYTHING if last >= ASCII_END or text.traits[end - 1] & WIDE else A_SPACE


def _meets(text: Text, start: int, end: int, need: int, is_glued: bool) -> bool:
    traits = text.traits[start]
    if traits & TERMINAL or text.folded[start] in (ord(","), ord(";"), ord(":"), ord("、")):
        return False
    if need == A_STARTER:
        return traits & UPPER != 0 and rule_of(text, start, end) & STARTER != 0
    if need == A_CAPITAL:
        return traits & UPPER != 0
    if need == ANYTHING or (need == A_SPACE and not is_glued):
        return True
    return traits & LOWER == 0 and (not is_glued or traits & LETTER != 0)
