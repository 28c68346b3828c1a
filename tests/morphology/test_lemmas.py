"""How lemmas are chosen: real words, slips, capitals, dictionaries and the words that follow."""

import pickle

import pytest

from hmm_tagger import Error, Model, Passage, baum_welch, train
from hmm_tagger.base.buffers import deflated_json, json_array
from hmm_tagger.engine import parts_of
from hmm_tagger.morphology import cues
from hmm_tagger.morphology.dictionary import WordClass, packed_dictionary
from hmm_tagger.morphology.lemmas import Lemmas
from hmm_tagger.morphology.lemmatizer import Lemmatizer
from hmm_tagger.training.supervised import MIN_TREEBANK


def sentence(text, **fields):
    """Of word/TAG/lemma, with /features if there are any."""
    cells = [[*word.split("/"), ""] for word in text.split()]
    words, tags, lemmas, features = ([row[n] for row in cells] for n in range(4))
    return Passage(None, words, tags, lemmas=lemmas, features=features, **fields)


def lemmatizer(model):
    parts = parts_of(model)
    return Lemmatizer(parts.lemmas, parts.tagger.words)


def lemmas(model, words, tag):
    return " ".join(lemmatizer(model).lemma_of(word, tag) for word in words.split())


def model_of(tag, pairs, *more):
    rows = (pair.split(":") for pair in pairs.split())
    return train([*(sentence(f"{word}/{tag}/{lemma}") for word, lemma in rows), *more])


PAST = "walked:walk jumped:jump helped:help hoped:hope baked:bake stopped:stop sought:seek"


def test_an_edit_that_gives_a_real_word_beats_a_commoner_one():
    assert lemmas(model_of("VBD", PAST), "gasped", "VBD") == "gasp"
    assert lemmas(model_of("VBD", PAST, sentence("gaspes/VBZ/gaspe")), "gasped", "VBD") == "gaspe"


def test_one_irregular_word_or_doubled_letter_makes_no_nonsense():
    model = model_of("VBD", PAST + " dropped:drop", sentence("tram/NN/tram"))
    assert lemmas(model, "fought flopped tramped", "VBD") == "fought flop tramp"


def test_many_words_with_one_ending_say_little_of_a_shorter_one():
    stems = [a + b + "k" for a in "bclmrtw" for b in "aio"]
    pairs = " ".join(f"{stem}ed:{stem}e" for stem in stems) + " hold:hold land:land guard:guard"
    assert lemmas(model_of("VERB", pairs), "crowd", "VERB") == "crowd"


@pytest.mark.parametrize("mark", ["Typo=Yes", "Abbr=Yes|Number=Sing"])
@pytest.mark.parametrize("features", [False, True])
def test_a_slip_gives_no_lemma(mark, features):
    corpus = [sentence(f"the/DET/the form/NOUN/farm/{mark} etc/NOUN/etc./{mark} cat/NOUN/cat")] * 3
    assert lemmas(train(corpus, features=features), "form etc", "NOUN") == "form etc."


def test_a_piece_of_a_token_keeps_its_lemma():
    corpus = [sentence("do/AUX/do nt/PART/not/Typo=Yes", multiwords=((0, 1, "dont"),))]
    assert lemmas(train(corpus), "nt", "PART") == "not"


def test_a_slip_is_learnt_as_a_correction_but_not_from_a_treebank():
    base, slip = model_of("NOUN", "form:form cats:cat"), sentence("form/NOUN/farm/Typo=Yes")
    assert lemmas(train([slip], base=base), "form", "NOUN") == "farm"
    assert lemmas(train([slip] * MIN_TREEBANK, base=base), "form", "NOUN") == "form"


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ("Işıklar:ışık İnekler:inek", "ırmak ilaç"),
        ("ışıklar:ışık inekler:inek", "ırmak ilaç"),
        ("Inekler:inek Ipler:ip ışıklar:ışık", "irmak ilaç"),
    ],
)
def test_capitals_are_lowered_as_the_treebank_shows(pairs, expected):
    model = model_of("NOUN", pairs + " Kitaplar:kitap Atlar:at Okullar:okul")
    assert lemmas(model, "Irmaklar İlaçlar", "NOUN") == expected


def test_a_known_word_is_found_under_its_own_capitals():
    model = model_of("NOUN", "Işıklar:ışık ırmağı:ırmak iliği:ilik")
    assert lemmas(model, "Irmağı IRMAĞI İliği İLİĞİ", "NOUN") == "ırmak ırmak ilik ilik"


