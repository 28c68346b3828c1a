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
LIST_TAGS = {"chengyu": "i", "lishimingren": "nr", "animal": "n", "food": "n", "medical": "n"}


def listed_terms(dictionary, thuocl, model):
    """Each term with its tag, or with None if context should choose that."""
    terms = {
        word: tag if tag in TRUSTED_TAGS else None
        for word, frequency, tag in dictionary
        if frequency >= MIN_TERM_FREQUENCY
    }
    for path in sorted(thuocl.glob("THUOCL_*.txt")):
        tag = LIST_TAGS.get(path.stem.removeprefix("THUOCL_"))
        for word in read_list(path):
            terms[word] = terms.get(word) or tag
    words = [word for word in terms if len(word) > 1]
    guesses = map(compound_tag, model.analyze_batch(words))
    return {word: terms[word] or guess for word, guess in zip(words, guesses, strict=True)}


def listed_names(dictionary, thuocl):
    names = {word for word, _, tag in dictionary if tag.startswith("nr")}
    return names.union(read_list(thuocl / "THUOCL_lishimingren.txt"))


def read_list(path):
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [line.partition("\t")[0].strip() for line in lines]


def compound_tag(tokens):
    """A phrase that starts with a noun is a noun, though the tagger would call it a set phrase."""
    first, last = tokens[0].tag, tokens[-1].tag
    return "n" if first in NOUN_TAGS and last in (*NOUN_TAGS, "v", "a") else None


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
