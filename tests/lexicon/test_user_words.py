"""Word lists as users write them, and what their entries do to a model."""

import io
import random
import re

import pytest

from hmm_tagger import Error
from hmm_tagger.formats.word_lists import read_tag_dictionary, read_user_words

ENTRIES = [("云栖", 30, "ns"), ("量子态", 2000, "n")]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="words.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


def tagged(model, text, **options):
    return [(token.text, token.tag) for token in model.analyze(text, **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "云栖 30 ns\r\n量子态\u30002000  n"),
        ("a.txt", "云栖 ns 30\n量子态 v 500 n 1500\n"),
        ("a.txt", "```text\n云栖 30 ns\n量子态 2000 n\n```\n"),
        ("a.csv", "sep=;\n# Saved: today\n云栖;30;ns\n量子态;2000;n\n"),
        ("a.csv", "名称,词频,词性\n云栖,30,ns\n量子态,2000,n\n"),
        ("a.txt", "word freq tag\n云栖 30 ns\n量子态 2000 n\n"),
        ("a.txt", "云栖/ns 30\n量子态/n 2000\n"),
        ("a.txt", '"云栖"\t"30"\t"ns"\n量子态\t2000.0\tn\n'),
        ("a.txt", "词语;词频;词性\n云栖;30;ns\n量子态;2000;n\n"),
        ("a.md", "| word | count | tag |\n|---|---|---|\n| 云栖 | 30 | ns |\n|量子态|2000|n|\n"),
        ("a.csv", "云栖;30;ns\n量子态;2000;n\n;;\n"),
        ("a.csv", 'Terms,,\n\ntag,word,count,note\nns,云栖,30,"a\nb"\nn,量子态,2000,\n'),
    ],
)
def test_layouts_give_the_same_entries(saved, name, content):
    assert read_user_words(saved(content, name)) == ENTRIES


LINES = {
    "甲 30": ("甲", 30, None),
    "乙 2000": ("乙", 2000, None),
    "合计 2030": ("合计", 2030, None),
    "Total\t30": ("Total", 30, None),
    "Python 100": ("Python", 100, None),
    "鲎\t00": ("鲎", 0, None),
    "4K 7": ("4K", 7, None),
    "云栖": ("云栖", None, None),
    "云栖 30 地名": ("云栖", 30, "地名"),
    "云栖 ns 3 v 1": ("云栖", 4, "ns"),
    "原神 GAME": ("原神", None, "GAME"),
    "San Jose 4 ns": ("San Jose", 4, "ns"),
    "San Jose ns 4": ("San Jose", 4, "ns"),
    "维生素 C 9": ("维生素 C", 9, None),
    "Windows 11\t": ("Windows 11", None, None),
    "云原生/nz": ("云原生", None, "nz"),
    "春天/SEASON": ("春天", None, "SEASON"),
    "花/n": ("花", None, "n"),
    "TCP/IP/nz": ("TCP/IP", None, "nz"),
    "Python/n": ("Python", None, "n"),
    "TCP/IP": ("TCP/IP", None, None),
    "mg/l": ("mg/l", None, None),
    "输入/输出": ("输入/输出", None, None),
    "元/kg 3 q": ("元/kg", 3, "q"),
    "云原生/nz\t": ("云原生/nz", None, None),
    "种瓜得瓜，种豆得豆": ("种瓜得瓜，种豆得豆", None, None),
    "一不做,二不休 5 l": ("一不做,二不休", 5, "l"),
    "德、智、体": ("德、智、体", None, None),
    '"\tw': ('"', None, "w"),
    '"\t"': ('"', None, '"'),
    '"云栖"\t"3"': ("云栖", 3, None),
    '12"\t3\tq': ('12"', 3, "q"),
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_read_as_meant(saved, line):
    assert read_user_words(saved(line)) == [LINES[line]]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
def test_a_line_means_the_same_among_any_neighbours(saved, name):
    generator = random.Random(0)
    for _ in range(300):
        lines = generator.choices([*LINES, ""], k=generator.randint(2, 6))
        assert read_user_words(saved("\n".join(lines), name)) == [LINES[x] for x in lines if x]
        lines.append(generator.choice(["维生素 C", "Apple BRAND"]))
        with pytest.raises(Error, match=f"line {len(lines)}: .*may be one word"):
            read_user_words(saved("\n".join([*lines, "甲\tC", "Sony\tBRAND"]), name))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "甲 30\n乙 2000\n合计 2030\n"),
        ("a.csv", "甲,30\n乙,2000\n合计,2030\n"),
        ("a.tsv", "word\tcount\n甲\t30\n乙\t2000\n合计\t2030\n"),
    ],
)
def test_an_entry_that_adds_up_the_others_is_kept(saved, name, content):
    assert [word for word, _, _ in read_user_words(saved(content, name))] == ["甲", "乙", "合计"]


