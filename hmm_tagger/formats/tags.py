"""Tags as people type them, and the tagsets that they are most likely to be from."""

from collections.abc import Collection, Iterable
from unicodedata import normalize

UNIVERSAL_TAGS = frozenset({
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
})  # fmt: skip
PEKING_TAGS = frozenset(
    """
    a ad an b c d e f h i j k l m n nr ns nt nx nz o p q r s t u v vd vn w y z
    Ag Bg Dg Mg Ng Rg Tg Vg Yg
    """.split()  # noqa: SIM905
)
USUAL_TAGS = UNIVERSAL_TAGS | PEKING_TAGS  # those of the two models that are chosen unasked


def usual_spellings(tags: Iterable[str], usual: Collection[str]) -> dict[str, str]:
    """Map each tag to itself, or to one of the `usual` that differs only in case or width."""
    by_upper = {tag.upper(): tag for tag in sorted(usual)}
    return {
        tag: tag if tag in usual else by_upper.get(normalize("NFKC", tag).upper(), tag)
        for tag in tags
    }
