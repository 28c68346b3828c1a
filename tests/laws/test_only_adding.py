"""Law 1: all that a user gives comes out as it went in, apart from what was to be predicted."""

import csv
import io
import json
import random
import re
from contextlib import suppress

import pytest
import typer

from hmm_tagger import Error
from hmm_tagger.cli.app import make_app

# Whatever streams records to an output of any format falls under the law.
COMMANDS = [
    name
    for name, command in typer.main.get_command(make_app()).commands.items()
    if {"files", "output_format"} <= {parameter.name for parameter in command.params}
]
NAMES = [
    "id", "y", "n", "label", "tag", "pos", "word", "sentence_id", "note", "note", "", "", " a b ",
    "confidence", "start", "tagged", "hmm_segmented", "keywords", "file", "tokens", "lemma", "=1",
    "评分", 'say "x"',
]  # fmt: skip
CELLS = [
    "", " ", "7", "007", "-5", "=1+1", "'=1", "y", "NOUN", "a,b", "a;b", "a|b", "end\t", '"',
    '"yes"', "\n我们", "two\r\nlines", "bare\rreturn", "Total", "👍🏽", "\u2028", "\\",
]  # fmt: skip
NUMBERS = ["1e999", "0.12345678901234567890123", "1.0", "1" * 30, "NaN", '"\\ud83d"', "null"]


def table(text, delimiter):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def once_each(rows, below, width):
    """A row stands again for each further mention, with the same line at its end."""
    if "mention" not in rows[below - 1]:
        return rows
    kept = rows[:below]
    for row in rows[below:]:
        if not row or (row[:width], row[-1:]) != (kept[-1][:width], kept[-1][-1:]):
            kept.append(row)
    return kept


def as_typed(line):
    return json.loads(line, parse_float=str, parse_constant=str)


SERVED = {}  # whether a command can use a model, by their names


def outputs(run, subject, *arguments, commands=COMMANDS):
    """Yield the output of each command that the model can serve."""
    for command in commands:
        if (key := (command, subject.name)) not in SERVED:
            SERVED[key] = False
            with suppress(Error):
                run(command, "-m", subject.name, "--text", subject.sentences[0])
                SERVED[key] = True
        if SERVED[key]:
            yield run(command, "-m", subject.name, *arguments)