def test_listed_words_reach_the_model(zh):
    model = zh.with_words(io.StringIO("云原生/nz\n种瓜得瓜，种豆得豆\n"))
    assert ("云原生", "nz") in tagged(model, "我们做云原生")
    assert "种瓜得瓜，种豆得豆" in model.cut("俗话说种瓜得瓜，种豆得豆。")


def test_a_word_that_was_kept_from_being_a_formula_reads_back(saved):
    content = "word,tag,occurrences,score,example\n'=SUM,,7,2.5,'=SUM(1)\n'tis,v,3,1.0,\n"
    assert read_user_words(saved(content)) == [("=SUM", None, None), ("'tis", None, "v")]


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("a.txt", "维生素 D", "may be one word"),
        ("a.txt", "荣耀 X50", "may be one word"),
        ("a.txt", "小米 14 Ultra", "may be one word"),
        ("a.txt", "量子态 纠缠光", "may be one word"),
        ("a.txt", "花/n 开/v", "may be one word"),
        ("a.txt", "元/kg", "may be one word"),
        ("a.txt", "苹果/Apple", "may be one word"),
        ("a.txt", "量子态,20,n", "CSV"),
        ("a.txt", "量子态 2 000 n", "may be one word"),
        ("a.txt", "量子态\t2\t3", "too many values"),
        ("a.csv", "量子态;3.000", "not a frequency"),
        ("a.csv", '"量子态,3', "not closed"),
    ],
)
def test_a_doubtful_line_is_named(saved, name, line, cause):
    with pytest.raises(Error, match=f"line 2: .*{cause}"):
        read_user_words(saved(f"云栖\n{line}\n", name))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('"云\n栖",3\n', "line 1: the word holds a line break"),
        ("word,count\n云栖,NaN\n", "line 2: 'NaN' is not a frequency"),
        (",3,ns\n", "line 1: the word is missing"),
    ],
)
def test_a_doubtful_row_is_named(saved, content, message):
    with pytest.raises(Error, match=message):
        read_user_words(saved(content, "a.csv"))


def test_any_lines_are_read_or_refused(saved):
    generator = random.Random(0)
    pieces = [*'\t\t\n\n   ,;|"\xa0', "云", "a", "n", "7", "000", "合计", "word", "tag", "```"]
    for _ in range(1500):
        path = saved("".join(generator.choices(pieces, k=9)), generator.choice(["a", "a.csv"]))
        for reader in (read_user_words, read_tag_dictionary):
            try:
                assert all(reader(path))
            except Error as error:
                assert str(path) in str(error)


@pytest.mark.parametrize(
    "content",
    [
        "a\tDET\t90\nrun\tNOUN,VERB\t4\n",
        "a DET 90\nrun NOUN 3 VERB 1\n",
        "a DET\nrun\tNOUN\nrun VERB\n",
        "a\tDET\nrun\tNOUN, VERB\n",
        "```\na\tDET\nrun\tNOUN|VERB\n```\n",
        'Lexicon\nword,count,tags\na,n/a,DET\nrun,4,"NOUN;VERB"\n',
    ],
)
def test_tag_dictionaries(saved, content):
    assert read_tag_dictionary(saved(content)) == {"a": ["DET"], "run": ["NOUN", "VERB"]}


def test_a_tag_may_hold_signs_or_be_a_number(saved):
    tags = {",": [","], '"': ["''"], "že": ["J,-----"], "ran": ["V;PST"], "total": ["NN"]}
    assert read_tag_dictionary(saved("".join(f"{w}\t{t[0]}\n" for w, t in tags.items()))) == tags
    assert read_tag_dictionary(saved("word\ttag\na\t3\n")) == {"a": ["3"]}
    with pytest.raises(Error, match=r"line 1: .*numbers"):
        read_tag_dictionary(saved("a\t3\n"))


@pytest.mark.parametrize("line", ["My lexicon", "New York", "Total\t\t94"])
def test_a_line_without_tags_is_named(saved, line):
    with pytest.raises(Error, match=r"line 2: .*not a word and its tags"):
        read_tag_dictionary(saved(f"a DET\n{line}\n"))


