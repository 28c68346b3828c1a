"""What we write, we read: every output trains and scores, and a correction in it is learnt."""

import random
from typing import get_args

import pandas as pd
import pytest

import hmm_tagger
from hmm_tagger.cli.options import OutputFormat
from hmm_tagger.storage.parts import SHIPPED

SENTENCES = 12
FORMATS = [x for x in get_args(OutputFormat) if x != "sentences"]  # which holds no words
TEXT_FORMATS = [name for name in FORMATS if name not in ("xlsx", "parquet")]


def answers(model, texts):
    return [
        [(x.text, x.tag, x.lemma, x.features) for x in tokens]
        for tokens in model.annotate(texts, tags=bool(model.tags))
    ]


@pytest.fixture(scope="module")
def outputs(subject, run, tmp_path_factory):
    """For each format, some of the subject's sentences and the file that the command makes."""
    folder, written = tmp_path_factory.mktemp("outputs"), {}
    for name in FORMATS:
        chance = random.Random(f"{subject.kind} {name}")
        texts = chance.sample(subject.sentences, min(SENTENCES, len(subject.sentences)))
        source, path = folder / "source.txt", folder / f"own.{'txt' if name == 'lines' else name}"
        source.write_text("\n".join(texts) + "\n", encoding="utf-8")
        command = "tag" if subject.model.tags else "segment"
        run(command, source, "-m", subject.name, "-t", name, "-o", path)
        written[name] = texts, hmm_tagger.read_corpus(path, tagset=subject.model.tagset or "upos")
    return written


@pytest.mark.parametrize("name", FORMATS)
def test_own_output_scores_full_marks(subject, outputs, name):
    corpus = outputs[name][1]
    for scores in (
        hmm_tagger.evaluate(subject.model, corpus),
        hmm_tagger.evaluation.evaluate_output(corpus, corpus),
    ):
        assert not scores.warnings
        assert {scores.tallies(measure).score for measure in scores.measures} == {1}


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize("options", [[], ["--keep-tags"]], ids=["anew", "kept"])
def test_own_output_keeps_its_multiword_tokens_when_tagged_again(french, run, name, options):
    command = "tag", "-m", french, "-t", name
    written = run(*command, "--text", "il voit le rat au chat . il voit le chat au rat .")
    given = {"lines": "tagged", "csv": "columns", "tsv": "columns", "json": "jsonl"}.get(name, name)
    assert "ADP" in written
    assert run(*command, *options, "-f", given, stdin=written) == written


@pytest.mark.parametrize("name", FORMATS)
def test_own_output_trains_a_new_model(subject, outputs, name):
    texts, corpus = outputs[name]
    model = hmm_tagger.train(corpus, segment=subject.model.segments)
    given = {tag for tokens in answers(subject.model, texts) for _, tag, _, _ in tokens if tag}
    assert {x for tag in model.tags for x in tag.split("+")} == {
        x for tag in given for x in tag.split("+")
    }


def test_own_output_changes_no_answer(subject, outputs):
    """A shipped model takes seconds to adapt, so it gets all the formats at once."""
    for names in [FORMATS] if subject.kind in SHIPPED else [[name] for name in FORMATS]:
        texts = [text for name in names for text in outputs[name][0]]
        adapted = hmm_tagger.train(*(outputs[name][1] for name in names), base=subject.model)
        assert adapted.tags == subject.model.tags, names
        assert answers(adapted, texts) == answers(subject.model, texts), names


@pytest.fixture(scope="module")
def french(samples, tmp_path_factory):
    """A model whose counts are large, so that they would outvote a correction."""
    treebank = hmm_tagger.read_corpus(samples.parent / "tests/data/treebank.conllu")
    path = tmp_path_factory.mktemp("french") / "fr.hmm"
    hmm_tagger.train(list(treebank.passages()) * 200, features=True).save(path)
    return path


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("text", "column", "old", "new"),
    [
        ("il voit le rat au chat .", 1, "VERB", "NOUN"),
        ("il voit le rat au chat .", 1, "ADP", "PRON"),
        ("il voit le rat au chat .", 2, "voir", "vivre"),
        ("il voit les prix .", 3, "Plur", "Dual"),
    ],
)
def test_a_correction_in_any_column_is_learnt(french, run, tmp_path, name, text, column, old, new):
    path = tmp_path / f"corrected.{'txt' if name == 'lines' else name}"
    run("tag", "-m", french, "--text", text, "-t", name, "-o", path)
    if name == "xlsx":
        pd.read_excel(path, engine="openpyxl").replace(old, new, regex=True).to_excel(path)
    elif name == "parquet":
        pd.read_parquet(path).replace(old, new, regex=True).to_parquet(path)
    else:
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    run("train", path, "--base", french, "-o", tmp_path / "adapted.hmm")
    (before,), (after,) = (
        answers(hmm_tagger.load(x), [text]) for x in (french, tmp_path / "adapted.hmm")
    )
    is_held = column == 1 or name != "lines"
    assert old in "".join(token[column] for token in before)
    assert [token[column] for token in after] == [
        token[column].replace(old, new if is_held else old) for token in before
    ]
