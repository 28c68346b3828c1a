"""Law 6: no row, list entry, option or file ending is passed over in silence.

Other programs write the inputs and read the outputs. The text is real, and with the public corpora
there is much more of it.
"""

import csv
import json
import os
import random
import re
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from typer.main import get_command
from typer.testing import CliRunner

import hmm_tagger
from hmm_tagger import Error
from hmm_tagger.cli.app import make_app
from hmm_tagger.formats.word_lists import read_stop_words, read_user_words

QUOTED = ['"I was late.', "It rained.", 'Sorry."', '"Hello."', '"Yes, you."', 'He said "no".']
AS_TEXT = {"dtype": str, "keep_default_na": False}
WRITERS = {
    "a.csv": lambda frame, path: frame.to_csv(path),
    "semicolons.csv": lambda frame, path: frame.to_csv(path, sep=";", encoding="utf-8-sig"),
    "all.csv": lambda frame, path: frame.to_csv(path, index=False, quoting=csv.QUOTE_ALL),
    "a.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "a.xlsx": lambda frame, path: frame.to_excel(path, engine="openpyxl"),
    "a.parquet": lambda frame, path: frame.to_parquet(path),
    "a.json": lambda frame, path: frame.to_json(path, orient="records"),
    "indented.json": lambda frame, path: frame.to_json(path, orient="records", indent=2),
}
READERS = {
    "csv": lambda path: pd.read_csv(
        path, sep=None, engine="python", encoding="utf-8-sig", **AS_TEXT
    ),
    "xlsx": lambda path: pd.read_excel(path, engine="openpyxl", **AS_TEXT),
    "parquet": pd.read_parquet,
    "json": lambda path: pd.DataFrame(json.loads(path.read_bytes())),
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def texts(samples):
    """Lines of prose in both languages, none of which holds a tab."""
    paths = sorted(samples.glob("*-raw.txt"))
    if folder := os.environ.get("HMM_TAGGER_CORPORA"):
        paths += [Path(folder, "raw/en-novels.txt"), Path(folder, "reviews/takeaway.csv")]
    found = [x for path in paths for x in path.read_text("utf-8").splitlines()[:2000]]
    return [" ".join(line.split()) for line in found if line.strip()] + QUOTED


def visible(text):
    return "".join(text.split())


def shaped(texts, shape):
    """A frame with a column `text`, in one of the shapes that a clipped sample would misread."""
    frame = pd.DataFrame({"stars": [n % 5 for n in range(len(texts))], "text": texts})
    if shape == "long cell":
        frame.loc[0, "text"] = "\n".join((texts * 20)[:260])[:30_000]
    elif shape == "long name":
        frame = frame.rename(columns={"stars": "How was it, " * 200})
    elif shape == "wide":
        frame = pd.concat(
            [pd.DataFrame({f"question {n}": [n] * 9 for n in range(300)}), frame[:9]], axis=1
        )
    return frame


@pytest.mark.parametrize("shape", ["long cell", "long name", "wide"])
@pytest.mark.parametrize("name", WRITERS)
def test_every_row_comes_out_of_every_container(run, texts, tmp_path, name, shape):
    frame = shaped(texts, shape)
    WRITERS[name](frame, name)
    ending = list(READERS)[(list(WRITERS).index(name) + len(shape)) % len(READERS)]
    if shape == "long cell" and ending == "xlsx":
        frame.loc[0, "text"] = frame.loc[0, "text"][:15_000]  # Its words must fit in a cell too.
        WRITERS[name](frame, name)
    run("segment", name, "-o", output := tmp_path / f"out.{ending}")
    found = READERS[ending](output)
    for column in frame:
        assert list(map(str, found[column])) == list(map(str, frame[column]))
    if ending == "json":
        words = ["".join(token["text"] for token in tokens) for tokens in found["tokens"]]
    else:
        words = [
            re.sub("^'(?=[-+@=])", "", x) if ending == "csv" else x for x in found["segmented"]
        ]
    assert list(map(visible, words)) == list(map(visible, frame["text"]))


@pytest.mark.parametrize("ids", [range(7, 13, 2), [7, 9, 12]], ids=["as metadata", "as a column"])
@pytest.mark.parametrize("ending", READERS)
def test_a_named_index_in_parquet_reaches_every_container(run, texts, tmp_path, ending, ids):
    pd.DataFrame({"text": texts[:3]}, index=pd.Index(ids, name="id")).to_parquet("a.parquet")
    run("segment", "a.parquet", "-o", output := tmp_path / f"out.{ending}")
    assert list(map(int, READERS[ending](output).reset_index()["id"])) == list(ids)


@pytest.mark.parametrize("seed", range(12))
def test_a_table_joined_with_tabs_has_a_record_on_each_line(run, texts, tmp_path, seed):
    """Even if its first odd quotation mark is far down."""
    chance = random.Random(seed)
    lines = ["Plain words."] * chance.choice([0, 300]) + chance.choices(texts, k=20)
    lines += [*QUOTED[4:5], *QUOTED[:3], *chance.choices(QUOTED, k=seed)]
    names = chance.choice([["id", "text"], ["text", "id"], ["id", "text", "note"]])
    rows = [{"id": str(n), "text": line, "note": "x"} for n, line in enumerate(lines)]
    joined = ["\t".join(names), *("\t".join(row[x] for x in names) for row in rows)]
    (tmp_path / "a.tsv").write_text("\n".join(joined), encoding="utf-8")
    output = run("segment", "a.tsv", "-t", "jsonl")
    assert [json.loads(line)["text"] for line in output.splitlines()] == lines


@pytest.mark.parametrize("first", ["Long. " * 400, "line\n" * 250], ids=["long", "tall"])
def test_a_numbered_column_gives_every_row(run, tmp_path, first):
    rows = [[first, "It broke."], ["b", "It works."]]
    pd.DataFrame(rows).to_csv("a.csv", header=False, index=False)
    assert run("segment", "a.csv", "--text-column", 2, "-t", "lines") == "It broke .\nIt works .\n"


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("others", [{}, {"id": [7, 8, 9]}, {"note": ["a b", "c", ""]}])
def test_every_entry_of_a_list_is_read(name, others):
    words = ["云原生", "term frequency", "word"]
    WRITERS[name](pd.DataFrame({**others, "word": words}), name)
    assert read_user_words(name) == [(word, None, None) for word in words]
    assert read_stop_words(name) == set(words)


@pytest.mark.parametrize("seed", range(20))
def test_no_line_of_a_list_is_taken_for_a_title(tmp_path, seed):
    names = [
        "kubelet",
        "bigram",
        "term frequency",
        "lemma",
        "word count",
        "word",
        "tag",
        "词语 词频",
    ]
    words = random.Random(seed).sample(names, 5)
    (path := tmp_path / "a.txt").write_text("".join(f"{x}\t\n" for x in words), encoding="utf-8")
    assert [word for word, _, _ in read_user_words(path)] == words


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", '{"label":"ORG","pattern":"the night desk"}\n', "JSON"),
        ("a.txt", 'kubelet\n{"label": "ORG", "pattern": "desk"}\n', "line 2: .* JSON"),
        ("a.json", '[{"label":"ORG","pattern":"the night desk"}]', "no column is called 'word'"),
        ("a.csv", "0,云原生\n1,杭研\n", "line 1: '0' may be a row's number"),
        ("a.csv", ",名称\n0,云原生\n", "line 2: '0' may be a row's number"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(Error, match=message):
        read_user_words(name)


COMMANDS = get_command(make_app()).commands
READING = [name for name, x in COMMANDS.items() if "text_column" in {y.name for y in x.params}]
READING.remove("baum-welch")
OPENERS = {
    "xlsx": lambda path: openpyxl.load_workbook(path),
    "parquet": pd.read_parquet,
    "json": lambda path: list.copy(json.loads(path.read_bytes())),
    "jsonl": lambda path: [dict(json.loads(x)) for x in path.read_bytes().splitlines()],
    "csv": lambda path: pd.read_csv(path).columns[1],
}


@pytest.mark.parametrize("command", READING)
def test_an_ending_gives_its_format_or_is_refused(run, tmp_path, command):
    options = command, "-m", "zh", "--text", "王小明在上海工作", "-o"
    for ending, opened in OPENERS.items():
        run(*options, path := tmp_path / f"a.{ending}")
        opened(path)
    for ending in ("xls", "ods", "pdf", "html", "feather"):
        with pytest.raises(Error, match=rf"\.{ending} cannot be written"):
            run(*options, f"b.{ending}")
    assert not list(tmp_path.glob("*b.*"))


@pytest.mark.parametrize(
    "arguments",
    [
        "segment --search --terms",
        "segment --search --content-words",
        "segment --tags n",
        "segment --content-words --terms --no-terms",
        "tag --force-words",
        "tag --tag-column 2",
        "tag --text-column body",
        "tag --sheet 2",
        "tag -t xlsx",
        "tag -t csv -o a.xlsx",
        "count --by stars",
        "entities --noun-phrases --types PER",
        "entities --by-word -t jsonl",
        "score --json -o a.csv",
        "explain -o a.xlsx",
        "explain --force-words",
        "count --tags ,",
    ],
)
def test_an_option_that_can_have_no_effect_is_refused(run, tmp_path, arguments):
    with pytest.raises(Error):
        run(*arguments.split(), "-m", "zh", "--text", "研究生命")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    ["count --tags n --tags v", "entities --types PER --types=LOC", "tag -m en --model zh"],
)
def test_a_second_value_is_refused_where_only_one_would_be_used(arguments):
    typed = [*arguments.split(), "--text", "研究生命"]
    result = CliRunner().invoke(make_app(typed), typed)
    assert result.exit_code and "is given twice" in result.output


@pytest.mark.parametrize("command", READING)
def test_the_commands_that_read_text_share_their_options(command):
    spellings = {spelling for parameter in COMMANDS[command].params for spelling in parameter.opts}
    assert {"--paragraphs", "--sheet", "--encoding", "--input-format"} <= spellings
    assert "--jobs" in spellings or command == "discover"


def test_a_data_row_is_not_taken_for_the_header(run, tmp_path):
    pd.DataFrame({"content": ["Hello there"], "type": ["text"]}).to_csv("a.csv")
    for options in ([], ["--text-column", "text"]):
        with pytest.raises(Error, match=r"no column is called 'text'.* 2 'content', 3 'type'"):
            run("tag", "a.csv", *options)


def test_a_data_frame_is_no_list_of_texts(en):
    with pytest.raises(hmm_tagger.Error, match="one of its columns"):
        en.cut_batch(pd.DataFrame({"text": ["Hi"]}))


def test_a_column_for_the_tags_is_used_or_refused(en):
    tagged = [[("We", "PRON"), ("fly", "VERB")]]
    base = hmm_tagger.train(tagged, tagset="xpos")
    assert hmm_tagger.train(tagged, base=base, tagset="xpos").tagset == "xpos"
    with pytest.raises(Error, match="the base keeps its tags in 'xpos'"):
        hmm_tagger.train(tagged, base=base, tagset="upos")
    with pytest.raises(Error, match="the base keeps its tags in 'upos'"):
        hmm_tagger.train([[("Ann", "B-PER")]], base=en, spans="entities", tagset="xpos")
    with pytest.raises(Error, match="the base keeps its tags in 'xpos'"):
        hmm_tagger.baum_welch("We fly.", base=base, tagset="upos")
    with pytest.raises(Error, match="which is not given"):
        hmm_tagger.baum_welch("We fly.", dictionary={"fly": ["VERB"]}, tagset="xpos")


@pytest.mark.parametrize("command", ["train", "baum-welch raw.txt --tagged"])
def test_the_commands_read_any_column_for_a_base(run, command):
    hmm_tagger.train([[("We", "PRON"), ("fly", "VERB")]]).save("base.hmm")
    Path("raw.txt").write_text("We fly\n")
    Path("a.conllu").write_text("1\tfish\t_\t_\tVERB\t_\t_\t_\t_\t_\n\n")
    run(*command.split(), "a.conllu", "--tagset", "xpos", "--base", "base.hmm", "-o", "new.hmm")
    model = hmm_tagger.load("new.hmm")
    assert (model.tagset, model.tag(["fish"])) == ("upos", [("fish", "VERB")])
