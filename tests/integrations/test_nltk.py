"""Penn spellings, and what else people bring from NLTK."""

from pathlib import Path

import nltk
import pytest
from textblob import Sentence, TextBlob

from hmm_tagger import load, train
from hmm_tagger.integrations.nltk import Tokenizer, wordnet_pos
from hmm_tagger.integrations.nltk_corpora import NltkCorpus
from hmm_tagger.integrations.nltk_textblob import BlobTagger

PENN = [
    [tuple(pair.split("/")) for pair in line.split()]
    for line in [
        "She/PRP said/VBD ``/`` go/VB ''/'' ./.",
        "``/`` Go/VB ''/'' ,/, she/PRP said/VBD ./.",
        "She/PRP -LRB-/-LRB- Ann/NNP -RRB-/-RRB- left/VBD ./.",
    ]
] * 6


@pytest.fixture(scope="module")
def ptb():
    return load("en-ptb")


def needs(resource):
    try:
        nltk.data.find(resource)
    except LookupError:
        pytest.skip(f"needs NLTK's {resource}")


def test_both_spellings_are_tagged_alike(ptb, en):
    penn = ["He", "said", "``", "wait", "''", "-LRB-", "-LSB-", "-LCB-", "1", "-RCB-", "-RSB-"]
    plain = ["He", "said", "“", "wait", "”", "(", "[", "{", "1", "}", "]"]
    for model in (ptb, en, train(PENN)):
        assert model.probabilities(penn[:6]) == model.probabilities(plain[:6])
    assert ptb.probabilities(penn) == ptb.probabilities(plain)
    assert [word for word, _ in ptb.tag(penn)] == penn


@pytest.mark.parametrize(("opening", "closing"), [("“", "”"), ("``", "''")])
def test_the_way_a_mark_faces_outweighs_its_context(ptb, opening, closing):
    words = [closing, "Rain", "fell", ".", opening]
    for decoding in ("viterbi", "posterior"):
        (tags,) = ptb.predict([words], decoding=decoding)
        assert (tags[0], tags[-1]) == ("''", "``")
    assert ptb.predict([[opening]], fixed=[["NN"]]) == [["NN"]]


def test_a_closing_mark_may_still_be_a_possessive(ptb):
    assert ("’", "POS") in ptb.tag(["The", "players", "’", "union", "agreed"])


@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_model_of_penn_spellings_tags_raw_text(is_format_1):
    """Release 0.1.0 made the file, from the same sentences."""
    model = (
        load(Path(__file__).parents[1] / "data" / "format-1" / "penn.hmm")
        if is_format_1
        else train(PENN)
    )
    assert model.predict([[word for word, _ in PENN[0]]]) == [[tag for _, tag in PENN[0]]]
    for text in ('She (Ann) said "go".', "She (Ann) said “go”."):
        tags = " ".join(token.tag for token in model.analyze(text))
        assert tags == "PRP -LRB- NNP -RRB- VBD `` VB '' ."


def test_a_model_of_nltks_treebank_tags_raw_text(corpora, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(corpora / "nltk_data")])
    tokens = train(NltkCorpus("treebank")).analyze('The firm (a bank) called it "a fair price".')
    assert [x.tag for x in tokens if x.text in '()"'] == ["-LRB-", "-RRB-", "``", "''"]


def test_hyphens_are_kept_only_inside_words(ptb):
    text = "A state-of-the-art, 3-way plan - or -5 so--they say-"
    kept, usual = Tokenizer(ptb, keep_hyphens=True), Tokenizer(ptb)
    assert kept.tokenize(text)[:4] == ["A", "state-of-the-art", ",", "3-way"]
    assert kept.tokenize(text[26:]) == usual.tokenize(text[26:])
    assert [text[start:end] for start, end in kept.span_tokenize(text)] == kept.tokenize(text)


def test_both_tagsets_give_the_same_wordnet_classes(ptb, en):
    words = ["The", "geese", "flew", "quickly", "over", "old", "roofs"]
    for model in (ptb, en):
        found = [wordnet_pos(tag) for _, tag in model.tag(words)]
        assert found == [None, "n", "v", "r", None, "a", "n"]


def test_wordnet_lemmatizes_by_our_tags(ptb):
    needs("corpora/wordnet.zip/wordnet/")
    lemmatize = nltk.WordNetLemmatizer().lemmatize
    tagged = ptb.tag(["geese", "were", "flying"])
    assert [lemmatize(word, wordnet_pos(tag)) for word, tag in tagged] == ["goose", "be", "fly"]


@pytest.mark.parametrize("kind", [Sentence, TextBlob])
def test_textblob_takes_our_tagger(kind, ptb):
    if kind is TextBlob:
        needs("tokenizers/punkt_tab")
    blob = kind("The dogs barked.", pos_tagger=BlobTagger(ptb))
    assert blob.tags == [("The", "DT"), ("dogs", "NNS"), ("barked", "VBD")]