def with_lemmas(model, **arrays):
    parts = parts_of(model)
    return Model(parts._replace(lemmas=Lemmas({**parts.lemmas.arrays, **arrays})))


@pytest.fixture(scope="module")
def listing():
    verbs = WordClass("sink wipe seek feek", {"VBD": {"sank": "sink", "sought": "seek"}})
    return with_lemmas(model_of("VBD", PAST), dictionary=packed_dictionary([verbs]))


@pytest.mark.parametrize(
    "step",
    [
        lambda model: model,
        lambda model: Model.from_bytes(model.to_bytes()),
        lambda model: pickle.loads(pickle.dumps(model.with_words(["zork"]))),
        lambda model: train([sentence("ran/VBD/run")], base=Model.from_bytes(model.to_bytes())),
        lambda model: baum_welch(["walked jumped"] * 3, base=model, iterations=1).model,
    ],
)
def test_a_dictionary_gives_irregular_forms_and_vouches_for_regular_ones(listing, step):
    assert lemmas(step(listing), "Sank wiped fought", "VBD") == "sink wipe fought"


def test_a_correction_overrules_the_dictionary(listing):
    assert lemmas(train([sentence("sank/VBD/sank")], base=listing), "sank", "VBD") == "sank"


@pytest.mark.parametrize(
    "arrays",
    [
        {"dictionary": deflated_json([[1, {}]])},
        {"dictionary": deflated_json([["a", {"VBD": {"b": 2}}]])},
        {"dictionary": deflated_json([["a", []]])},
        {"doubts": json_array([1])},
        {"tally": deflated_json([["VBD", "a", 1]])},
    ],
)
def test_a_damaged_part_is_refused(listing, arrays):
    parts = parts_of(listing)
    content = parts._replace(lemmas=Lemmas({**parts.lemmas.arrays, **arrays})).to_bytes()
    with pytest.raises(Error, match="damaged"):
        assert Model.from_bytes(content).analyze("b")[0].lemma


# `'d` is mostly `would`, and only other words show what follows `have`.
DOUBTFUL = [
    *[sentence("we/PRON/we 'd/AUX/would go/VERB/go")] * 12,
    *[sentence("we/PRON/we 'd/AUX/have it/PRON/it")] * 5,
    *[sentence("we/PRON/we had/AUX/have seen/VERB/see it/PRON/it")] * 9,
    *[sentence("we/PRON/we had/AUX/have never/ADV/never seen/VERB/see")] * 9,
    *[sentence("we/PRON/we would/AUX/would never/ADV/never go/VERB/go")] * 9,
    sentence("taken/VERB/take"),
]


def lemma_before(model, following):
    pairs = [tuple(word.split("/")) for word in following.split()]
    return lemmatizer(model).lemma_before(pairs, "’D", "AUX")


def test_the_next_words_choose_between_lemmas():
    model = Model.from_bytes(train(DOUBTFUL).to_bytes())
    for following in ("seen/VERB", "taken/VERB it/PRON", "never/ADV taken/VERB"):
        assert lemma_before(model, following) == "have"
    for following in ("", "go/VERB", "never/ADV go/VERB", "zork/X"):
        assert lemma_before(model, following) == "would"


def test_a_correction_among_usual_lemmas_holds_before_the_same_words():
    model = train(DOUBTFUL)
    for lemma in ("have", "would", "have"):
        model = train([sentence(f"we/PRON/we 'd/AUX/{lemma} go/VERB/go")], base=model)
        assert lemma_before(model, "go/VERB") == lemma
        assert lemma_before(model, "go/VERB it/PRON") == "would"
        assert lemma_before(model, "seen/VERB") == "have"


def test_a_new_lemma_ends_the_doubt():
    model = train([sentence("we/PRON/we ’D/AUX/will go/VERB/go")], base=train(DOUBTFUL))
    assert lemma_before(model, "seen/VERB") == "will"


def test_a_cue_counts_as_a_share_of_its_lemmas_uses():
    """`be` is far commoner, so it meets the cue more often, but in a smaller share."""
    following = [("been", "AUX", "be")]
    choices = {
        cues.ALONE: {"be": 60, "have": 40},
        cues.ANY: {"be": 10_000, "have": 100},
        cues.cues_of(following)[0]: {"be": 90, "have": 50},
    }
    assert cues.chosen(choices, following) == "have"
