"""Which words of jieba's dictionary `zh` learns, and how many contexts each is worth."""

import math
from collections import Counter
from itertools import pairwise

# By a word's length, the least frequency that it must have in the dictionary.
MIN_FREQUENCY = {2: 5, 3: 15, 4: 15}
SKIPPED_TAGS = ("nr", "m")  # People's Daily cuts names and quantities apart
MAX_EXCESS_CUTS = 4


def modern_words(dictionary, sentences):
    """The dictionary's words that the corpus lacks and that its standard would keep whole."""
    known = Counter(word for words in sentences for word in words)
    excess_cuts = Counter(a[-1] + b[0] for words in sentences for a, b in pairwise(words))
    for word, count in known.items():
        for pair in pairwise(word):
            excess_cuts["".join(pair)] -= count
    return {
        word: 1 + math.log(frequency) / 2
        for word, frequency, tag in dictionary
        if word not in known
        and frequency >= MIN_FREQUENCY.get(len(word), math.inf)
        and not tag.startswith(SKIPPED_TAGS)
        and all(excess_cuts["".join(pair)] <= MAX_EXCESS_CUTS for pair in pairwise(word))
        and not is_phrase(word, known)
    }


def is_phrase(word, known):
    cuts = range(1, len(word)) if len(word) > 2 else ()
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)
