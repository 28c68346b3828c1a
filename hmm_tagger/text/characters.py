"""What each code point folds to, and its traits: a mapped table made by models/build_characters.py.

BLOCKS gives each block of code points a row of ROWS, which gives each code point a record: its
folded form, its lowered form and its traits. The two forms are stored XORed with the code point,
so that most characters of a script share one record and most blocks share one row.
"""

import json
import os
from functools import cache
from unicodedata import normalize

from hmm_tagger.base.tensors import mapped, tensors_in

with open(os.path.splitext(__file__)[0] + ".safetensors", "rb") as _file:
    _metadata, _arrays = tensors_in(mapped(_file))
BLOCKS = _arrays["blocks"]
ROWS = _arrays["entries"]
RECORDS = _arrays["records"]
EXCLUDED_COMPOSITIONS: dict[str, str] = _metadata["description"]["compositions"]


@cache
def plain_spellings() -> dict[str, str]:
    """Return the ordinary spelling of each ligature, radical or other variant of a character."""
    return dict(json.loads(bytes(_arrays["spellings"])))


def compose(cluster: str) -> str:
    """Return the shortest spelling of `cluster`: NFC, and then the pairs that NFC leaves apart."""
    composed = last = ""
    for character in normalize("NFC", cluster):
        if last + character in EXCLUDED_COMPOSITIONS:
            last = EXCLUDED_COMPOSITIONS[last + character]
        else:
            composed, last = composed + last, character
    return composed + last