def test_an_open_file_is_read_as_its_path(zh, saved):
    path = saved("\ufeff云栖 30 PLACE\r\n量子态 2000 n\r\n")
    with open(path, encoding="utf-8") as text, open(path, "rb") as binary:
        content = path.read_text("utf-8")
        for source in (text, binary, io.StringIO(content), content.splitlines(keepends=True)):
            assert ("云栖", "PLACE") in tagged(zh.with_words(source), "去云栖开会")
    with pytest.raises(Error, match="line of a dictionary"):
        zh.with_words(content.splitlines())


def test_the_hint_for_an_encoding_works(zh, saved):
    path = saved("云栖 PLACE\n", encoding="gbk")
    with pytest.raises(Error, match="with encoding=,"):
        zh.with_words(path)
    with pytest.raises(Error, match="with --words-encoding,"):
        read_user_words(path, encoding_option="--words-encoding")
    assert tagged(zh.with_words(path, encoding="gbk"), "云栖") == [("云栖", "PLACE")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("tag", ["CITY", "ADJ"])
def test_a_tag_holds_across_a_line_end(en, end, tag):
    model = en.with_words([("New Delhi", tag)])
    assert tagged(model, f"in New{end}Delhi", paragraphs=True)[1] == (f"New{end}Delhi", tag)


def test_a_tag_outside_the_tagset(en):
    model, words = en.with_words([("watch", "FILM")]), ["They", "watch", "that", "play"]
    taggings = model.n_best(words, 10_000)
    assert len({tuple(tags) for tags, _ in taggings}) == len(taggings) > 1
    assert {tags[1] for tags, _ in taggings} == {"FILM"}
    assert taggings[0].tags == model.predict([words])[0]
    assert sum(probability for _, probability in taggings) == pytest.approx(1, abs=1e-3)
    fixed = [None, "NOUN", None, None]
    assert model.predict([words], fixed=[fixed]) == en.predict([words], fixed=[fixed])
    assert model.probabilities(words, fixed=fixed)[1] == {"NOUN": pytest.approx(1)}


def test_probabilities_are_conditional_on_fixed_tags(en):
    words, fixed = ["to", "work"], ["ADP", None]
    paths = {tags[1]: odds for tags, odds in en.n_best(words, 1000) if tags[0] == "ADP"}
    expected = {tag: odds / sum(paths.values()) for tag, odds in paths.items()}
    assert en.probabilities(words, fixed=fixed)[1] == pytest.approx(expected, abs=1e-3)
    (confidences,) = en.confidences([words], [["ADP", "NOUN"]], fixed=[fixed])
    assert confidences == pytest.approx([1, expected["NOUN"]], abs=1e-3)
    with pytest.raises(Error, match="1 tags for the 2 words"):
        en.probabilities(words, fixed=["ADP"])


@pytest.mark.parametrize(
    ("word", "text", "matches"),
    [
        ("乾", "乾", True),
        ("乾", "干", False),
        ("髮", "發", False),
        ("后", "後", False),
        ("李乾", "李干", False),
        ("乾淨", "干净", True),
        ("貓", "猫", True),
        ("云计算", "雲計算", True),
        ("後端", "后端", True),
        ("ＡＩ芯片", "AI芯片", True),
    ],
)
def test_an_entry_matches_only_its_true_variants(zh, word, text, matches):
    model = zh.with_words([(word, "MINE")], force=True)
    assert ((text, "MINE") in tagged(model, f"说{text}吧")) == matches


def test_entries_that_fold_alike_keep_their_own_tags(zh):
    entries = [("乾", "A"), ("幹", "B"), ("李干", "C"), ("李乾", "D")]
    for order in (entries, [entries[n] for n in (1, 0, 2, 3)]):
        assert zh.with_words(order).tag([word for word, _ in entries]) == entries


@pytest.mark.parametrize("seed", range(20))
def test_forced_entries_are_the_leftmost_longest_matches(zh, seed):
    """However long an entry is, and wherever a soft hyphen falls inside it."""
    generator = random.Random(seed)
    entries = {"".join(generator.choices("甲乙丙丁", k=generator.randint(1, 5))) for _ in range(12)}
    text = "".join(
        x + "\xad" * (generator.random() < 0.2) for x in generator.choices("甲乙丙丁戊", k=300)
    )
    spellings = ["".join(x + "\xad?" for x in word) for word in sorted(entries, key=len)[::-1]]
    expected = {match.span() for match in re.finditer("|".join(spellings), text)}
    tokens = zh.with_words(sorted(entries), force=True).tokenize(text)
    assert expected
    assert expected <= {(token.start, token.end) for token in tokens}
