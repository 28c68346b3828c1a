"""What an explanation says of user words, multiword tokens, span labels and expectations."""

import pickle
import re
import subprocess
import sys
from ast import literal_eval
from itertools import product
from pathlib import Path

import pytest

import hmm_tagger
from hmm_tagger import Error

TREEBANK = Path(__file__).parents[1] / "data" / "treebank.conllu"
PLAIN = [[("we", "P"), ("fish", "V")]] * 3 + [[("the", "D"), ("fish", "N")]] * 3


def cuts_of(text):
    for cuts in product(["", " "], repeat=len(text) - 1):
        yield "".join(map("".join, zip(text, [*cuts, ""], strict=True))).split()


@pytest.mark.parametrize("text", ["研究生命起源", "他说的确实在理", "好"])
def test_a_cut_against_every_other(zh, text):
    (section, *_) = zh.explain(text).sections
    paths = [section.paths[0]] + [
        zh.explain(text, expected_words=words).sections[0].paths[1]
        for words in cuts_of(text)
        if words != zh.cut(text)
    ]
    assert sum(path.probability for path in paths) == pytest.approx(1)
    assert [path.cost for path in section.paths] == sorted(path.cost for path in paths)[:2]
    for at, step in enumerate(section.steps):
        for label, posterior, *_ in step.candidates:
            chances = (path.probability for path in paths if path.labels[at] == label)
            assert posterior == pytest.approx(sum(chances))


def test_the_verdict_on_a_cut(zh):
    def verdict(text, words, model=zh):
        return model.explain(text, expected_words=words and words.split()).sections[0].verdict

    assert verdict("研究生命", "研究生 命").startswith("“研究 / 生命”, not “研究生 / 命”: that is ")
    assert verdict("研究生命", "研究 生命").startswith("As expected. ")
    assert verdict("共2024人", "共 20 24 人").endswith("never cuts inside “2024”.")
    assert verdict("研究 \u200b生命", "研究 生命").startswith("As expected. ")
    assert "user words" not in verdict("研究 \u200b生命", None)
    assert "always cuts after “用”" in verdict("用Python", "用Python")
    forced = zh.with_words(["研究生", "用Python"], force=True)
    assert "because of user words, though the other is" in verdict("研究生命", None, forced)
    assert "because of user words: by itself" in verdict("用Python", None, forced)


def test_what_user_words_changed(zh, en):
    found = zh.with_words([("研究生", "nz")], force=True).explain("研究生命")
    words, tags = found.sections[:2]
    assert found.character_states == list("BMES")
    assert words.notes == ["User words changed “研究 / 生命” to “研究生 / 命”."]
    assert [step.source for step in tags.steps] == ["a user word", "counts"]
    words, tags = en.with_words([("New York", "CITY")]).explain("New York zorps").sections[:2]
    assert words.notes == ["User words changed “New / York” to “New York”."]
    assert tags.notes[0].endswith("own tag, CITY.")
    assert tags.steps[1].source == "spelling"
    assert tags.paths[0].labels[0] == tags.paths[1].labels[0]  # since any would show as CITY


def test_the_verdict_on_tags(en):
    model = hmm_tagger.train(PLAIN)

    def verdict(*tags):
        return model.explain(["we", "fish"], expected_tags=tags).sections[0].verdict

    assert verdict("P", "N").startswith("“fish” is V, not N: that is ")
    assert verdict("P", None).startswith("As expected. ")
    (section, *_) = en.explain("the cat", expected_tags=["VERB", None]).sections
    assert section.verdict.endswith("VERB is not among the candidates that “the” has from counts.")


