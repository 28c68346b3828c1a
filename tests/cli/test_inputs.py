"""No command may lose or misread a user's text, whatever holds it and however it arrives."""

import csv
import gzip
import io
import json
import os
import random
import subprocess
import sys
import time
from functools import cache
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner
from udtools import Validator

import hmm_tagger
from hmm_tagger import Error, RawText, read_corpus
from hmm_tagger.cli.app import make_app
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.files import TextFile
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tags import USUAL_TAGS

LOOKALIKES = [
    "Dear Ann,", "Thanks, Bob", "Yes, please", "I sent the form", "word,tag", "text\tlabel",
    "sentence word tag", "TCP/IP AC/DC", "OS/X", "km/h m/s", "snake_case my_VAR", "# heading",
    "# text = a", "1\tone\ttwo", '"Quoted', "[1] note", '{"a": b}', '["x"] is a list', "=1+1",
    "好，谢谢", "词语 词性", "单价 5元/t", "", " ", "-DOCSTART-", "dogs NOUN",
]  # fmt: skip
PROSE = st.lists(st.sampled_from(LOOKALIKES), min_size=1, max_size=14).map("\n".join)
REVIEWS = [["id", "review", "stars"], ["1", 'Said "no",\nthen left.', "-5"], ["2", "", "3"]]


def visible(text):
    return "".join(text.split())


