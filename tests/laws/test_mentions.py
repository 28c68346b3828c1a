"""What `entities` writes holds what the calls find, scores full marks, and can be corrected."""

import json
import re

import pytest

import hmm_tagger

FORMS = {
    "rows": ["-t", "tsv"],
    "csv": ["-t", "csv"],
    "words": ["-t", "csv", "--by-word"],
    "jsonl": ["-t", "jsonl"],
    "conllu": ["-t", "conllu"],
    "lines": ["-t", "lines"],
}
TEXTS = {
    "en": ["Angela Merkel didn't meet the board of Microsoft in New York.", '=1, "Ann Lee" said.'],
    "zh": ["王小明在北京市海淀区人民法院工作。", "新华社记者李明在上海报道。"],
}
CASES = [("en", "entities"), ("en-ptb", "entities"), ("en", "noun_phrases"), ("zh", "entities")]


def written(run, folder, name, part, form):
    options = FORMS[form]
    path = folder / f"own.{options[1].replace('lines', 'txt')}"
    text = "\n".join([*TEXTS[name[:2]], "", "…"])
    options = [*options, *["--noun-phrases"] * (part == "noun_phrases")]
    run("entities", "--text", text, "-m", name, *options, "-o", path)
    return path


def found(model, part, texts):
    return [[x[:4] for x in mentions] for mentions in getattr(model, f"{part}_batch")(texts)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("name", "part"), CASES)
def test_own_output_scores_full_marks(run, tmp_path, name, part, form):
    path = written(run, tmp_path, name, part, form)
    scores = json.loads(run("evaluate", path, "-m", name, "--spans", part, "--json"))
    count = sum(map(len, found(hmm_tagger.load(name), part, TEXTS[name[:2]])))
    assert count > 2
    assert (scores["spans"]["f1"], scores["spans"]["expected"]) == (1, count)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["en", "zh"])
def test_a_correction_is_learnt_and_changes_no_other_answer(run, tmp_path, name, form):
    path = written(run, tmp_path, name, "entities", form)
    path.write_text(re.sub(r"\bORG\b", "TEAM", path.read_text("utf-8")), "utf-8")
    run("train", path, "--base", name, "--spans", "entities", "-o", tmp_path / "mine.hmm")
    before, after = (
        found(hmm_tagger.load(x), "entities", TEXTS[name]) for x in (name, tmp_path / "mine.hmm")
    )
    assert after != before
    assert after == [[(x[0], x[1].replace("ORG", "TEAM"), *x[2:]) for x in y] for y in before]


def test_a_list_holds_what_the_call_finds(run, subject):
    if not subject.model.entity_types:
        with pytest.raises(hmm_tagger.Error, match="has not learnt to find entities"):
            run("entities", "-m", subject.name, "--text", "")
        return
    output = run("entities", "-m", subject.name, "-t", "jsonl", stdin="\n".join(subject.sentences))
    lists = [json.loads(line)["entities"] for line in output.splitlines()]
    assert [[tuple(x.values()) for x in listed] for listed in lists] == [
        [(*x[:4], round(x.confidence, 4)) for x in mentions]
        for mentions in subject.model.entities_batch(subject.sentences)
    ]
