"""Which shipped model reads a text when the user names none, and whether either suits it."""

import re
from functools import cache
from itertools import accumulate

import hmm_tagger
from hmm_tagger import Model

HAN = "\u2e80-\u2fdf\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LATIN = "a-zA-Z\u00aa-\u02ff\u1e00-\u1eff\ufb00-\ufb06\uff21-\uff3a\uff41-\uff5a"
HAN_RUN = f"[{HAN}]+"
HAN_OR_MARK = f"[{HAN}\u3001-\u303f\uff01-\uff65]"
LETTER = r"[^\W\d_]"
OTHER_LETTER = rf"[^\W\d_{HAN}{LATIN}]"
PLAIN_WORD = rf"(?<!\S)[{LATIN}]{{2,}}(?=[.,!?;:]?(?!\S))"
FUNCTION_TAGS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
SAMPLE_LENGTH = 1000  # characters
MIN_SPACE_SHARE = 0.1
MAX_FOREIGN_SHARE = 0.25  # In ten sentences, English stays far below it and French well above.

_compiled = cache(re.compile)  # These patterns take milliseconds, so they wait until they are used.


def has_chinese(text: str) -> bool:
    """Return whether the text has a Chinese character or punctuation mark."""
    return not text.isascii() and bool(_compiled(HAN_OR_MARK).search(text))


def is_spaced(text: str) -> bool:
    """Return whether the start of a text has no Chinese, and as many spaces as English would."""
    sample = text[:SAMPLE_LENGTH]
    return sample.count(" ") > MIN_SPACE_SHARE * len(sample) and not has_chinese(sample)


def model_name_for(text: str) -> str:
    """Return "zh" if the text has Chinese characters, "" if it is blank, and otherwise "en".

    English prose that quotes some Chinese stays with "en". It is told from a Chinese text full of
    Latin names by having at least one English function word for each Chinese character.
    """
    if not has_chinese(text):
        return "en" if text and not text.isspace() else ""
    if not _compiled(HAN_RUN).search(text):
        return "en" if _compiled(LETTER).search(text) else "zh"
    spaces = text.count(" ")
    if not spaces or (characters := sum(map(len, _compiled(HAN_RUN).findall(text)))) > spaces:
        return "zh"
    parts = (text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), SAMPLE_LENGTH))
    found = (sum(x.tag in FUNCTION_TAGS for x in _english().analyze(part)) for part in parts)
    return "en" if any(total >= characters for total in accumulate(found)) else "zh"


def is_foreign(text: str) -> bool:
    """Return whether the start of a text is in another script, or in words that "en" lacks."""
    sample = text[:SAMPLE_LENGTH]
    if not sample.isascii():
        others, letters = (len(_compiled(x).findall(sample)) for x in (OTHER_LETTER, LETTER))
        if _are_many(others, letters):
            return True
        if _compiled(HAN_RUN).search(sample):
            return False
    words = list(filter(str.islower, _compiled(PLAIN_WORD).findall(sample)))
    return _are_many(sum(not _english().knows(word) for word in words), len(words))


def _are_many(foreign: int, total: int) -> bool:
    return foreign > max(1, MAX_FOREIGN_SHARE * total)


@cache
def _english() -> Model:
    return hmm_tagger.load("en", Model)
