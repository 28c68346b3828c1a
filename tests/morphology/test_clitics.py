"""Which words join the token before them in a range line."""

import pytest

from hmm_tagger import Passage, Token
from hmm_tagger.document import spans_in
from hmm_tagger.formats.conllu_ranges import with_clitics_joined
from hmm_tagger.morphology.clitics import Clitics


def sentence(text, tagged, *multiwords):
    words, tags = zip(*(pair.split("/") for pair in tagged.split()), strict=True)
    return Passage(text, words, list(tags), multiwords=multiwords)


TREEBANK = [
    sentence("Don't go.", "Do/AUX n't/PART go/VERB ./PUNCT", (0, 1, "Don't")),
    sentence("I’ve", "I/PRON ’ve/AUX", (0, 1, "I’ve")),
    sentence("cannot", "can/AUX not/PART", (0, 1, "cannot")),
    *[sentence("do not (not", "do/AUX not/PART (/PUNCT not/PART")] * 2,
    sentence("5m", "5/NUM m/NOUN", (0, 1, "5m")),
    *[sentence("6m", "6/NUM m/NOUN")] * 2,
    sentence("au", "à/ADP le/DET", (0, 1, "au")),
]
CLITICS = Clitics.estimate(Clitics.count(TREEBANK)).tagged_words


def test_a_clitic_is_spelled_and_mostly_joined_where_it_touches_a_word():
    assert {("PART", "n't"), ("AUX", "'ve"), ("PART", "not")} == CLITICS
    assert not Clitics.count(TREEBANK[-3:])


@pytest.mark.parametrize(
    ("text", "tagged", "expected"),
    [
        ("COULDN’T'VE.", "COULD/AUX N’T/PART 'VE/AUX ./PUNCT", {"COULDN’T'VE": 3, ".": 0}),
        ("n't do n't", "n't/PART do/AUX n't/PART", {"n't": 0, "do": 0}),
        ("(not", "(/PUNCT not/PART", {"(": 0, "not": 0}),
        ("I've", "I/PRON 've/X", {"I": 0, "'ve": 0}),
    ],
)
def test_a_clitic_joins_only_a_word_that_it_touches(text, tagged, expected):
    given = sentence(text, tagged)
    spans = spans_in(text, given.words)
    tokens = [Token(*pair, *span, 0) for pair, span in zip(given.items(), spans, strict=True)]
    joined = with_clitics_joined(tokens, CLITICS)
    assert {token.text: len(token.words) for token in joined} == expected
    assert [word for token in joined for word in token.words or [token]] == tokens
