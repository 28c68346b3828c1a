"""Training a tagger, and what its probabilities give."""

import random
import unicodedata
from itertools import product

import numpy as np
import pytest

import hmm_tagger
from hmm_tagger import Error, train
from hmm_tagger.document import Passage
from hmm_tagger.engine import parts_of
from hmm_tagger.storage import container


def tags(model, sentence):
    return " ".join(tag for _, tag in model.tag(sentence.split()))


def test_context_and_spelling_decide(en):
    assert tags(en, "They book a book .") == "PRON VERB DET NOUN PUNCT"
    assert tags(en, "She glorbed the snarfs quixily .") == "PRON VERB DET NOUN ADV PUNCT"
    assert tags(hmm_tagger.load("en-ptb"), "She has taken the dogs") == "PRP VBZ VBN DT NNS"


def test_any_sentence_gets_tags(en):
    assert en.tag([]) == en.probabilities([]) == []
    assert en.n_best([], 2) == [([], pytest.approx(1))]
    assert en.predict([[], ["Hi"], []]) == [[], ["INTJ"], []]
    assert len(en.tag(["", " ", "\0", "\ud800", "x" * 100_000])) == 5
    assert en.predict([["the", "old", "man"] * 50_000])[0][-3:] == ["DET", "ADJ", "NOUN"]


def test_look_up_ignores_normal_form_and_quote_style():
    model = train([[("café", "A"), ("l'eau", "B")], [("cafe", "C"), ("leau", "C")]])
    assert model.knows(unicodedata.normalize("NFD", "café"))
    assert model.knows("l’eau")
    assert not model.knows("cafè")


def test_another_script_gets_the_foreign_tag(en, zh):
    assert [x.tag for x in en.analyze("Привет мир 你好")] == ["X"] * 3
    assert {x.tag for x in zh.analyze("this is plain English Привет")} == {"nx"}


def test_training_is_deterministic_and_counts_add(tagged):
    whole = train(tagged).to_bytes()
    assert train(random.Random(0).sample(tagged, len(tagged))).to_bytes() == whole
    assert train(tagged[15:], base=train(tagged[:15])).to_bytes() == whole


def test_passages_train_as_their_pairs_do(tagged):
    passages = [Passage(None, *map(list, zip(*sentence, strict=True))) for sentence in tagged]
    assert train(passages, segment=True).to_bytes() == train(tagged, segment=True).to_bytes()


def test_a_base_gains_a_segmenter_only_from_a_corpus_of_its_own_size(tagged):
    base = train(tagged[:15])
    assert train(tagged[15:], base=base, segment=True).segments
    with pytest.raises(Error, match="Leave out segment=True"):
        train(tagged[15:17], base=base, segment=True)


def test_a_tag_typed_in_another_case_is_the_same_tag(tagged):
    clean, typed = [[("cat", "NOUN")]], [[("cat", "Noun")]]
    assert train(tagged + typed).to_bytes() == train(tagged + clean).to_bytes()
    assert hmm_tagger.evaluate(train(clean), typed).accuracy == 1
    assert train(typed, base=train(tagged)).to_bytes() == train(tagged + clean).to_bytes()


def test_adapting_leaves_the_base_alone(tagged):
    sentence = [("the", "DET"), ("Zorp", "ADJ"), ("dog", "NOUN")]
    base = train(tagged * 20)  # large enough for the sentence to be kept as a correction
    before = base.to_bytes()
    adapted = train([sentence] * 3, base=base)
    assert "corrections" in parts_of(adapted).tagger.arrays
    assert adapted.tag(["the", "Zorp", "dog"]) == sentence
    assert not base.knows("Zorp") and base.to_bytes() == before


@pytest.mark.parametrize(
    "corpus", [[[("a", "X")]], [[("The", "D")]] * 9 + [[("a", "D"), ("the", "D")]] * 9]
)
def test_the_smallest_corpora_train(corpus):
    model = hmm_tagger.Model.from_bytes(train(corpus, segment=True).to_bytes())
    assert {tag for _, tag in model.tag(["The", "new", "a"])} == set(model.tags)


