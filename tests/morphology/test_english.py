"""What the English models make of everyday words."""

import pickle

import pytest

import hmm_tagger


@pytest.mark.parametrize("name", ["en", "en-ptb"])
@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("He stared at the wall.", "stared", "stare"),
        ("They fought all night.", "fought", "fight"),
        ("The calves were asleep.", "calves", "calf"),
        ("It was the wettest June.", "wettest", "wet"),
        ("She teaches physics.", "physics", "physics"),
        ("She wore a T-shirt.", "T", "t"),
        ("She’s been there.", "’s", "have"),
        ("She's a nurse.", "'s", "be"),
        ("They'd already left.", "'d", "have"),
        ("They'd never agree.", "'d", "would"),
    ],
)
def test_lemmas(name, text, word, lemma):
    tokens = pickle.loads(pickle.dumps(hmm_tagger.load(name).analyze(text)))
    assert {token.text: token.lemma.lower() for token in tokens}[word] == lemma


@pytest.mark.parametrize("name", ["en", "en-ptb"])
def test_names_keep_their_form_and_lemmas_are_words_in_use(name):
    text = "Mr. Adams told @cats in Las Vegas that Canadians like veggies, hoodies and bok choy."
    text += " O’Brien agrees."
    changed = {x.text: x.lemma for x in hmm_tagger.load(name).analyze(text) if x.text != x.lemma}
    assert changed == {
        "agrees": "agree",
        "told": "tell",
        "Canadians": "Canadian",
        "veggies": "veggie",
        "hoodies": "hoodie",
    }


def test_a_lemma_does_not_depend_on_the_next_sentence(en):
    sentences = [["I", "know", "who", "he", "'s"], ["been", "there"]]
    joined = hmm_tagger.Passage(words=[*sentences[0], *sentences[1]], breaks=(5,))
    alone, together = en.annotate([hmm_tagger.Passage(words=sentences[0]), joined])
    assert [x.lemma for x in alone] == [x.lemma for x in together[:5]]


def test_only_conllu_joins_a_clitic(run):
    tag = ["tag", "-m", "en", "--text", "I don't know."]
    rows = [row.split("\t")[:2] for row in run(*tag, "-t", "conllu").splitlines()[2:7]]
    assert rows == [["1", "I"], ["2-3", "don't"], ["2", "do"], ["3", "n't"], ["4", "know"]]
    assert run(*tag).split()[1:3] == ["do/AUX", "n't/PART"]