def test_the_verdict_and_its_evidence_come_first(en):
    found = en.explain("We book flights", expected_tags=[None, "NOUN", None])
    section, counts = found.sections[0], en.inspect_word("book").counts
    best, rival = section.paths
    odds = float(re.search(r"([\d.,]+) times as likely", section.verdict)[1].replace(",", ""))
    assert odds == pytest.approx(best.probability / rival.probability, rel=0.06)
    assert f"was NOUN {counts['NOUN']:,.0f} times" in section.evidence[0]
    assert {x.label: x.seen for x in section.steps[1].candidates}.items() <= counts.items()
    assert section.evidence[1].startswith("The word itself fits NOUN")
    arrivals = [path.transition_costs[2] + path.emission_costs[2] for path in section.paths]
    assert arrivals[1] - arrivals[0] > rival.transition_costs[1] - best.transition_costs[1]
    assert section.evidence[2].endswith("above all the move from “book” to “flights”.")
    for form in (str(found), found.to_html().partition("<h1")[2]):
        parts = [section.verdict, "In training", "VERB = verb", "with_words", "osterior"]
        assert sorted(parts, key=form.index) == parts


def test_counts_are_those_of_the_casing_that_was_looked_up():
    corpus = [[("I", "P"), ("like", "V"), (word, tag)] for word, tag in ["aN", "aN", "AX"]]
    model = hmm_tagger.train(corpus)

    def seen(words):
        last = model.explain(words).sections[0].steps[-1]
        return {x.label: x.seen for x in last.candidates if x.seen}

    assert seen(["I", "like", "a"]) == {"N": 2}
    assert seen(["I", "like", "A"]) == {"X": 1}
    assert seen(["i", "like", "a"]) == {"N": 2, "X": 1}  # here, case says nothing


def test_a_guess_names_the_cue_that_decides_it():
    stems = ["".join(letters) for letters in product("bdfg", "aeiou", "lmn")]
    corpus = [
        [(stem + ending, tag)] for stem in stems for ending, tag in [("ly", "R"), ("er", "N")]
    ]
    (section,) = hmm_tagger.train(corpus).explain(["zorply"], expected_tags=["N"]).sections
    assert "Between R and N, the strongest cues are: its ending (R, " in section.evidence[0]


def test_every_tag_that_is_shown_has_a_gloss(en, zh):
    for model, text in [
        (en, "I saw it."),
        (hmm_tagger.load("en-ptb"), "I saw it."),
        (zh, "他在看书"),
    ]:
        section = next(x for x in model.explain(text).sections if x.name == "tags")
        glosses = dict(section.glossary)
        assert glosses.keys() == {x.label for step in section.steps for x in step.candidates}
        assert not any(gloss.startswith("as in") for gloss in glosses.values())
    (section,) = hmm_tagger.train(PLAIN).explain(["we", "fish"]).sections
    assert dict(section.glossary)["P"] == "as in “we”"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("en", "We book flights", {"expected_tags": [None, "NOUN", None]}),
        ("en", "the cat", {"expected_tags": ["VERB", None]}),
        ("zh", "研究生命", {"expected_words": ["研究生", "命"]}),
        ("zh", "今天很好", {"expected_words": ["今", "天", "很", "好"]}),
    ],
)
def test_following_the_advice_gives_what_was_expected(request, name, text, expected):
    model = request.getfixturevalue(name)
    advice = model.explain(text, **expected).sections[0].advice[0]
    words, force = re.search(r"with_words\((\[.*?\])(, force=True)?\)", advice).groups()
    changed = model.with_words(literal_eval(words), force=bool(force))
    assert changed.explain(text, **expected).sections[0].verdict.startswith("As expected.")


def test_rounded_costs_are_said_to_be(en):
    assert "rounded costs" in " ".join(str(en.explain(["it"])).split())


@pytest.mark.parametrize("before", [0, 12, 30])
def test_a_page_draws_the_disputed_word_in_view(en, before):
    words = ["very"] * before + ["we", "book", "flights"] + ["today"] * (30 - before)
    expected = [None] * (before + 1) + ["NOUN"] + [None] * (31 - before)
    view, whole, *_ = en.explain(words, expected_tags=expected).to_html().split("<svg")[1:]
    assert "<title>book</title>" in view
    assert int(re.search(r'width="(\d+)"', view)[1]) < 1100
    assert len(re.findall("<title>(very|today)</title>", whole)) == 30


