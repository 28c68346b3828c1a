"""Copies of the corpus's clauses with other people in them.

A month of news names the same few people again and again, and almost none has a surname of two
characters. The copies show each surname before many given names, and in many contexts.
"""

import math
import random
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from hmm_tagger.tagging.layout import NAME_TAG

SIGN_TAG = "w"
COPIES = 30_000
MIN_BEARERS = 2  # distinct people in the corpus, for a surname of one character
# For a surname of two that the corpus lacks, by the listed names that start with it:
MIN_LENGTHS_PRODUCT = 10  # those with a short given name, times those with a long one
MAX_OTHERS = 3  # for each of those, how many may go on in another way
UNSEEN_COUNT = 0.3  # of each character in given names


def renamed_clauses(sentences, listed_names):
    """Clauses of (word, tag) pairs, as `sentences` are. `listed_names` come from word lists."""
    slots = list(name_slots(sentences))
    people = sorted({name for _, name, _ in slots})
    given_names = [given for _, given in people]
    bearers = Counter(surname for surname, _ in people)
    surnames = [x for x, count in bearers.items() if len(x) == 1 and count >= MIN_BEARERS]
    texts = ("".join(word for word, _ in sentence) for sentence in sentences)
    # A pair that the corpus has, but never as a surname, is a common word or a foreign name.
    in_corpus = {a + b for text in texts for a, b in pairwise(text)}
    for pair, (short, long, other) in listed_bearers(listed_names, given_names).items():
        is_clear = short * long >= MIN_LENGTHS_PRODUCT and other <= MAX_OTHERS * (short + long)
        if (short + long and pair in bearers) or (is_clear and pair not in in_corpus):
            surnames.append(pair)
    generator = random.Random(0)
    for _ in range(COPIES):
        before, _, after = generator.choice(slots)
        name = generator.choice(surnames), generator.choice(given_names)
        yield [*before, *((word, NAME_TAG) for word in name), *after]


def name_slots(sentences):
    """Each surname with its given name, between the two parts of their clause."""
    for sentence in sentences:
        start = 0
        for tag, run in groupby(sentence, key=lambda item: item[1]):
            words = tuple(word for word, _ in run)
            if tag == NAME_TAG and len(words) == 2 and max(map(len, words)) <= 2:
                before = up_to_sign(sentence[:start][::-1])[::-1]
                yield before, words, up_to_sign(sentence[start + 2 :])
            start += len(words)


def up_to_sign(items):
    return items[: next((n for n, (_, tag) in enumerate(items, 1) if tag == SIGN_TAG), None)]


def listed_bearers(listed_names, given_names):
    """For each two characters, how often a short given name follows, a long one, or neither.

    王小 only starts names of three characters, and what follows 麦克 is not like a given name.
    """
    names = sorted(name for name in listed_names if len(name) in (3, 4))
    in_given_names = Counter("".join(given_names))
    in_any_name = Counter("".join(name[2:] for name in names))
    scale = in_any_name.total() / in_given_names.total()
    odds = {x: scale * (in_given_names[x] + UNSEEN_COUNT) / n for x, n in in_any_name.items()}
    counts = defaultdict(lambda: [0, 0, 0])
    for name in names:
        is_given_name = math.prod(map(odds.get, name[2:])) > 1
        counts[name[:2]][len(name) - 3 if is_given_name else 2] += 1
    return counts
