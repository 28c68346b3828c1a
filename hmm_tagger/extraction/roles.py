"""Says which tags mark content words, in the tagsets of UD, Penn and Peking University."""

from collections.abc import Collection

from hmm_tagger.formats.tags import PEKING_TAGS

# The roles of words, from the least like a noun to the most.
NONE = 0  # not a content word
OTHER = 1  # a word of time or manner, which is counted but is no part of a term
VERB = 2
IDIOM = 3
SUFFIX = 4
MODIFIER = 5  # it only stands before a noun
ADJECTIVE = 6
NOUN = 7
NAME = 8

WESTERN_TAGS = {
    NAME: "PROPN NNP NNPS NP NPS NR",
    NOUN: "NOUN NN NNS X FW",
    ADJECTIVE: "ADJ JJ JJR JJS VA",
    MODIFIER: "AFX",
    VERB: "VERB VB VBD VBG VBN VBP VBZ VV",
}
CHINESE_TAGS = {
    NAME: "nr ns nt nz",
    NOUN: "n nx Ng vn an j s",
    ADJECTIVE: "a",
    MODIFIER: "b h Ag",
    SUFFIX: "k",
    IDIOM: "i l",
    VERB: "v Vg",
    OTHER: "ad t vd z",
}
FOREIGN = frozenset({"X", "FW"})
NUMERALS = frozenset({"NUM", "CD", "m"})

# The Penn and Peking tagsets call these verbs, though they are function words.
AUXILIARIES = frozenset({
    "be", "am", "is", "are", "was", "were", "been", "being", "'m", "'s", "'re", "ai",
    "have", "has", "had", "having", "'ve", "'d", "do", "does", "did", "doing", "done",
    "为", "可", "该", "应", "得", "没", "无",
    "可以", "可能", "能够", "应该", "应当", "是否", "无法",
    *(adverb + verb for adverb in ("", *"不没还就都也只才") for verb in "是有会能要"),
})  # fmt: skip
NEGATIONS = frozenset({
    "not", "n't", "no", "never", "不", "不太", "不够", "未", "别",
    *(verb for verb in AUXILIARIES if verb[0] in "不没无"),
})  # fmt: skip


def roles_of(tags: Collection[str], labels: Collection[str]) -> dict[str, int]:
    """Return the role of each content tag, most typical tags first, or none for a strange tagset.

    `labels` are the `tags` together with those of user words, which are taken for names.
    """
    is_peking = {"n", "v"} <= set(tags) and 2 * len(PEKING_TAGS.intersection(tags)) > len(tags)
    table = CHINESE_TAGS if is_peking else WESTERN_TAGS
    roles = {tag: role for role, listed in table.items() for tag in listed.split() if tag in tags}
    if not any(role >= NOUN and tag not in FOREIGN for tag, role in roles.items()):
        return {}
    return roles | {label: NAME for label in labels if label not in tags}
