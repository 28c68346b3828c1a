"""Reading corpora as people really save them."""

import gzip
import random

import pytest

from hmm_tagger import Error, evaluate, read_corpus
from hmm_tagger.formats.word_lists import read_tag_dictionary, read_user_words

SENTENCES = [
    [("Café", "NOUN"), ("and/or", "CCONJ"), ("New York", "PROPN")],
    [("Go", "VERB"), (",", "PUNCT")],
]
BLANKS = "\t_" * 6
FILES = {
    "a.txt": "Café/NOUN and/or/CCONJ New\xa0York/PROPN\n\nGo/VERB ,/PUNCT\n",
    "a.conllu": (
        f"# text = x\n1-2\tboth\t_\t_{BLANKS}\n1\tCafé\t_\tNOUN{BLANKS}\n"
        f"2\tand/or\t_\tCCONJ{BLANKS}\n"
        f"2.1\tnone\t_\tX{BLANKS}\n3\tNew York\t_\tPROPN{BLANKS}\n\n"
        f"1\tGo\t_\tVERB{BLANKS}\n2\t,\t_\tPUNCT{BLANKS}\n"
    ),
    "a.tsv": "Café\tNOUN\nand/or\tCCONJ\nNew York\tPROPN\n\nGo\tVERB\n,\tPUNCT\n",
    "a.csv": (
        "My tags\nSentence,Word,POS\n1,Café,NOUN\n1,and/or,CCONJ\n,,\n"
        '1,New York,PROPN\n2,Go,VERB\n2,",",PUNCT\n'
    ),
    "b.csv": "word;tag\nCafé;NOUN\nand/or;CCONJ\nNew York;PROPN\n;\nGo;VERB\n,;PUNCT\n",
    "a.jsonl": (
        '{"words": ["Café", "and/or", "New York"], "tags": ["NOUN", "CCONJ", "PROPN"]}\n'
        '[["Go", "VERB"], [",", "PUNCT"]]\n'
    ),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_every_format_reads_alike(tmp_path, name, encoding, line_end):
    content = FILES[name].replace("\n", line_end).encode(encoding)
    (tmp_path / name).write_bytes(content)
    (tmp_path / "unnamed.gz").write_bytes(gzip.compress(content))
    assert (
        list(read_corpus(tmp_path / name))
        == list(read_corpus(tmp_path / "unnamed.gz"))
        == SENTENCES
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a/X b/Y\nc/X d\n", "line 2: 'd' is not word/TAG"),
        (b"a/X b/Y\nc\xe9/X\n", "line 2: .*--encoding"),
        (f"1\ta\t_\tX{BLANKS}\n2\tb\tX\n".encode(), "line 2: CoNLL-U has 10"),
        (b'[["a", "X"]]\n{oops\n', "line 2: not valid JSON"),
        (b"\n\n", "no sentences"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, content, message):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(Error, match=f"bad.*{message}"):
        list(read_corpus(tmp_path / "bad"))


@pytest.mark.parametrize("name", FILES)
def test_mutated_files_are_read_or_refused(tmp_path, name):
    generator, path = random.Random(name), tmp_path / name
    for _ in range(300):
        content = bytearray(FILES[name].encode())
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(content))
            content[at : at + generator.randrange(3)] = bytes(
                generator.choices(b'\t\n /,"[]{}#0_\0\xff', k=generator.randrange(3))
            )
        path.write_bytes(content)
        for reader in (read_corpus, read_user_words, read_tag_dictionary):
            try:
                assert all(reader(path))
            except Error as error:
                assert name in str(error)


def test_the_spaces_of_a_segmented_corpus_are_not_shown_to_the_model(tmp_path, zh):
    (tmp_path / "a").write_text("我 们来 到\n", encoding="utf-8")
    assert evaluate(zh, read_corpus(tmp_path / "a")).f1 == 0


def test_every_corpus_file_of_a_folder_is_read_and_the_rest_named(tmp_path):
    for name in ("general.txt", "terms.txt", "notice.txt"):
        (tmp_path / name).write_text("a/DET cat/NOUN\n")
    (tmp_path / "more.conllu").write_text("1\tgo\t_\tVERB" + "\t_" * 6 + "\n")
    for name in ("README", "plain.txt"):
        (tmp_path / name).write_text("These files are ours.\n")
    corpus = read_corpus(".")
    assert (len(list(corpus)), corpus.skipped) == (4, ["README", "plain.txt"])