def test_span_labels_that_cannot_follow():
    corpus = [[("new", "B-X"), ("york", "I-X")], [("new", "O"), ("york", "B-X")]] * 3
    model = hmm_tagger.train(corpus)
    found = model.explain(["new", "york"], expected_tags=["O", "I-X"])
    assert found.sections[0].verdict.endswith("I-X cannot follow O.")
    assert found.sections[0].paths[1].probability == 0


def test_a_known_word_is_guessed_where_its_own_labels_cannot_stand():
    model = hmm_tagger.train([[("new", "B-X"), ("york", "I-X")]] * 2000)
    sentences = ["new", "york"], ["york"]
    assert [model.explain(x).sections[0].steps[-1].source for x in sentences] == [
        "counts",
        "spelling",
    ]


def test_a_multiword_token_is_shown_as_its_words():
    model = hmm_tagger.train(hmm_tagger.read_corpus(TREEBANK))
    found = model.explain("il va au marché", expected_tags=[None, None, "ADP+DET", None])
    (section, *_) = found.sections
    assert (found.tags[2], [x.text for x in section.steps[2:4]]) == ("ADP+DET", ["à", "le"])
    assert section.notes == ["“au” stands for “à” + “le”."]
    assert section.verdict.startswith("As expected.")
    other = model.explain("il va au marché", expected_tags=["PRON", None, "DET", None])
    assert other.sections[0].notes[0].endswith("so it cannot be DET.")
    assert not other.sections[0].verdict.startswith("As expected.")


def test_each_sentence_has_its_section(en):
    found = en.explain(
        "We left. They stayed.", expected_words=["We", "left.", "They", "stayed", "."]
    )
    assert [section.name for section in found.sections][:3] == ["words", "tags", "tags"]
    assert found.sections[0].verdict.startswith("“left / .”, not “left.”")
    assert pickle.loads(pickle.dumps(found)) == found


def test_wide_characters_line_up(zh):
    lines = re.search("(?m)^character(.*\n){4}", str(zh.explain("用Python写")))[0].splitlines()
    assert len({len(line.encode("gbk")) for line in lines}) == 1


@pytest.mark.parametrize(
    ("sentence", "options", "message"),
    [
        ("a" * 1001, {}, "1,001 characters, and the limit"),
        (["a"] * 1001, {}, "1,001 words, and the limit"),
        (7, {}, "Give a list of words"),
        ("a b", {"expected_tags": ["NOUN"]}, "1 labels are expected, for the 2"),
        ("a", {"expected_tags": ["noun"]}, "'noun' is expected, but the model has only ADJ"),
        ("a", {"expected_tags": [["NOUN"]]}, "is expected"),
        ("a", {"expected_tags": "NOUN"}, "Give a list"),
        ("a b", {"expected_words": ["a"]}, "do not spell the text"),
        (" ", {"types": "PERSONS"}, "no type"),
        (["a"], {"expected_words": ["a"]}, "The words are given"),
    ],
)
def test_bad_input_is_refused(en, sentence, options, message):
    with pytest.raises(Error, match=message):
        en.explain(sentence, **options)


def test_a_segmenter_has_no_tags_to_explain():
    model = hmm_tagger.train([["研究", "生命"]], segment=True)
    assert model.explain("研究生命").tags == []
    with pytest.raises(Error, match="only segments"):
        model.explain(["研究"])


def test_explaining_with_a_shipped_model_does_not_import_numpy():
    script = (
        "import sys, hmm_tagger as h; h.load('en').explain('Ann flies like a zorp.');"
        "h.load('zh').explain('研究生命'); print(*sys.modules)"
    )
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()
