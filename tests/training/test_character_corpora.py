"""Corpora with a character in each row, and others whose raw text has no spaces."""

import pytest

from hmm_tagger import Error, Passage, baum_welch, evaluate, read_corpus, spans_of_tokens, train
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation import evaluate_output

SCHEMES = {"BMES": "BMES", "BI": "BIIB", "bmes": "bmes", "BIES": "BIES"}


def by_character(sentence, scheme, with_tags=False):
    begin, middle, end, single = SCHEMES[scheme]
    return [
        (character, f"{place}-{tag}" if with_tags else place)
        for word, tag in sentence
        for character, place in zip(
            word, begin + middle * (len(word) - 2) + end if word[1:] else single, strict=True
        )
    ]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("with_tags", [False, True])
def test_labels_spell_words(tagged_chinese, scheme, with_tags):
    characters = [by_character(x, scheme, with_tags) for x in tagged_chinese]
    words = tagged_chinese if with_tags else [[word for word, _ in x] for x in tagged_chinese]
    model = train(characters, segment=True)
    assert parts_of(model).to_bytes() == parts_of(train(words, segment=True)).to_bytes()
    spaced = [[word for word, _ in sentence] for sentence in tagged_chinese]
    assert evaluate_output([["".join(x)] for x in spaced], characters).to_dict() == (
        evaluate_output([["".join(x)] for x in spaced], words).to_dict()
    )
    half = train(words[::2], segment=True)
    assert evaluate(half, characters).to_dict() == evaluate(half, words).to_dict()
    assert (
        parts_of(train(characters, base=half)).to_bytes()
        == parts_of(train(words, base=half)).to_bytes()
    )


@pytest.mark.parametrize("row", ["{} {}\n", "{}\t{}\n", "{}/{} "])
def test_the_commands_read_them(tagged_chinese, run, tmp_path, row):
    path, raw, output = tmp_path / "train.txt", tmp_path / "raw.txt", tmp_path / "my.hmm"
    rows = ("".join(row.format(*x) for x in by_character(one, "bmes")) for one in tagged_chinese)
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    words = [word for word, _ in tagged_chinese[0]]
    raw.write_text("".join(words), encoding="utf-8")
    for command in (["train", path], ["baum-welch", raw, "--tagged", path, "--iterations", 1]):
        run(*command, "--segment", "-o", output)
        assert run("segment", raw, "-m", output).split() == words


def test_a_stray_label_is_named(tagged_chinese):
    characters = [by_character(x, "BMES") for x in tagged_chinese] * 20
    with pytest.raises(Error, match="'好' with the label 'O'"):
        train([*characters, [("好", "O")]], segment=True)


def test_entities_by_character_are_found_in_raw_text():
    labels = ["B-PER", "I-PER", "O", "O", "B-LOC", "I-LOC", "O"]
    corpus = [list(zip("李明住在北京。", labels, strict=True))] * 5
    text = "李明住在北京。"
    for model in (
        train(corpus),
        train(corpus, segment=True),
        baum_welch(text, tagged=corpus).model,
    ):
        spans = spans_of_tokens(model.analyze(text))
        assert [(x.type, text[x.start : x.end]) for x in spans] == [
            ("PER", "李明"),
            ("LOC", "北京"),
        ]
        assert evaluate(model, corpus).span_f1 == 1


def test_raw_text_shows_whether_words_are_spaced():
    words, tags = ["ฉัน", "กิน", "ข้าว"], ["PRON", "VERB", "NOUN"]
    assert train([Passage("".join(words), words, tags)] * 5).cut("".join(words)) == words
    assert not train([Passage(" ".join(words), words, tags)] * 5).segments


def test_resumes_score_alike_on_raw_text(corpora):
    sentences = list(read_corpus(corpora / "resumes" / "dev.bmes"))
    model, held_out = train(sentences[:350]), sentences[350:]
    texts = ["".join(word for word, _ in sentence) for sentence in held_out]
    found = sum(len(spans_of_tokens(tokens)) for tokens in model.analyze_batch(texts))
    assert found == pytest.approx(evaluate(model, held_out).spans.matches.found, rel=0.05)