def text_in(command, output):
    if command == "score":
        return "".join(row[3] for row in csv.reader(output.splitlines(), delimiter="\t"))
    tokens = output.split()
    return "".join(token.rpartition("/")[0] if command == "tag" else token for token in tokens)


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def saved(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


@pytest.fixture(scope="module")
def _models_are_loaded_once():
    """A model prepares for scoring when it first scores, which takes longer than these runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hmm_tagger, "load", cache(hmm_tagger.load))
        yield


@pytest.mark.usefixtures("_models_are_loaded_once")
@settings(max_examples=60)
@given(PROSE, st.sampled_from([[], ["--paragraphs"]]))
@pytest.mark.parametrize("command", ["tag", "segment", "score"])
def test_every_visible_character_of_prose_comes_out(run, tmp_path_factory, command, text, options):
    folder = tmp_path_factory.mktemp("prose")
    (folder / "a.txt").write_text(text, encoding="utf-8")
    output = run(command, *options, folder / "a.txt")
    assert visible(text_in(command, output)).replace("'", "") == visible(text)
    assert output == run(command, *options, folder) == run(command, *options, stdin=text.encode())


@given(PROSE | st.just("a/DET\ndog/NOUN\nand/or"), st.randoms(), st.booleans())
def test_the_passages_do_not_depend_on_how_lines_arrive(text, generator, paragraphs):
    def passages(blocks):
        source = Input(
            Stream("a", "", iter(blocks)), Reading(tags=USUAL_TAGS, paragraphs=paragraphs)
        )
        return source.format, list(chain.from_iterable(source.batches()))

    blocks = "".join(x + "\n" + "\0" * generator.randrange(2) for x in text.split("\n")).split("\0")
    assert passages(filter(None, blocks)) == passages([text + "\n"])


@pytest.mark.parametrize("command", ["tag", "segment", "score"])
def test_a_slow_pipe_gives_the_same(cli, command):
    lines = ["OS/X\n", "HIV/AIDS AC/DC\n", "我们都在这里等你回来\n", "I sent the form\n"]
    arguments = [sys.executable, "-m", "hmm_tagger", command]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in lines:
            process.stdin.write(line.encode())
            process.stdin.flush()
            time.sleep(0.3)
        output = process.communicate()[0].decode()
    assert output == cli(command, stdin="".join(lines))
    assert visible(text_in(command, output)) == visible("".join(lines))


def test_no_excerpt_of_real_text_is_lost(corpora, en, zh):
    generator = random.Random(0)
    books = [path.read_text(encoding="utf-8").split("\n") for path in sorted(corpora.glob("raw/*"))]
    for _ in range(20_000):
        lines = generator.choice(books)
        start = generator.randrange(len(lines))
        text = "\n".join(lines[start : start + generator.randint(1, 20)]) + "\n"
        source = Input(Stream("a", "", iter([text])), Reading(tags=USUAL_TAGS))
        model = en if lines is books[0] else zh
        assert source.format == "text", text
        assert visible(model.format_lines("".join(source.stream.blocks()), tags=False)) == visible(
            text
        )


def test_each_file_gets_its_own_model_and_a_title_does_not_decide(cli, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("我们\n", encoding="utf-8")
    (tmp_path / "in/b.txt").write_text("We\n")
    (tmp_path / "in/c.txt").write_text("We\n我们的朋友\n", encoding="utf-8")
    assert cli("tag", "in") == "我们/r\nWe/PRON\nWe/PRON\n我们/r 的/u 朋友/n\n"


@pytest.mark.parametrize("format", ["lines", "jsonl"])
def test_each_line_gets_the_model_for_its_own_script(run, format):
    lines = ["It rained all day. " * 200, "我们都很满意", "", "。", "We won", "iPhone很好用"]
    alone = [run("tag", "-t", format, "--text", line) for line in lines]
    assert run("tag", "-t", format, stdin="\n".join(lines)) == "".join(alone)
    assert ("我们" in alone[1], "X" in alone[1], "PRON" in alone[4]) == (True, False, True)


def test_what_is_not_prose_is_announced_once(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("the_DET dog_NOUN\n")
    command = [sys.executable, "-m", "hmm_tagger", "tag", "-m", "en", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "the/DET dog/NOUN\n" * 2
    assert done.stderr.count("as lines of tagged words") == 1


def test_underscores_mean_the_same_to_every_command(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("the_DET dog_NOUN\n")
    assert run("tag", path) == run("tag", "-f", "tagged", path) == "the/DET dog/NOUN\n"
    assert list(RawText(path)) == [["the", "dog"]]
    assert list(read_corpus(path)) == [[("the", "DET"), ("dog", "NOUN")]]


@pytest.mark.parametrize(
    ("name", "dialect"),
    [
        ("a.csv", {}),
        ("a.csv", {"delimiter": ";", "quoting": csv.QUOTE_ALL}),
        ("a.tsv", {"delimiter": "\t", "lineterminator": "\r"}),
    ],
)
@pytest.mark.parametrize("title", [[], [["Shop reviews"]], [["Export", "of", "May"], []]])
def test_a_table_of_documents_keeps_its_columns(run, tmp_path, name, dialect, title):
    path = saved(tmp_path / name, title + REVIEWS, **dialect)
    output = run("segment", "-m", "en", path, "--text-column", "Review")
    added = ["segmented", 'Said " no " , then left .', ""]
    expected = [[*row, cell] for row, cell in zip(REVIEWS, added, strict=True)]
    assert table(output, dialect.get("delimiter", ",")) == title + expected
    first = json.loads(run("tag", path, "--text-column", "review", "-t", "jsonl").split("\n")[0])
    assert (first["id"], first["stars"], first["tokens"][-1]["sentence"]) == ("1", "-5", 1)


def test_the_text_column_is_found_or_the_columns_are_listed(run, cli, tmp_path):
    saved(tmp_path / "a.csv", [["text", "label"], ["我们的朋友", "0"], ["长" * 140_000, "1"]])
    rows = run("tag", tmp_path / "a.csv").splitlines()
    assert rows[:2] == ["text,label,tagged", "我们的朋友,0,我们/r 的/u 朋友/n"]
    assert (len(rows), csv.field_size_limit()) == (3, 131_072)
    saved(tmp_path / "b.csv", [["id", "kind", "body"], ["1", "text", "Hello"]])
    cli("tag", "b.csv", fails="1 'id', 2 'kind', 3 'body'")
    cli("segment", stdin='{"content": "你好"}', fails="fields content")
    (tmp_path / "c.tsv").write_text('0\t"Fine" he said\n1\tbad\n')
    output = run("segment", "-m", "en", tmp_path / "c.tsv", "--text-column", 2)
    assert [row[1] for row in table(output, "\t")] == ['"Fine" he said', "bad"]


@pytest.mark.parametrize(
    "record",
    [
        {"text": "Call me.\nBye", "words": ["phone"], "tags": ["todo"]},
        {"text": "Call me.\nBye", "tokens": 4, "n_best": None, "file": "x"},
    ],
)
def test_no_json_field_is_overwritten(run, record):
    value = json.loads(run("tag", "--n-best", 1, stdin=json.dumps(record)))
    assert value.items() >= record.items()
    tokens = value["hmm_tokens" if "tokens" in record else "tokens"]
    assert [(x["text"], x["sentence"]) for x in tokens] == [
        ("Call", 0),
        ("me", 0),
        (".", 0),
        ("Bye", 1),
    ]
    assert json.loads(run("score", "--json", stdin=json.dumps(record))).items() >= record.items()


@pytest.mark.parametrize("source", ["a.txt", "a.csv", "a.jsonl"])
@pytest.mark.parametrize("ending", ["txt", "conllu", "tsv", "csv", "jsonl"])
def test_round_trips(run, tmp_path, en, source, ending):
    text = '=SUM and/or "San Jose" cost @home -5, Total'
    (tmp_path / "words").write_text("San Jose\tCITY\n=SUM\n")
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "k9", "text": text}))
    saved(tmp_path / "a.csv", [["id", "text"], ["k9", text]])
    options = ["-m", "en", "-u", tmp_path / "words"]
    to = ["-t", "lines"] * (ending == "txt")
    first, second = tmp_path / f"first.{ending}", tmp_path / f"second.{ending}"
    run("tag", *options, tmp_path / source, "-o", first, *to)
    pairs = [(x.text, x.tag) for x in en.with_words(tmp_path / "words").analyze(text)]
    run("tag", *options, "--keep-tags", first, "-o", second)
    assert list(read_corpus(first)) == list(read_corpus(second)) == [pairs]
    if source != "a.txt" and ending not in ("txt", "conllu"):
        assert "k9" in second.read_text(encoding="utf-8")
    if (source, ending[1:]) != ("a.csv", "sv"):  # a table of documents gains a column each time
        assert second.read_bytes() == first.read_bytes()
    assert json.loads(run("evaluate", first, *options, "--json"))["tagging"]["accuracy"] == 1
    assert json.loads(run("evaluate", first, "--predicted", second, "--json"))["words"] == len(
        pairs
    )
    assert "San" in run("score", "-m", "en", first)
    assert visible(text) in visible("".join(chain(*RawText(first, tags=[*en.tags, "CITY"]))))

    run("segment", *options, tmp_path / source, "-o", first, *to)
    assert list(read_corpus(first)) == [[word for word, _ in pairs]]


def test_a_table_of_tokens_keeps_its_other_columns(run, tmp_path):
    rows = [
        ["Sentence #", "Word", "POS", "Tag"],
        ["S1", "Ann", "NNP", "B-per"],
        ["", "is", "VBD", "O"],
    ]
    header, *found = table(run("tag", saved(tmp_path / "a.csv", rows)))
    assert header[:5] == [*rows[0], "tag"]
    assert [row[:5] for row in found] == [[*rows[1], "PROPN"], [*rows[2], "AUX"]]


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("cats\tcat\tNOUN\nslept\tsleep\tVERB\n", 3),
        ("cats NOUN N\nslept VERB V\n", "2"),
        ("Sentence #,Word,POS,Tag\n1,cats,NOUN,O\n,slept,VERB,O\n", "pos"),
    ],
)
def test_an_unclear_tag_column_must_be_named(tmp_path, content, column):
    (tmp_path / "a").write_text(content)
    with pytest.raises(Error, match=r"The columns are 1 .* --tag-column"):
        list(read_corpus(tmp_path / "a"))
    assert list(read_corpus(tmp_path / "a", tag_column=column)) == [
        [("cats", "NOUN"), ("slept", "VERB")]
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,tag\na,DET\nTotal,1\n", "line 3: .* totals"),
        ("sentence,word,tag\n1,a,DET\nTotal,1,1\n", "line 3: .* totals"),
        ('word,tag\n",PUNCT\nhi,INTJ\n",PUNCT\n', "line 2: a quotation mark"),
        ('word,tag\na,DET\n"open,X\n', "line 3: a quotation mark"),
        ("word,tag\na,DET\n1,000,NUM\n", "line 3: .* more cells"),
    ],
)
def test_a_faulty_table_names_its_row(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(Error, match=message):
        list(read_corpus(tmp_path / "a.csv"))


@pytest.mark.parametrize(
    ("content", "pairs"),
    [
        ("lemma,word,tag\nthe,The,DET\nsum,sums,NOUN\n", [("The", "DET"), ("sums", "NOUN")]),
        ("word,tag\nThe,5\ntotal,0\n", [("The", "5"), ("total", "0")]),
    ],
)
def test_the_word_total_is_no_row_of_totals(tmp_path, content, pairs):
    (tmp_path / "a.csv").write_text(content)
    assert list(read_corpus(tmp_path / "a.csv")) == [pairs]


def test_a_cell_with_a_line_break_is_one_cell(tmp_path):
    saved(tmp_path / "a.csv", [["word", "tag", "note"], ["go", "VERB", "see\nalso,X"]])
    assert list(read_corpus(tmp_path / "a.csv")) == [[("go", "VERB")]]


def test_every_corpus_file_of_a_folder_is_read_and_the_rest_named(tmp_path):
    for name in ("general.txt", "terms.txt", "notice.txt"):
        (tmp_path / name).write_text("a/DET cat/NOUN\n")
    (tmp_path / "more.conllu").write_text("1\tgo\t_\tVERB" + "\t_" * 6 + "\n")
    for name in ("README", "plain.txt"):
        (tmp_path / name).write_text("These files are ours.\n")
    assert len(list(read_corpus(tmp_path))) == 4
    command = [sys.executable, "-m", "hmm_tagger", "train", ".", "-o", "a.hmm"]
    said = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stderr
    assert "README, plain.txt" in said


def test_conllu_plus_names_its_columns(run, tmp_path):
    content = "# global.columns = FORM NE UPOS\n# text = Ann is\nAnn\tB\tX\nis\tO\tX\n\n"
    (tmp_path / "a").write_text(content)
    assert run("tag", tmp_path / "a") == content.replace("B\tX", "B\tPROPN").replace(
        "O\tX", "O\tAUX"
    )
    assert list(read_corpus(tmp_path / "a", tag_column="NE")) == [[("Ann", "B"), ("is", "O")]]


def test_conllu_is_valid_but_for_its_heads(run, tmp_path):
    (tmp_path / "words").write_text("云栖 nz\n", encoding="utf-8")
    (tmp_path / "a.txt").write_text("去云栖e \u0301了。\n好", encoding="utf-8")
    options = ["tag", "-m", "zh-ud", "-u", tmp_path / "words", "-t", "conllu"]
    run(*options, tmp_path / "a.txt", "-o", tmp_path / "b.conllu")
    output = run(*options, tmp_path / "a.txt", tmp_path / "b.conllu", tmp_path / "b.conllu")
    rows = [line.split("\t") for line in output.split("\n")]
    for row in (row for row in rows if len(row) == 10):
        row[6:8] = ("0", "root") if row[0] == "1" else ("1", "dep")
    (tmp_path / "c.conllu").write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    state = Validator(lang="ud", level=2, output=None).validate_files([str(tmp_path / "c.conllu")])
    assert state.passed(), state


def test_encodings(cli, tmp_path):
    cli("tag", stdin="Hi\n".encode("utf-16-le"), fails="line 1: it holds a NUL")
    assert cli("tag", "--encoding", "utf-16-le", stdin="Hi".encode("utf-16-le")) == "Hi/INTJ\n"
    (tmp_path / "a").write_bytes("瞭喆".encode("gbk"))
    assert list(TextFile(tmp_path / "a", "gb2312").blocks()) == ["瞭喆\n"]
    (tmp_path / "b").write_bytes("云栖".encode("gbk"))
    cli("segment", "-u", "b", "--text", "云", fails="--words-encoding")


def test_help_survives_a_windows_code_page(cli, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "北京" in cli("--help")


def test_gzip_output_unpacks_to_its_own_name(cli, tmp_path):
    cli("tag", "--text", "Hi", "-o", "a.txt.gz")
    content = (tmp_path / "a.txt.gz").read_bytes()
    assert (content[10:16], gzip.decompress(content)) == (b"a.txt\0", b"Hi/INTJ\n")


@pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell")
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('"$@" tag <&-', "standard input: cannot be read: it is closed"),
        ('"$@" tag --text Hi >&-', "Standard output is closed"),
        ('ulimit -f 1; yes a/X | head -9999 | "$@" evaluate - -m en', "temporary copy"),
    ],
)
def test_closed_streams_and_a_full_disk_give_messages(script, message):
    command = ["sh", "-c", script, "sh", sys.executable, "-B", "-m", "hmm_tagger"]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert message in said
    assert "Traceback" not in said


def test_baum_welch_reads_lines_as_tag_does_and_keeps_its_outputs_apart(cli, tmp_path):
    (tmp_path / "a.txt").write_text("buy milk\ncall home\n\nsleep\n")
    assert list(RawText(tmp_path / "a.txt")) == ["buy milk", "call home", "sleep"]
    assert list(RawText(tmp_path / "a.txt", paragraphs=True)) == ["buy milk\ncall home", "sleep"]
    cli("baum-welch", "a.txt", "--states", 2, "-o", "x.html", "--plot", "./x.html", fails="replace")
    assert not (tmp_path / "x.html").exists()


def test_ctrl_c_before_there_is_a_model_says_so(monkeypatch, samples, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("hmm_tagger.training.learning.induce", interrupt)
    arguments = ["baum-welch", str(samples / "english-raw.txt"), "--states", "3", "-o"]
    result = CliRunner().invoke(make_app(), [*arguments, str(tmp_path / "a.hmm")])
    assert (result.exit_code, "nothing was saved" in result.stderr) == (130, True)


def test_confidences_come_from_the_lattice_with_the_kept_tags(run):
    rows = table(run("tag", "--keep-tags", "--confidence", "--text", "to/ADP work"), "\t")
    assert rows[1][1:4] == ["to", "ADP", "1.0000"]
    assert float(rows[2][3]) > 0.9


@pytest.mark.parametrize("sentence", ["It rained all day. ", "今天下雨了。"])
def test_a_very_long_line_gives_the_results_of_its_sentences(run, monkeypatch, sentence):
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 40)
    monkeypatch.setattr("hmm_tagger.base.pieces.LONGEST_PIECE", 100)
    monkeypatch.setattr("hmm_tagger.formats.reading.LONGEST_PASSAGE", 200)
    text, expected = sentence * 99, " ".join([run("tag", "--text", sentence).strip()] * 99) + "\n"
    assert run("tag", "--text", text) == expected
    assert run("tag", "--text", text, "--paragraphs") == expected
    rows = table(run("tag", "--text", text, "-t", "csv"))[1:]
    assert [text[int(row[4]) : int(row[5])] for row in rows] == [row[1] for row in rows]