def test_probabilities_agree_with_each_other(en):
    words = ["Time", "flies", "like", "arrows"]
    taggings = en.n_best(words, 10_000)
    assert taggings[0].tags == en.predict([words])[0]
    assert sum(x.probability for x in taggings) == pytest.approx(1)
    for position, odds in enumerate(en.probabilities(words)):
        for tag, probability in odds.items():
            assert probability == pytest.approx(
                sum(x.probability for x in taggings if x.tags[position] == tag)
            )
    likeliest = [max(odds, key=odds.get) for odds in en.probabilities(words)]
    assert en.predict([words], decoding="posterior") == [likeliest]
    tokens = en.analyze(" ".join(words), confidence=True)
    assert [x.confidence for x in tokens] == pytest.approx(
        en.confidences([words], [taggings[0].tags])[0]
    )


def with_temperature(model, temperature):
    description, arrays = container.unpack(model.to_bytes(), "bytes")
    description["tagger"].pop("temperature", None)
    if temperature is not None:
        description["tagger"]["temperature"] = temperature
    return hmm_tagger.Model.from_bytes(container.pack(description, arrays))


def test_every_probability_is_flattened_by_the_models_own_temperature(tagged):
    model, words = train(tagged), ["Glorp"]
    (plain,) = with_temperature(model, 1).probabilities(words)
    assert len(plain) > 1
    for stored, temperature in ((2, 2), (None, 1.2)):
        flattened = with_temperature(model, stored)
        odds = {tag: probability ** (1 / temperature) for tag, probability in plain.items()}
        expected = {tag: weight / sum(odds.values()) for tag, weight in odds.items()}
        assert flattened.probabilities(words) == [pytest.approx(expected)]
        best = pytest.approx(max(expected.values()))
        assert flattened.analyze("Glorp", confidence=True)[0].confidence == best
        assert flattened.n_best(words, 1)[0].probability == best


@pytest.mark.parametrize("temperature", [0, -1, 1e9, "warm", [1]])
def test_a_file_with_an_impossible_temperature_is_refused(tagged, temperature):
    with pytest.raises(Error, match="damaged"):
        with_temperature(train(tagged), temperature)


def test_a_richer_tagset_gets_a_higher_temperature(tagged):
    def temperature(tag_of):
        corpus = [[(word, tag_of(word, tag)) for word, tag in sentence] for sentence in tagged]
        return parts_of(train(corpus * 2)).tagger.temperature

    assert temperature(lambda word, tag: tag + word[-1]) > temperature(lambda _, tag: tag) > 1.2


def test_a_fixed_tag_changes_its_neighbours(en):
    assert en.predict([["her", "work"]]) == [["PRON", "NOUN"]]
    assert en.predict([["that", "works"]], fixed=[["DET", None]])[0][0] == "DET"
    assert en.predict([["to", "work"]], fixed=[["ADP", None]]) == [["ADP", "NOUN"]]
    assert en.predict([["to", "work"]], fixed=[["PART", None]]) == [["PART", "VERB"]]


def test_real_text_scores_best(en, zh):
    lines = [
        "The dog ran into the house.",
        "house The the ran into dog.",
        "Xqz vbnm wrtp kjh gfd zxc.",
    ]
    real, shuffled, gibberish = (en.score(line).perplexity for line in lines)
    assert real < shuffled < gibberish
    assert zh.score("我们在北京工作").perplexity < zh.score("作京我北工在们").perplexity


def test_samples_are_seeded_and_look_like_the_corpus(tagged):
    model = train(tagged)
    assert model.sample(3, seed=1) == model.sample(3, seed=1) != model.sample(3, seed=2)
    lengths = np.mean(list(map(len, model.sample(300, seed=0)))), np.mean(list(map(len, tagged)))
    assert lengths[0] == pytest.approx(lengths[1], rel=0.3)


