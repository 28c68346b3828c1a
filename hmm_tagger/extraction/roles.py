"""Which tags mark content words, and where in a keyword each may stand."""

import re
from collections.abc import Collection

from hmm_tagger.formats.tags import PEKING_TAGS
from hmm_tagger.text.text import fold

# How well a word suits a phrase's start, its inside and its end, and being a keyword by itself.
Role = tuple[float, float, float, float]

NOUN = (1.0, 1.0, 1.0, 1.0)
MODIFIER = (1.0, 1.0, 0.0, 0.0)
NUMBER = (0.0, 1.0, 1.0, 0.0)
NEGATED = (0.0, 0.0, 0.0, 0.12)
CHINESE_ADJECTIVE = (1.0, 1.0, 0.0, 0.33)
CHINESE_VERB = (0.42, 1.0, 0.9, 0.4)  # which serves as a noun without changing its form
IDIOM = (0.5, 1.0, 0.75, 0.37)
SUFFIX = (0.0, 1.0, 0.7, 0.0)

NOUNS = frozenset({"NOUN", "PROPN", "NN", "NNS", "NNP", "NNPS", "NP", "NPS", "NR"})
ADJECTIVES = frozenset({"ADJ", "JJ", "AFX"})
PEKING_ROLES = {
    **dict.fromkeys(["n", "nr", "ns", "nt", "nx", "nz", "Ng", "vn", "an", "j", "s"], NOUN),
    **dict.fromkeys(["b", "h", "Ag"], MODIFIER),
    **dict.fromkeys(["v", "Vg"], CHINESE_VERB),
    **dict.fromkeys(["i", "l"], IDIOM),
    "a": CHINESE_ADJECTIVE,
    "k": SUFFIX,
}
NAMES = frozenset({"PROPN", "NNP", "NNPS", "NP", "NPS", "NR", "nr", "ns", "nt", "nz"})
VERBS = frozenset({"VERB", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "VV", "v"})
NUMERALS = frozenset({"NUM", "CD", "m"})
ADVERBS = frozenset({"ADV", "AD", "d"})
OTHER_CONTENT = VERBS | {"JJR", "JJS", "VA", "ad", "t", "vd", "z"}  # counted, though with no role

# The closed classes that tags do not mark. The Penn and Peking tags call auxiliaries verbs.
AUXILIARIES = frozenset({
    "be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re", "ai",
    "have", "has", "had", "having", "'ve", "'d", "do", "does", "did", "doing", "done",
    "为", "可", "该", "应", "得", "没", "无",
    "可以", "可能", "能够", "应该", "应当", "是否", "无法",
    *(adverb + verb for adverb in ("", *"不没还就都也只才") for verb in "是有会能要"),
})  # fmt: skip
NEGATIONS = (
    "not",
    "n't",
    "no",
    "never",
    "不",
    "没",
    "未",
    "无",
    "别",
)
GENITIVES = ("of", "'s", "'")
ADDRESS = re.compile(r"://|^www\.|\w@[\w-]+\.\w", re.IGNORECASE)  # models tag these as names


def is_auxiliary(verb: str) -> bool:
    return fold(verb).lower() in AUXILIARIES


def is_content_term(
    roles: dict[str, Role], first_tag: str, last_tag: str, last_length: int
) -> bool:
    """Whether a listed term is more than a habit of grammar, as 一碗, 很大 and 坐在 are.

    The tags of its first and last words show that better than the tag that the list gives it.
    """
    closing = roles.get(last_tag)
    if closing is NOUN:
        return first_tag in roles or first_tag in NUMERALS
    return first_tag in roles and (
        closing is SUFFIX or (closing is CHINESE_VERB and last_length > 1)
    )


def roles_of(tags: Collection[str], labels: Collection[str], segments: bool) -> dict[str, Role]:
    """The role of each tag that has one. It is empty unless the tagset is a familiar one.

    `labels` adds the tags of user words, which mark names and terms.
    """
    if {"n", "v"} <= set(tags) and 2 * len(PEKING_TAGS.intersection(tags)) > len(tags):
        roles = dict(PEKING_ROLES)
    elif NOUNS.intersection(tags):
        adjective = CHINESE_ADJECTIVE if segments else MODIFIER
        roles = dict.fromkeys(NOUNS, NOUN) | dict.fromkeys(ADJECTIVES, adjective)
        if segments:
            roles |= {"VERB": CHINESE_VERB, "VV": CHINESE_VERB, "X": NOUN}
    else:
        return {}
    return roles | dict.fromkeys(set(labels).difference(tags), NOUN)
