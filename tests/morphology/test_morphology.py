"""Lemmas, features and multiword tokens."""

import json
import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hmm_tagger import Error, Model, Passage, read_corpus, train
from hmm_tagger.morphology.edits import Edit, difference
from hmm_tagger.training import counting

# A small made-up treebank. "des" is an article after a verb, and "de les" after a noun.
WORDS = {
    "il": "lui PRON _", "voit": "voir VERB Number=Sing", "de": "de ADP _", "à": "à ADP _",
    "le": "le DET Number=Sing", "les": "le DET Number=Plur", "des": "un DET Number=Plur",
    "chat": "chat NOUN Number=Sing", "chats": "chat NOUN Number=Plur", ".": ". PUNCT _",
    "rat": "rat NOUN Number=Sing", "rats": "rat NOUN Number=Plur",
    "pots": "pot NOUN Number=Plur", "prix": "prix NOUN Number=?",
}  # fmt: skip
SENTENCES = [
    "il voit des chats .", "il voit le chat des=de+les rats .", "il voit le rat au=à+le chat .",
    "il voit les prix .", "il voit le prix .", "au=à+le prix .", "il voit des pots .",
]  # fmt: skip


def conllu(sentence):
    tokens = [token.partition("=") for token in sentence.split()]
    lines, number, agreement = ["# text = " + " ".join(token for token, _, _ in tokens)], 0, ""
    for token, _, parts in tokens:
        if parts:
            lines.append(f"{number + 1}-{number + 2}\t{token}" + "\t_" * 8)
        for word in (parts or token).split("+"):
            lemma, tag, features = WORDS[word].replace("Number=?", agreement).split()
            number, agreement = number + 1, features
            lines.append(f"{number}\t{word}\t{lemma}\t{tag}\t_\t{features}" + "\t_" * 4)
    return "\n".join(lines) + "\n\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("treebank") / "a.conllu"
    path.write_text("".join(map(conllu, SENTENCES * 6)), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(path):
    return Model.from_bytes(train(read_corpus(path), features=True).to_bytes())


@given(st.text("abAB", min_size=1), st.text("abAB", min_size=1))
def test_an_edit_gives_back_its_lemma_or_does_not_fit(word, lemma):
    def edited(word, lemma):
        return Edit(*difference(word, word.lower(), lemma)).applied(word, word.lower())

    assert edited(word, lemma) in (lemma, "")
    assert edited("ne" + word + "xyz", word + "xyz")


def test_lemmas_of_known_and_unknown_words(model, zh):
    tokens = model.analyze("Il voit des plats .")
    assert [x.lemma for x in tokens] == ["lui", "voir", "un", "plat", "."]
    assert pickle.loads(pickle.dumps(tokens))[3].lemma == "plat"
    assert model.tokenize("chats")[0].lemma is zh.analyze("猫")[0].lemma is None


def test_features_follow_context_and_never_change_a_tag(model, path):
    plain = train(read_corpus(path))
    assert [model.analyze(f"il voit {x} prix .")[3].features for x in ("le", "les")] == [
        "Number=Sing",
        "Number=Plur",
    ]
    assert plain.analyze("chat")[0].features is None
    for words in product(["le", "voit", "zork", "prix"], repeat=3):
        (tokens,) = model.annotate([Passage(words=words)])
        assert [(x.text, x.tag) for x in tokens] == plain.tag(words)
        assert all(bool(x.features) == (x.tag in ("DET", "NOUN", "VERB")) for x in tokens)


def test_rare_sets_of_features_give_way(path, monkeypatch):
    monkeypatch.setattr(counting, "MAX_FEATURE_TAGS", 1)
    model = train(read_corpus(path), features=True)
    assert model.analyze("il voit le chat")[3].features == "Number=Plur"


def test_features_need_a_treebank(tagged):
    with pytest.raises(Error, match="no FEATS column"):
        train(tagged, features=True)


def test_context_decides_whether_a_token_is_two_words(model):
    text = "Au prix . il voit des rats des chats ."
    tokens = model.analyze(text, confidence=True)
    assert [text[x.start : x.end] for x in tokens] == [x.text for x in tokens] == text.split()
    assert [x.tag for x in tokens if x.text in ("Au", "des")] == ["ADP+DET", "DET", "ADP+DET"]
    assert [(x.text, x.lemma, x.start) for x in tokens[0].words] == [("À", "à", 0), ("le", "le", 0)]
    assert model.format_lines(text, tags=True).split() == [f"{x.text}/{x.tag}" for x in tokens]


@given(
    st.lists(st.sampled_from(["au", "des", "AU", "chat", " ", "\n", "."]), max_size=40).map("".join)
)
def test_any_text_keeps_its_tokens(model, text):
    assert [x.text for x in model.analyze(text)] == [x.text for x in model.tokenize(text)]
    assert model.analyze_batch([text, text * 9]) == [model.analyze(text), model.analyze(text * 9)]


def test_adapting_keeps_and_adds_to_what_was_learnt(model):
    new = Passage(None, ["il", "vit"], ["PRON", "VERB"], lemmas=["lui", "vivre"])
    tokens = train([new], base=model).analyze("il vit au chat")
    assert [x.lemma for x in tokens] == ["lui", "vivre", "à+le", "chat"]
    assert tokens[3].features == "Number=Sing"


def test_every_output_format_has_them(cli, run, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("train", path, "--features", "-o", "m.hmm")
    tag = ["tag", "-m", "m.hmm", "--text", "il voit le rat au chat ."]
    assert run(*tag, "-t", "conllu") == "# sent_id = 1\n" + conllu(SENTENCES[2])
    assert run(*tag, "--lemmas").startswith("lui/PRON voir/VERB")
    assert run(*tag, "-t", "tsv").split("\n")[2].endswith("\tvoir\tNumber=Sing")
    assert "lemma" not in run(*tag, "-t", "tsv", "--no-lemmas")
    token = json.loads(run(*tag, "-t", "jsonl"))["tokens"][4]
    assert [word["lemma"] for word in token["words"]] == ["à", "le"]
    (tmp_path / "b.conllu").write_text("1\tles\tmine" + "\t_" * 7 + "\n2\trats" + "\t_" * 8 + "\n")
    for options, first in (([], "mine"), (["--lemmas"], "le")):
        rows = run("tag", "-m", "m.hmm", "b.conllu", *options).splitlines()
        assert [row.split("\t")[2] for row in rows] == [first, "rat"]
    cli("tag", "-m", "zh", "--lemmas", "--text", "猫", fails="has no lemmas")


def test_spacy_gets_lemmas_and_features(model):
    pytest.importorskip("spacy")
    from hmm_tagger.integrations.spacy import pipeline

    token = pipeline(model, "xx")("il voit les chats")[3]
    assert (token.lemma_, str(token.morph)) == ("chat", "Number=Plur")


def test_a_sentence_without_a_text_gets_one_from_its_spaces(tmp_path):
    rows = conllu("au=à+le chat .").split("\n")[1:]
    rows[3] = rows[3][:-1] + "SpaceAfter=No"
    (tmp_path / "a").write_text("\n".join(rows), encoding="utf-8")
    (sentence,) = read_corpus(tmp_path / "a").passages()
    assert (sentence.text, sentence.written()[0]) == ("au chat.", ("au", ["à", "le"]))
    (tmp_path / "a").write_text("\n".join(rows).replace("1-2", "1-9"), encoding="utf-8")
    with pytest.raises(Error, match="range does not fit"):
        list(read_corpus(tmp_path / "a"))


def test_english_lemmas(treebank, en):
    gold = list(treebank("English-EWT", "test").passages())
    found = [token.lemma for tokens in en.annotate(gold) for token in tokens]
    wanted = [lemma for sentence in gold for lemma in sentence.lemmas]
    assert sum(a == b or not b for a, b in zip(found, wanted, strict=True)) / len(found) >= 0.971


def test_a_multiword_token_does_not_change_how_a_later_headline_is_read(path, tagged):
    model = train(read_corpus(path), base=train(tagged))
    headline = "THE ZORPS ARE IN THE GLARBING ROOM"
    _, after = model.analyze_batch(["au au au au au au prix", headline], confidence=True)
    assert after == model.analyze(headline, confidence=True)
