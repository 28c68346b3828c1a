"""`hmm-tagger entities`, and the reading back of what it writes."""

import csv
import io
import json

import pytest

import hmm_tagger
from hmm_tagger.evaluation.marked import read_marked

TEXT = "Angela Merkel met Bob Lee in New York."
HEADER = "mention,type,start,end,confidence,line,text\n"


def rows(output, delimiter="\t"):
    return list(csv.DictReader(io.StringIO(output, newline=""), delimiter=delimiter))


def marked(path, content, part="entities"):
    path.write_text(content, encoding="utf-8", newline="")
    return list(read_marked(hmm_tagger.read_corpus(path), "the corpus", part))


def test_plain_lines_give_a_row_for_each_mention_by_their_own_model(run):
    found = rows(run("entities", stdin=f"{TEXT}\nit rains\n王小明在上海工作。\n"))
    assert [(x["line"], x["mention"], x["type"]) for x in found] == [
        ("1", "Angela Merkel", "PER"),
        ("1", "Bob Lee", "PER"),
        ("1", "New York", "LOC"),
        ("3", "王小明", "PER"),
        ("3", "上海", "LOC"),
    ]
    assert all(x["text"][int(x["start"]) : int(x["end"])] == x["mention"] for x in found)
    assert run("entities", "-t", "csv", stdin="") == HEADER


def test_user_words_and_paragraphs(run, tmp_path):
    (path := tmp_path / "words.txt").write_text("blorp nt\n")
    options = "--paragraphs", "-u", path, "-t", "sentences"
    output = run("entities", *options, stdin="We saw Angela\nMerkel at blorp. It rained.\n")
    assert output == "We saw [Angela Merkel](PER) at [blorp](ORG).\nIt rained.\n"


@pytest.mark.parametrize("repeats", [1, 100], ids=["short", "too long to repeat"])
def test_a_table_of_documents_reads_back_in_any_order(run, en, tmp_path, repeats):
    text = f"{TEXT}\n" * repeats
    (path := tmp_path / "a.csv").write_text(f'type,body\na,"{text}"\nb,it rains\n', newline="")
    output = run("entities", path, "--text-column", "body")
    assert output.count(text) == (3 if repeats == 1 else 1)
    header, *cells = csv.reader(io.StringIO(output))
    csv.writer(backwards := io.StringIO()).writerows([header, *reversed(cells)])
    spans = [x[1:4] for x in en.entities(text)]
    assert marked(path, backwards.getvalue()) == [("it rains", []), (text, spans)]


def test_a_mention_inside_a_word_is_widened(run, zh, tmp_path):
    corpus = [list(zip("总统访华", ["O", "O", "O", "B-LOC"], strict=True))]
    model = hmm_tagger.train(corpus, base=zh, spans="entities")
    model.save(path := tmp_path / "a.hmm")
    options = "entities", "-m", path, "--tokenized", "--text", "总统 访华"
    assert [x["mention"] for x in rows(run(*options))] == ["华"]
    assert run(*options, "-t", "lines") == "总统/O 访华/B-LOC\n"


@pytest.mark.parametrize("name", ["tsv", "jsonl", "lines", "sentences", "conllu"])
def test_a_very_long_line_gives_what_it_gives_whole(run, monkeypatch, name):
    options = "entities", "-t", name, "--text", f"{TEXT} " * 60
    whole = run(*options)
    monkeypatch.setattr("hmm_tagger.formats.reading.LONGEST_PASSAGE", 500)
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 200)
    monkeypatch.setattr("hmm_tagger.base.pieces.LONGEST_PIECE", 400)
    assert run(*options) == whole


def test_workers_write_one_header(run, tmp_path, monkeypatch):
    (path := tmp_path / "a.txt").write_text(f"{TEXT}\n" * 100)
    alone = run("entities", path, "-j", 1)
    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", 256)
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    monkeypatch.setattr("hmm_tagger.cli.streaming.LOAD_LENGTH", 256)
    assert run("entities", path, "-j", 3) == alone