def test_inspection(en):
    overview = en.inspect()
    assert overview.words["DET"][0][0] == "the"
    after_determiner = overview.transitions[overview.tags.index("DET")]
    assert overview.tags[np.argmax(after_determiner)] == "NOUN"
    assert set(en.inspect_word("book").counts) >= {"NOUN", "VERB"}
    assert not en.inspect_word("glorbed").counts
    assert en.inspect_word("Привет").probabilities == {"X": 1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda en: en.tag("a string"), "analyze"),
        (lambda en: en.tag(None), "Give a list"),
        (lambda en: en.tag(["a", float("nan")]), "Word 2 .* missing values"),
        (lambda en: en.predict(["a", "b"]), "sentence 1"),
        (lambda en: en.analyze(b"bytes"), "Decode"),
        (lambda en: en.cut_batch(["a", None]), "Text 2"),
        (lambda en: en.cut_batch("text"), "Give a list"),
        (lambda en: en.predict([["a"]], fixed=[["NN"]]), "not one of the model's"),
        (lambda en: en.predict([["a"]], decoding="best"), "viterbi"),
        (lambda en: en.probabilities(["a"] * 200_000), "limit"),
        (lambda en: en.save(None), "path"),
        (lambda en: hmm_tagger.load("fr"), "no such model"),
        (lambda en: train([]), "empty"),
        (lambda en: train([["a", "b"]]), "no tags"),
        (lambda en: train([[("a", None)]]), "pairs of strings"),
        (lambda en: train([[("a", "X")], ["b"]]), "only some sentences have tags"),
        (lambda en: train([Passage(None, ["a", "b"], ["X", ""])]), "'b' with no tag"),
        (
            lambda en: train([[("Hi", "INTJ")]], base=en, segment=True),
            "base model does not segment",
        ),
        (lambda en: train([[("DET", "the"), ("NOUN", "dog"), ("NOUN", "cat")]]), "swapped"),
        (lambda en: train([[(str(n), f"T{n}")] for n in range(3000)]), "limit"),
        (lambda en: train([[("the", "DT"), ("dog", "NN")]], base=en), "tagset"),
        (lambda en: train([["中", "文"]], segment=True).analyze("中"), "only segments"),
    ],
)
def test_bad_input_is_explained(en, call, message):
    with pytest.raises(Error, match=message):
        call(en)


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_words_are_known_whatever_case_a_sentence_is_in(en, recase):
    sentence = "police in London arrest two drivers at the scene"
    assert (
        tags(en, recase(sentence))
        == tags(en, sentence)
        == "NOUN ADP PROPN VERB NUM NOUN ADP DET NOUN"
    )


def with_rare_words():
    """Names and nouns both follow `the`. A noun has a capital only where it opens a sentence."""
    words = ["".join(x) for x in product("bdfgk", "aeiou", "lmnp")]
    patterns = ["we/r saw/v the/d {0}a/n", "we/r saw/v the/d {1}o/name", "{1}u/n ran/v"]
    lines = [x.format(word, word.title()) for x in patterns for word in words]
    return train([[tuple(x.split("/")) for x in line.split()] for line in lines])


@pytest.mark.parametrize("recase", [str.upper, str.title])
def test_a_shouted_unknown_word_can_be_a_common_noun(recase):
    assert tags(with_rare_words(), recase("we saw the zeb")) == "r v d n"


def test_an_unknown_word_is_likelier_a_name_in_a_sentence_without_capitals():
    model = with_rare_words()
    cased, caseless = (
        {tags[-1]: share for tags, share in model.n_best([we, "saw", "the", "zeb"], 2)}
        for we in ("We", "we")
    )
    assert caseless["name"] > 2 * cased["name"]


