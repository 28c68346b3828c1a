"""What each code point folds to, and its traits: a mapped table made by models/build_characters.py.

BLOCKS gives each block of code points a row of ROWS, which gives each code point a record: its
folded form, its lowered form and its traits. The two forms are stored XORed with the code point,
so that most characters of a script share one record and most blocks share one row.
"""

import os
from unicodedata import normalize

from hmm_tagger.base.tensors import mapped, tensors_in

with open(os.path.splitext(__file__)[0] + ".safetensors", "rb") as _file:
    _metadata, _arrays = tensors_in(mapped(_file))
BLOCKS = _arrays["blocks"]
ROWS = _arrays["entries"]
RECORDS = _arrays["records"]
EXCLUDED_COMPOSITIONS: dict[str, str] = _metadata["description"]["compositions"]


def compose(cluster: str) -> str:
    """`cluster` in its shortest spelling: NFC, and then the pairs that NFC leaves apart."""
    composed = last = ""
    for character in normalize("NFC", cluster):
        if last + character in EXCLUDED_COMPOSITIONS:
            last = EXCLUDED_COMPOSITIONS[last + character]
        else:
            composed, last = composed + last, character
    return composed + last
