"""No damaged file may crash the process or silently give other results."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import hmm_tagger
from hmm_tagger import Error, Model, train
from hmm_tagger.storage import container

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")
FORMAT_3 = FORMAT_1.with_name("format-3")
RELEASED = json.loads((FORMAT_1 / "results.json").read_text(encoding="utf-8"))
TEXT = "我们在北京工作。The dog runs, Zorp! 王小明"


@pytest.fixture(scope="module")
def content(tagged, tagged_chinese):
    return (
        train(tagged[:4] + tagged_chinese[:4], segment=True).with_words([("京工", "Q")]).to_bytes()
    )


def test_the_file_is_safetensors(content):
    assert "tagger/rows" in safetensors.numpy.load(content)


def test_ten_thousand_mutations_are_refused_or_harmless(content):
    expected, generator = Model.from_bytes(content).analyze(TEXT), random.Random(0)
    header = int.from_bytes(content[:8], "little") + 8
    for trial in range(10_000):
        mutant, at = bytearray(content), generator.randrange(header if trial % 2 else len(content))
        match generator.randrange(4):
            case 0:
                mutant[at] ^= 1 << generator.randrange(8)
            case 1:
                del mutant[at:]
            case 2:
                mutant[at : at + generator.randrange(9)] = generator.randbytes(
                    generator.randrange(9)
                )
            case 3:
                mutant[at] = generator.choice(b'0123456789-"[]{},')
        try:
            model = Model.from_bytes(mutant)
        except Error:
            continue
        assert model.analyze(TEXT) == expected


def test_wrong_tables_under_a_right_checksum_do_not_crash(content):
    description, arrays = container.unpack(content, "")
    generator = np.random.default_rng(0)
    refused = 0
    for name in sorted(arrays) * 25:
        array = np.array(arrays[name])
        if generator.random() < 0.3 or not len(array):
            array = array[: generator.integers(len(array) + 1)]
        else:
            places = generator.integers(array.nbytes, size=3)
            array.view(np.uint8)[places] = generator.integers(256, size=3)
        try:
            model = Model.from_bytes(container.pack(description, {**arrays, name: array}))
        except Error:
            refused += 1
            continue
        assert "".join(model.cut(TEXT, whole_names="nr" in model.tags)) == TEXT
        assert model.analyze(TEXT, confidence=True)
    assert refused


def test_a_newer_format_asks_for_an_upgrade(content, tmp_path):
    description, arrays = container.unpack(content, "")
    (tmp_path / "new.hmm").write_bytes(container.pack({**description, "format": 5}, arrays))
    with pytest.raises(Error, match=r"new\.hmm: .* Upgrade"):
        hmm_tagger.load(tmp_path / "new.hmm")


def test_copying_over_a_loaded_file_harms_neither(content, tagged, tmp_path):
    (tmp_path / "live.hmm").write_bytes(content)
    model = hmm_tagger.load(tmp_path / "live.hmm")
    train(tagged[:1]).save(tmp_path / "other.hmm")
    shutil.copyfile(tmp_path / "other.hmm", tmp_path / "live.hmm")
    assert model.analyze(TEXT) == Model.from_bytes(content).analyze(TEXT)
    assert not hmm_tagger.load(tmp_path / "live.hmm").segments


@pytest.mark.parametrize("name", ["en", "en-ptb", "zh", "zh-ud"])
def test_shipped_models_pass_the_checks_that_loading_them_skips(name):
    checked = hmm_tagger.load(Path(__file__).parents[2] / "models" / f"{name}.hmm")
    assert checked.analyze(TEXT) == hmm_tagger.load(name).analyze(TEXT)


@pytest.mark.parametrize("kind", RELEASED["lines"])
def test_every_kind_of_format_1_file_opens_and_is_a_base(kind):
    """The files and their results were made by release 0.1.0."""
    text, model = RELEASED["text"], hmm_tagger.load(FORMAT_1 / f"{kind}.hmm")
    for opened in (model, Model.from_bytes(model.to_bytes())):
        assert opened.format_lines(text, tags=bool(model.tags)) == RELEASED["lines"][kind]
    known = "我们" if model.segments else "the"
    sentence = [("新词", model.tags[0]), (known, model.tags[1])] if model.tags else ["新词", known]
    adapted = train([sentence], base=model)
    assert adapted.knows("新词")
    assert adapted.about["words"] == model.about["words"] + 2
    assert hmm_tagger.baum_welch(text, base=model).model.knows(known)


def test_format_1_counts_come_through_whole(tagged):
    migrated = train(tagged[12:], base=hmm_tagger.load(FORMAT_1 / "tagger.hmm"))
    assert migrated.to_bytes() == train(tagged).to_bytes()


@pytest.mark.parametrize("kind", ["treebank", "segmenter"])
def test_a_file_of_format_2_opens_whole_and_is_a_base(kind):
    released = json.loads((FORMAT_2 / "results.json").read_text(encoding="utf-8"))[kind]
    model = hmm_tagger.load(FORMAT_2 / f"{kind}.hmm")
    first = [(text, tag) for text, tag, *_ in released["tokens"][:2]]
    seen = {
        pair for x in hmm_tagger.read_corpus(FORMAT_2.with_name("treebank.conllu")) for pair in x
    }
    for opened in (model, Model.from_bytes(model.to_bytes())):
        tokens = opened.analyze(released["text"])
        for token, (*fields, lemma, features) in zip(tokens, released["tokens"], strict=True):
            assert [token.text, token.tag, token.sentence, token.features] == [*fields, features]
            is_guess = model.has_lemmas and not token.words and (token.text, token.tag) not in seen
            assert is_guess or token.lemma == lemma  # the file holds no guesses
    assert train([first], base=model).tags == model.tags


@pytest.mark.parametrize("kind", ["english", "chinese"])
def test_a_file_of_format_3_opens_as_one_layer_with_the_same_answers(kind):
    released = json.loads((FORMAT_3 / "results.json").read_text(encoding="utf-8"))[kind]
    model, text = hmm_tagger.load(FORMAT_3 / f"{kind}.hmm"), released["text"]
    taught = train([[("zzz", "B-NEW"), ("!", "O")]], base=model, spans="entities")
    assert set(released["types"]) <= set(model.entity_types)
    for opened in (model, Model.from_bytes(model.to_bytes()), Model.from_bytes(taught.to_bytes())):
        found = opened.entities(text, types=model.entity_types)
        assert found == [(*x[:4], pytest.approx(x[4])) for x in released["entities"]]
        if phrases := released["noun_phrases"]:
            assert opened.noun_phrases(text) == [(*x[:4], pytest.approx(x[4])) for x in phrases]


def test_a_textbook_file_of_format_1_opens():
    model = hmm_tagger.load(FORMAT_1 / "textbook.hmm")
    assert (model.emissions == hmm_tagger.HMM.random(2, 3).emissions).all()
