"""What `zh` takes from jieba's dictionary and from THUOCL: words, terms and people's names."""

import math
from collections import Counter
from itertools import pairwise

# By a word's length, the least frequency that it must have in the dictionary.
MIN_FREQUENCY = {2: 5, 3: 5, 4: 15}
SKIPPED_TAGS = ("nr", "m")  # People's Daily cuts names and quantities apart
MAX_EXCESS_CUTS = 4
MEDICAL_FREQUENCY = 15  # what a word of that list counts as; the other lists gained nothing

MIN_TERM_FREQUENCY = 3
TRUSTED_TAGS = ("ns", "nt")  # the dictionary's other tags are often wrong
NOUN_TAGS = ("n", "vn", "nz", "b")
ADVERB_TAGS = ("d", "ad")
PREDICATE_TAGS = ("a", "v", "z")
COMPLEMENT_TAGS = ("a", "f", "p", "u", "y")
LIST_TAGS = {"chengyu": "i", "lishimingren": "nr", "animal": "n", "food": "n", "medical": "n"}


def listed_terms(dictionary, thuocl, model):
    """Return each term with its tag, or with None if context should choose that."""
    claimed = {word: tag for word, count, tag in dictionary if count >= MIN_TERM_FREQUENCY}
    by_list = {}
    for path in sorted(thuocl.glob("THUOCL_*.txt")):
        tag = LIST_TAGS.get(path.stem.removeprefix("THUOCL_"))
        for word in read_list(path):
            by_list[word] = by_list.get(word) or tag
    words = [word for word in claimed | by_list if len(word) > 1]
    return {
        word: term_tag([token.tag for token in tokens], claimed.get(word), by_list.get(word))
        for word, tokens in zip(words, model.analyze_batch(words), strict=True)
    }


def term_tag(tags, claimed, by_list):
    """Return the tag that fits a term whose words have `tags`, or None if they do not show one.

    `claimed` is its tag in the dictionary, which calls 太大 ("too big") a place. `by_list` is
    that of the words of its list in THUOCL.
    """
    first, last = tags[0], tags[-1]
    is_predicate = len(tags) > 1 and last in PREDICATE_TAGS
    if claimed in TRUSTED_TAGS and not is_predicate and tags != ["v", "n"]:  # 上楼 is no place
        return claimed
    if by_list:
        return by_list
    if first in ADVERB_TAGS and is_predicate:  # 很棒, 不想
        return last
    if first == "m" and last in ("m", "q"):  # 两个
        return "m"
    if first == "v" and last in COMPLEMENT_TAGS:  # 看着, 洗净
        return "v"
    # A phrase that starts with a noun is a noun, though the tagger would call it a set phrase.
    return "n" if first in NOUN_TAGS and last in (*NOUN_TAGS, "v", "a") else None


def listed_names(dictionary, thuocl):
    names = {word for word, _, tag in dictionary if tag.startswith("nr")}
    return names.union(read_list(thuocl / "THUOCL_lishimingren.txt"))


def read_list(path):
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line.partition("\t")[0].strip() for line in lines]


def modern_words(dictionary, thuocl, sentences):
    """The listed words that the corpus lacks and that its standard would keep whole."""
    medical = [(x, MEDICAL_FREQUENCY, "n") for x in read_list(thuocl / "THUOCL_medical.txt")]
    known = Counter(word for words in sentences for word in words)
    excess_cuts = Counter(a[-1] + b[0] for words in sentences for a, b in pairwise(words))
    for word, count in known.items():
        for pair in pairwise(word):
            excess_cuts["".join(pair)] -= count
    return {
        word: 1 + math.log(frequency) / 2
        for word, frequency, tag in (*medical, *dictionary)
        if word not in known
        and frequency >= MIN_FREQUENCY.get(len(word), math.inf)
        and not tag.startswith(SKIPPED_TAGS)
        and all(excess_cuts["".join(pair)] <= MAX_EXCESS_CUTS for pair in pairwise(word))
        and not is_phrase(word, known)
    }


def is_phrase(word, known):
    cuts = range(1, len(word)) if len(word) > 2 else ()
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)
