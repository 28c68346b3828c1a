"""Tells whether a text is in a script that puts no spaces between words."""

import cython

from hmm_tagger.text.text import Text
from hmm_tagger.text.traits import SCRIPTS

if not cython.compiled:
    from hmm_tagger.text.traits import HAN, LETTER, SCRIPT_MASK, SCRIPT_SHIFT, SPACE, SPACED

UNSPACED_SCRIPTS = {"Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"}
LETTERS_PER_WORD = 3  # roughly, in kana, Thai and the like


def in_unspaced_script(string: str) -> bool:
    """Return whether most words of `string` are in a script that is written without spaces."""
    return _dominant_script(string) in UNSPACED_SCRIPTS


def _dominant_script(string: str) -> str:
    """Return the script that most words of `string` are in, or "common" if it has no letters.

    A Han character counts as a word. Paths, URLs and e-mail addresses do not count.
    """
    text = Text(string)
    weights = [0] * len(SCRIPTS)
    script = 0  # that of the current word of a spaced script
    is_address = False
    for position in range(text.length + 1):
        traits = text.traits[position] if position < text.length else SPACE
        own_script = traits >> SCRIPT_SHIFT & SCRIPT_MASK
        if traits & SPACED:
            script = own_script or script
        elif traits & (SPACE | LETTER):
            weights[0 if is_address else script] += LETTERS_PER_WORD
            weights[own_script] += LETTERS_PER_WORD if traits & HAN else 1
            script, is_address = 0, False
        elif text.folded[position] in (ord("/"), ord("@")):
            is_address = True
    weights[0] = 0
    return SCRIPTS[weights.index(max(weights))]
