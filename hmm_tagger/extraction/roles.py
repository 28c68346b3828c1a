"""Which tags mark content words, and where in a keyword each may stand."""

from collections.abc import Collection

from hmm_tagger.formats.tags import PEKING_TAGS
from hmm_tagger.text.text import fold

Role = tuple[float, float, float]  # how well a word suits a term's start, its end and its inside

NOUN = (1.0, 1.0, 1.0)
MODIFIER = (0.9, 0.0, 0.7)
CHINESE_VERB = (0.5, 0.65, 0.5)  # which serves as a noun without changing its form
SUFFIX = (0.0, 1.0, 1.0)

NOUNS = frozenset({"NOUN", "PROPN", "NN", "NNS", "NNP", "NNPS", "NP", "NPS", "NR"})
ADJECTIVES = frozenset({"ADJ", "JJ", "AFX"})
PEKING_ROLES = {
    **dict.fromkeys(["n", "nr", "ns", "nt", "nx", "nz", "Ng", "vn", "an", "j", "l", "s"], NOUN),
    **dict.fromkeys(["a", "b", "h", "Ag"], MODIFIER),
    **dict.fromkeys(["v", "Vg", "i"], CHINESE_VERB),
    "k": SUFFIX,
}
NAMES = frozenset({"PROPN", "NNP", "NNPS", "NP", "NPS", "NR", "nr", "ns", "nt", "nz"})
VERBS = frozenset({"VERB", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "VV", "v"})
OTHER_CONTENT = VERBS | {"JJR", "JJS", "VA", "ad", "t", "vd", "z"}  # counted, but in no keyword

# The one closed class that the Penn and Peking tags do not mark: they call these words verbs.
AUXILIARIES = frozenset({
    "be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re", "ai",
    "have", "has", "had", "having", "'ve", "'d", "do", "does", "did", "doing", "done",
    "为", "可", "该", "应", "得", "没", "无", "可以", "可能", "能够", "应该", "应当", "是否",
    *(adverb + verb for adverb in ("", *"不没还就都也只才") for verb in "是有会能要"),
})  # fmt: skip


def is_auxiliary(verb: str) -> bool:
    return fold(verb).lower() in AUXILIARIES


def roles_of(tags: Collection[str], labels: Collection[str], segments: bool) -> dict[str, Role]:
    """The role of each tag that has one. It is empty unless the tagset is a familiar one.

    `labels` adds the tags of user words, which mark names and terms.
    """
    if {"n", "v"} <= set(tags) and 2 * len(PEKING_TAGS.intersection(tags)) > len(tags):
        roles = dict(PEKING_ROLES)
    elif NOUNS.intersection(tags):
        roles = dict.fromkeys(NOUNS, NOUN) | dict.fromkeys(ADJECTIVES, MODIFIER)
        if segments:
            roles |= {"VERB": CHINESE_VERB, "VV": CHINESE_VERB, "X": NOUN}
    else:
        return {}
    return roles | dict.fromkeys(set(labels).difference(tags), NOUN)