@pytest.mark.parametrize(
    ("name", "part"), [("conllu", "\tSpaceAfter=No|NER=I-LOC|NERConf"), ("lines", "York/I-LOC")]
)
def test_labelling_again_changes_nothing(run, name, part):
    once = run("entities", "--text", TEXT, "-t", name)
    assert part in once
    assert run("entities", "-t", name, stdin=once) == once


def test_labels_are_read_whichever_column_has_the_tags(run, tmp_path):
    output = run("entities", "-t", "conllu", stdin=f"{TEXT}\n王小明在上海工作。")
    assert [len(x.spans) for x in marked(tmp_path / "a.conllu", output)] == [3, 2]


def test_a_mention_may_be_added_without_offsets_or_emptied(tmp_path):
    content = f"{HEADER}Rome,LOC,,,,1,Ann saw Rome\n,PER,0,2,0.5,2,It fell\n"
    assert marked(tmp_path / "a.csv", content) == [
        ("Ann saw Rome", [("LOC", 8, 12)]),
        ("It fell", []),
    ]


def test_a_table_may_be_rearranged_and_saved_by_pandas(tmp_path):
    content = "Text,End,Start,Line,Type,Mention\nAnn ran,3.0,0.0,1,PER,Ann\nIt fell,,,2,,\n"
    assert marked(tmp_path / "a.csv", content) == [("Ann ran", [("PER", 0, 3)]), ("It fell", [])]


@pytest.mark.parametrize(
    ("mentions", "message"),
    [
        ([{"text": "Ann", "type": "PER", "start": 0, "end": 7}], "not at its start and end"),
        ([{"text": "Bob", "type": "PER"}], "not at its start and end"),
        ([{"type": "PER", "start": -7, "end": 3}], "not at its start and end"),
        ([{"text": "Ann"}], "has no type"),
        ([{"text": "Ann", "type": "A"}, {"text": "Ann Lee", "type": "B"}], "overlap"),
        (None, "found no list"),
    ],
)
def test_a_faulty_mention_is_named(tmp_path, mentions, message):
    lines = [json.dumps({"text": "Ann Lee", "entities": x}) for x in ([], mentions)]
    with pytest.raises(hmm_tagger.Error, match=f"line 2: .*{message}"):
        marked(tmp_path / "a.jsonl", "\n".join(lines))


def test_a_table_of_mentions_is_no_corpus_of_tags(run, tmp_path):
    run("entities", "--text", TEXT, "-o", path := tmp_path / "a.csv")
    with pytest.raises(hmm_tagger.Error, match="lists mentions"):
        run("evaluate", path, "-m", "en")


def test_columns_of_labels_and_comments_are_found(tmp_path):
    content = "Ann NNP B-NP B-PER\nsaw VBD B-VP O\nit PRP B-NP O\n"
    assert marked(tmp_path / "a.conll", content)[0].spans == [("PER", 0, 3)]
    assert len(marked(tmp_path / "a.conll", content, "noun_phrases")[0].spans) == 3
    content = "# text = Ann's dog\n1\tAnn\tB-PER\n2\t's\tO\n3\tdog\tO\n\n1\tno\tO\n2\ttext\tO\n"
    assert marked(tmp_path / "a.iob2", content) == [("Ann's dog", [("PER", 0, 3)]), ("no text", [])]


def test_types_choose_what_is_found(run):
    assert [x["mention"] for x in rows(run("entities", "--types", "loc", stdin=TEXT))] == [
        "New York"
    ]
    assert (
        len(json.loads(run("entities", "--types", "all", "-t", "jsonl", stdin=TEXT))["entities"])
        == 3
    )
    with pytest.raises(hmm_tagger.Error, match=r"^(?!standard input).*PLANET"):
        run("entities", "--types", "PER,PLANET", stdin=TEXT)


@pytest.mark.parametrize("ending", ["xlsx", "parquet", "json"])
@pytest.mark.parametrize("options", [[], ["--by-word"]])
def test_every_container_reads_back(run, en, tmp_path, ending, options):
    path = tmp_path / f"a.{ending}"
    run("entities", "--text", TEXT, "-o", path, *options * (ending != "json"))
    found = list(read_marked(hmm_tagger.read_corpus(path), "the corpus", "entities"))
    assert found == [(TEXT, [x[1:4] for x in en.entities(TEXT)])]