def saved(path, rows, delimiter, chance):
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    with path.open("w", encoding=chance.choice(["utf-8", "utf-8-sig"]), newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    return path


@pytest.mark.parametrize("seed", range(6))
def test_a_table_of_documents_only_gains_columns(run, subject, tmp_path, seed):
    chance = random.Random(f"{subject.kind} {seed}")
    name, delimiter = chance.choice([("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
    header = chance.sample(NAMES, chance.randint(1, 4))
    column = chance.randint(0, len(header))
    header.insert(column, "text")
    rows = [*chance.choice([[], [], [["Export of May"], []]]), header]
    for _ in range(12):
        row = chance.choices(CELLS, k=len(header))
        row[column] = chance.choice(CELLS) + chance.choice([*subject.sentences, ""])
        rows.append(chance.choice([row, row, row, row, [""] * len(header), []]))
    path, below = saved(tmp_path / name, rows, delimiter, chance), rows.index(header) + 1
    options = [path, "--text-column", "text"]
    for output in outputs(run, subject, *options):
        found = once_each(table(output, delimiter), below, len(header))
        assert [new[: len(old)] for old, new in zip(rows, found, strict=True)] == rows
        assert not set(found[below - 1][len(header) :]) & set(header)
        assert len({len(row) for row in found[below - 1 :] if row}) == 1
    for output in outputs(run, subject, *options, "-t", "jsonl"):
        values = [list(json.loads(x).values())[: len(header)] for x in output.split("\n")[:-1]]
        assert values == list(filter(None, rows[below:]))


@pytest.mark.parametrize("seed", range(4))
def test_a_table_of_tokens_only_gains_columns(run, subject, tmp_path, seed):
    chance = random.Random(f"{subject.kind} {seed}")
    name, delimiter = chance.choice([("a.csv", ","), ("a.tsv", "\t")])
    others = [x for x in NAMES if x not in ("tag", "word", "tokens", "sentence_id")]
    header = ["sentence", "word", *chance.sample(others, 3)]
    rows = [header]
    for number in chance.sample(range(100), 4):
        for word in subject.model.sentences(chance.choice(subject.sentences))[0]:
            rows.append([f"s{number}", word, *chance.choices(CELLS, k=3)])
        rows += chance.choice([[], [[]], [[""] * 5]])
    path = saved(tmp_path / name, rows, delimiter, chance)
    for output in outputs(run, subject, path, "--confidence", commands=["tag"]):
        found = table(output, delimiter)
        assert [new[: len(old)] for old, new in zip(rows, found, strict=True)] == rows
        assert "tag" in found[0]
        assert not set(found[0][5:]) & set(header)
    for output in outputs(run, subject, path, commands=["entities"]):
        found = table(output, delimiter)
        assert [new[: len(old)] for old, new in zip(rows, found, strict=True)] == rows
        assert "entity" in found[0][5:]


@pytest.mark.parametrize("seed", range(3))
def test_an_object_only_gains_fields(run, subject, tmp_path, seed):
    chance, lines = random.Random(f"{subject.kind} {seed}"), []
    for text in chance.choices(subject.sentences, k=8):
        words = [token.text for token in subject.model.tokenize(text)]
        timed = [{"text": word, "start": 0.5, "end": 9, "confidence": "high"} for word in words]
        fields = {name: json.dumps(chance.choice(CELLS)) for name in chance.sample(NAMES, 3)}
        fields |= {chance.choice(NAMES): chance.choice(NUMBERS), "text": json.dumps(text)}
        fields["tokens"] = json.dumps(chance.choice([words, list(text), timed, 4]))
        lines.append("{" + ",\r".join(f"{json.dumps(x)}: {y}" for x, y in fields.items()) + "}")
    (path := tmp_path / "a.jsonl").write_bytes("\n".join(lines).encode())

    def holds(new, old):
        if isinstance(old, dict):
            return all(name in new and holds(new[name], old[name]) for name in old)
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    for output in outputs(run, subject, path):
        for line, new in zip(lines, output.split("\n")[:-1], strict=True):
            assert holds(as_typed(new), as_typed(line)), new


def test_sentences_hold_all_of_a_text_as_it_was_typed(run, subject):
    chance = random.Random(subject.kind)
    cells = [cell for cell in CELLS if len(f"{cell}.".splitlines()) == 1]
    text = "".join(x + chance.choice(cells) + " " for x in chance.choices(subject.sentences, k=20))
    options = "--text", text, "-f", "text", "-t", "sentences"
    for output in outputs(run, subject, *options, commands=["tag", "segment"]):
        lines = output.split("\n")[:-1]
        assert len(lines) == len(subject.model.sentences(text))
        assert all(line in text for line in lines)
        assert "".join(output.split()) == "".join(text.split())


def test_a_treebank_changes_only_where_it_is_predicted(run, subject, tmp_path):
    chance, lines = random.Random(subject.kind), []
    for text in chance.choices(subject.sentences, k=6):
        words = subject.model.sentences(text)[0]
        lines += ["# newdoc", f"# sent_id = {chance.random()}", "#\tnote", f"# text = {text}"]
        lines += ["1-2\tboth" + "\t_" * 8] * (len(words) > 1)
        for number, word in enumerate(words, 1):
            lines.append(f"{number}\t{word}\tmine\tX\tY\tA=B\t0\tdep\t0:dep\tConfidence=1|N=a b")
        lines += [f"{len(words)}.1\tnone" + "\t_" * 8, "", *[""] * chance.randrange(2)]
    (path := tmp_path / "a.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    predicted = {3 if subject.model.tagset == "upos" else 4, *[5] * subject.model.has_features}

    def kept(line):
        return [cell for place, cell in enumerate(line.split("\t")) if place not in predicted]

    for output in outputs(run, subject, path, commands=["tag"]):
        assert list(map(kept, output.split("\n")[:-1])) == list(map(kept, lines))
    for output in outputs(run, subject, path, commands=["entities"]):
        assert re.sub(r"\|NER=.*", "", output).split("\n")[:-1] == lines
    for output in outputs(run, subject, path, "-t", "jsonl"):
        objects = list(map(json.loads, output.split("\n")[:-1]))
        given = "\n".join(value["conllu"] for value in objects if "conllu" in value)
        assert given.split("\n") == list(filter(None, lines)) or len(objects) == 1
