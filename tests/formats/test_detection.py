"""No command may lose or misread a user's text, whatever holds it and however it arrives."""

import csv
import random
import subprocess
import sys
import time
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmm_tagger import Error, RawText, read_corpus
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.reading import Reading, Stream
from hmm_tagger.formats.tags import USUAL_TAGS

LOOKALIKES = [
    "Dear Ann,", "Thanks, Bob", "Yes, please", "I sent the form", "word,tag", "text\tlabel",
    "sentence word tag", "TCP/IP AC/DC", "OS/X", "km/h m/s", "snake_case my_VAR", "# heading",
    "# text = a", "1\tone\ttwo", '"Quoted', "[1] note", '{"a": b}', '["x"] is a list', "=1+1",
    "好，谢谢", "词语 词性", "单价 5元/t", "", " ", "-DOCSTART-", "dogs NOUN",
]  # fmt: skip
PROSE = st.lists(st.sampled_from(LOOKALIKES), min_size=1, max_size=14).map("\n".join)
CUT = "我们 都 很 满意"


def visible(text):
    return "".join(text.split())


def text_in(command, output):
    if command == "score":
        return "".join(row[3] for row in csv.reader(output.splitlines(), delimiter="\t"))
    tokens = output.split()
    return "".join(token.rpartition("/")[0] if command == "tag" else token for token in tokens)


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
def test_a_slow_pipe_gives_the_same(run, command):
    lines = ["OS/X\n", "HIV/AIDS AC/DC\n", "我们都在这里等你回来\n", "I sent the form\n"]
    arguments = [sys.executable, "-m", "hmm_tagger", command]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in lines:
            process.stdin.write(line.encode())
            process.stdin.flush()
            time.sleep(0.3)
        output = process.communicate()[0].decode()
    assert output == run(command, stdin="".join(lines))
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


def test_underscores_mean_the_same_to_every_command(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("the_DET dog_NOUN\n")
    assert run("tag", path) == run("tag", "-f", "tagged", path) == "the/DET dog/NOUN\n"
    assert list(RawText(path)) == [["the", "dog"]]
    assert list(read_corpus(path)) == [[("the", "DET"), ("dog", "NOUN")]]


def test_slashes_in_prose_are_not_tags(run):
    assert run("segment", "-m", "en", "--text", "km/h m/s kg/l") == "km / h m / s kg / l\n"
    assert run("tag", "--text", "km/h m/s kg/l").count(" ") == 8


@pytest.mark.parametrize("header", ["id,text,y", "sentence_id,text,label", "sentence,text,tag"])
def test_a_column_of_texts_makes_documents_whatever_the_model(table, run, file, header):
    path = file("a.csv", f"{header}\n1,我们都很满意,yes\n")
    assert run("segment", path) == f"{header},segmented\n1,我们都很满意,yes,{CUT}\n"
    for model in ("zh", "en", "zh-ud"):
        assert table(run("tag", "-m", model, path))[0] == [*header.split(","), "tagged"]


@pytest.mark.parametrize("header", ["line,start,end,text,label", "Line,Start,End,Text,Label"])
def test_subtitles_are_documents_though_they_have_starts_and_ends(table, run, file, header):
    rows = table(run("tag", file("a.csv", f"{header}\n1,0,4,We won,glad\n")))
    assert rows[1] == ["1", "0", "4", "We won", "glad", "We/PRON won/VERB"]


def test_a_table_that_reads_in_two_ways_names_both_options(table, run, file):
    path = file("a.csv", "sentence,text,pos\n1,We,X\n1,won,X\n")
    with pytest.raises(Error, match=r"--text-column text.*--input-format columns"):
        run("tag", path)
    assert [row[3] for row in table(run("tag", path, "-f", "columns"))] == ["tag", "PRON", "VERB"]
    with pytest.raises(Error, match=r"--text-column.*--input-format columns"):
        run("tag", "-m", "zh", file("b.csv", "满意,y\n很差,n\n"))


@pytest.mark.parametrize("gap", ["\t", " "])
def test_the_ending_conll_means_columns(table, run, file, gap):
    rows = table(run("tag", file("a.conll", f"Go{gap}VERB\n\nZorp{gap}X\n")), "\t")
    assert [row[:2] for row in rows[1:]] == [["Go", "VERB"], [], ["Zorp", "X"]]


def test_a_conll_file_may_still_be_conllu(run, file):
    row = "1\tGo\t_\t{}" + "\t_" * 6 + "\n\n"
    assert run("tag", "--no-lemmas", file("a.conll", row.format("_"))) == row.format("VERB")