def test_case_still_counts_in_ordinary_text(en):
    assert tags(en, "We told Bill about the bill .") == "PRON VERB PROPN ADP DET NOUN PUNCT"


def test_signs_that_training_never_saw_get_a_tag_for_signs():
    corpus = [[("we", "r"), ("go", "v"), (".", "w")], [("Li", "nr"), ("!", "w")]]
    assert train(corpus).predict([["【", "🦩", "§"]]) == [["w"] * 3]
    assert train([*corpus, [("$", "SYM")]]).predict([["🦩", "go"]]) == [["SYM", "v"]]


def with_lone_marks(*more):
    """A corpus in which a sentence of one word is always a mark, as after a quotation."""
    nouns = ["cat", "dog", "hen", "owl", "elk"]
    prose = [[(a, "n"), ("saw", "v"), (b, "n"), (".", "w")] for a in nouns for b in nouns]
    return train([*prose * 40, *([(mark, "w")] for mark in "”’)]»" * 40), *more])


@pytest.mark.parametrize("word", ["yak", "Q", "7", "emu", "cat"])
def test_no_context_makes_a_word_a_mark(word):
    """Whether it is unknown, was seen once, or was once tagged as a mark by a slip."""
    model = with_lone_marks([("emu", "n"), ("saw", "v"), (".", "w")], *[[("cat", "w")]] * 5)
    assert {tags[0] for tags, _ in model.n_best([word], 3)} <= {"n", "v"}


def test_no_context_makes_a_rare_sign_a_word():
    assert with_lone_marks([("§", "w")]).predict([["cat", "§", "dog", "."]]) == [list("nwnw")]


def test_words_keep_a_tag_of_signs_that_the_corpus_gives_them():
    assert with_lone_marks([("x", "w")]).predict([["x"]]) == [["w"]]
    units = [[("cat", "n"), (unit, "SYM")] for unit in ("km", "cm", "mm", "%")]
    assert with_lone_marks(*units).predict([["cat", "nm"]]) == [["n", "SYM"]]
    assert train([[("!", "w"), ("?", "w")]]).predict([["cat"]]) == [["w"]]


def test_an_acute_accent_serves_as_an_apostrophe(en):
    text = "I don't think it's Ann's, and we'll see"
    typed, plain = en.analyze(text.replace("'", "´")), en.analyze(text)
    assert [token.tag for token in typed] == [token.tag for token in plain]


@pytest.mark.parametrize("seed", range(4))
def test_a_batch_is_tagged_as_its_sentences_are(en, tagged, seed):
    """Short sentences share a lattice, and unknown words a queue."""
    generator = random.Random(seed)
    words = [word for sentence in tagged for word, _ in sentence]
    words += [word + "ork" for word in words] + ["", "👍", "Привет", "“", "§§"] * 9
    lengths = generator.choices([0, 1, 1, 2, 5, 40, 150], k=150)
    sentences = [generator.choices(words, k=length) for length in lengths]
    for model in (en, train(tagged), hmm_tagger.baum_welch(sentences[:20], states=4).model):
        alone = [model.n_best(sentence, 2) for sentence in sentences]
        for tags, (best, *others) in zip(model.predict(sentences), alone, strict=True):
            assert tags == best.tags or others[0].probability == best.probability


def test_a_generator_may_reuse_its_list(en):
    def sentences():
        words = []
        for line in ("They book", "a book .", "Hi"):
            words[:] = line.split()
            yield words

    assert en.predict(sentences()) == [["PRON", "VERB"], ["DET", "NOUN", "PUNCT"], ["INTJ"]]


def test_words_of_a_subclass_of_str_are_plain_in_the_result(en):
    words = ["They", np.str_("book")]
    assert [(type(word), tag) for word, tag in en.tag(words)] == [(str, "PRON"), (str, "VERB")]
    assert en.predict([words, words[:1]]) == [["PRON", "VERB"], ["PRON"]]
