"""Cuts the adverb 很快 ("soon") into 很 ("very") and 快 ("fast") in the text that `zh` learns from.

People's Daily writes 很 and an adjective as two words, except where the two modify a verb. News
mostly uses 很快 in that way, so a model would also take it for an adverb in 物流很快, where it is
what the sentence says.
"""

VERY = "很"
ADVERB, ADJECTIVE, ADVERBIAL_ADJECTIVE = "d", "a", "ad"
CLAUSE_ENDINGS = ("w", "y")  # the tags of punctuation and of final particles


def with_degrees_apart(sentences):
    """Yield each passage, with every adverb that is 很 and one more character as two words."""
    for sentence in sentences:
        if any(map(is_graded, sentence.words, sentence.tags)):
            words, tags = zip(*parted(sentence.words, sentence.tags), strict=True)
            sentence = sentence._replace(words=list(words), tags=list(tags), spans=None)
        yield sentence


def is_graded(word, tag):
    return tag == ADVERB and len(word) == 2 and word[0] == VERY


def parted(words, tags):
    for word, tag, next_tag in zip(words, tags, [*tags[1:], CLAUSE_ENDINGS[0]], strict=True):
        if is_graded(word, tag):
            yield VERY, ADVERB
            yield word[1], ADJECTIVE if next_tag in CLAUSE_ENDINGS else ADVERBIAL_ADJECTIVE
        else:
            yield word, tag
