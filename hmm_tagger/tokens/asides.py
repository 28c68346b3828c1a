"""What stands beside a full stop or the like, and moves or cancels the end of the sentence.

Words are given by their indexes. Each look ahead is short, which keeps the time linear.
It also stays within its line: ahead of the word at hand, only lines have been marked as sentences.
"""

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import CLOSING, DIGIT, HAN, LETTER, OPENING
from hmm_tagger.text.words import Words

LONGEST_FOOTNOTE = 9
LONGEST_ASIDE = 30
LONGEST_LIST_NUMBER = 12  # characters


def footnote_end(text: Text, words: Words, word: int, is_glued: bool) -> int:
    """Return the word after a mark such as [2], [a] or ² at `word`, or else `word`."""
    start = words.starts[word]
    if not is_glued and not (text.typed[start] == ord("[") and text.has(start + 1, DIGIT)):
        return word
    if text.typed[start] in (ord("¹"), ord("²"), ord("³"), ord("†"), ord("‡")):
        return word + 1
    if ord("⁰") <= text.typed[start] <= ord("⁹"):
        return word + 1
    if text.typed[start] == ord("["):
        for last in range(word + 1, words.sentence_end(word, LONGEST_FOOTNOTE - 1)):
            if text.folded[words.starts[last]] == ord("]"):
                is_link = text.code_at(words.ends[last]) == ord("(")
                return word if is_link else last + 1
    return word


def aside_end(text: Text, words: Words, word: int, opens: bool) -> int:
    """Return the word that closes a Chinese title, bracket or quoted phrase, or else `word`.

    With no lower case to show that the sentence goes on, it is the opening mark that tells.
    Reported speech is no aside: it `opens` its sentence, or follows punctuation.
    """
    start = words.starts[word]
    is_title = text.typed[start] in (ord("《"), ord("〈"))
    if not is_title and (opens or not text.traits[start - 1] & HAN):
        return word
    depth = 0
    for last in range(word, words.sentence_end(word, LONGEST_ASIDE - 1)):
        position = words.starts[last]
        depth += (text.traits[position] & OPENING != 0) - (text.traits[position] & CLOSING != 0)
        if depth == 0:
            return last
        if text.typed[position] == ord("。") and not is_title:
            break
    return word


def is_list_number(text: Text, words: Words, stop: int, first: int) -> bool:
    """Return whether the full stop that ends the word `stop` is that of 1., 2.1., b. or IV."""
    word = stop
    if text.folded[words.starts[stop]] == ord("."):
        if stop == first or words.ends[stop - 1] != words.starts[stop]:
            return False
        word -= 1
    start, end = words.starts[word], words.ends[stop] - 1
    if word > first:
        return False
    if end - start == 1 and text.traits[start] & LETTER:
        return not text.traits[start] & HAN
    if _is_roman(text, start, end):
        return True
    digits = 0
    for position in range(start, min(end, start + LONGEST_LIST_NUMBER)):
        digits = digits + 1 if text.traits[position] & DIGIT else 0
        if digits > 3 or not (digits or text.folded[position] == ord(".")):
            return False
    return digits > 0


def _is_roman(text: Text, start: int, end: int) -> bool:
    for position in range(start, end):
        if text.lowered[position] not in (ord("i"), ord("v"), ord("x")):
            return False
    return end > start
