"""Chinese words, search terms and user words."""

import pytest

from hmm_tagger import Error, load, train


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("访问https://example.com/x?y=1了解", "https://example.com/x?y=1"),
        ("写信给a.b@example.com就好", "a.b@example.com"),
        ("他在2031-07-04的早上出发", "2031-07-04"),
        ("增长了12.5%左右", "12.5%"),
        ("只有7％的人", "7％"),
        ("火车08:15到站", "08:15"),
        ("老师叫Gödel，学生叫Bob", "Bob"),
        ("安装v2.0.1版", "v2.0.1"),
        ("这是ＸＹＺ公司", "ＸＹＺ"),
        ("真棒👩‍💻啊", "👩‍💻"),
        ("等等……好吧", "……"),
        ("這個問題很複雜", "問題"),
    ],
)
def test_mixed_text(zh, text, whole):
    assert whole in zh.cut(text)


@pytest.mark.parametrize("sign", [*".,/\\~～#@*+=|_^&【】()<>《》!?:;", "..", ".....", "~~~"])
def test_a_sign_is_not_glued_to_a_word(zh, sign):
    for before, after in [("外面很冷", "多穿点"), ("味道一般", "偏咸"), ("蒹葭", "鹧鸪")]:
        assert sign in zh.cut(before + sign + after)


def test_signs_join_words_only_as_the_corpus_shows():
    names = [[f"{a}·{b}", "来", "了", "/"] for a, b in zip("甲乙丙丁", "戊己庚辛", strict=True)]
    long_words = [["子丑寅卯辰", "巳午未申酉", "/", "天地玄黄"], ["宇宙洪荒", "/", "日月盈昃"]]
    model = train([*names, *long_words, ["T恤", "和", "AI", "和", "PC", "来"]] * 2, segment=True)
    assert model.cut("丁·戊来了") == ["丁·戊", "来", "了"]
    assert "/" in model.cut("子丑/卯辰")
    assert "QQ" in model.cut("子丑QQ卯辰")
    assert "T恤" in model.cut("和T恤")


def test_two_latin_letters_do_not_join_where_one_does(zh):
    assert "大V" in zh.cut("他是微博大V")
    assert "VR" in zh.cut("三大VR厂商")


def test_the_traditional_particle_cuts_as_the_simplified_one(zh):
    assert zh.cut("她拿著傘站著") == ["她", "拿", "著", "傘", "站", "著"]
    assert {"著名", "著作", "显著"} <= set(zh.cut("这位著名学者的著作影响显著"))
    assert zh.cut("看着名单") == ["看", "着", "名单"]


def test_tags_depend_on_context(zh):
    assert [x.tag for x in zh.analyze("领导要领导大家") if x.text == "领导"] == ["n", "v"]


def test_whole_names(zh):
    text = "记者王小明和刘建国报道"
    assert zh.cut(text) == ["记者", "王", "小明", "和", "刘", "建国", "报道"]
    assert zh.cut(text, whole_names=True) == ["记者", "王小明", "和", "刘建国", "报道"]
    assert [(x.text, x.tag) for x in zh.analyze(text, whole_names=True)][1] == ("王小明", "nr")
    assert {"王", "小明", "王小明", "刘建国"} <= set(zh.cut_for_search(text))


def test_whole_names_need_a_model_that_has_names(en):
    for model in (load("zh-ud"), train([["王", "小明", "来"]], segment=True)):
        for call in (model.cut, model.tokenize):
            with pytest.raises(Error, match="no names"):
                call("王小明来", whole_names=True)
        assert "来" in model.cut_for_search("王小明来")
    assert en.analyze("Ann Lee came", whole_names=True) == en.analyze("Ann Lee came")


def test_search_terms_come_with_offsets(zh):
    assert zh.search_spans("在 科学院") == [
        ("在", 0, 1),
        ("科学", 2, 4),
        ("院", 4, 5),
        ("学院", 3, 5),
        ("科学院", 2, 5),
    ]


def test_a_segmenter_trains_and_adapts(tagged_chinese, zh):
    words = [[word for word, _ in sentence] for sentence in tagged_chinese]
    model = train(words, segment=True)
    assert model.cut_batch(map("".join, words)) == words
    assert train(words[9:], base=train(words[:9], segment=True)).to_bytes() == model.to_bytes()
    assert not model.tags


@pytest.mark.parametrize(
    "entry", ["量子纠缠态", "Los Angeles", "*ST海龙", "约翰·列侬", "𩸽鱼", "C++11标准"]
)
def test_a_user_word_comes_out_whole(zh, entry):
    text = f"我们谈到{entry}的时候"
    before = zh.cut(text)
    assert entry in zh.with_words([entry]).cut(text)
    assert zh.cut(text) == before


def test_user_words_give_way_to_clear_context(zh):
    model = zh.with_words(["和服", "学生会"])
    assert model.cut("产品和服务") == ["产品", "和", "服务"]
    assert "和服" in model.cut("她穿着和服")
    assert zh.with_words(["和服"], force=True).cut("产品和服务") == ["产品", "和服", "务"]
    assert "和服" in zh.with_words([("和服", 10**12)]).cut("产品和服务")


def test_user_words_never_cut_into_latin_words_or_numbers(zh):
    assert zh.with_words(["ID", "3G", "12"], force=True).cut("VIDEO 13G 3.12") == [
        "VIDEO",
        " ",
        "13G",
        " ",
        "3.12",
    ]


def test_forced_words_are_leftmost_longest(zh):
    assert (
        zh.with_words(["甲乙", "甲乙丙", "丙丁戊己"], force=True).cut("甲乙丙丁戊己")[0] == "甲乙丙"
    )


def test_frequency_zero_splits(zh):
    assert zh.with_words([("今天", 0)]).cut("今天下雨")[:2] == ["今", "天"]


def test_an_entry_keeps_its_tag(zh, en):
    assert ("云栖", "PLACE") in [
        (x.text, x.tag) for x in zh.with_words([("云栖", "PLACE")]).analyze("去云栖开会")
    ]
    model = en.with_words([("San Jose", "CITY"), ("book", "ADJ")])
    assert [x.tag for x in model.analyze("a book in San Jose")] == ["DET", "ADJ", "ADP", "CITY"]
    assert model.tag(["San Jose"]) == [("San Jose", "CITY")]


def test_an_entry_spans_a_line_break_only_in_wrapped_text(en):
    model = en.with_words(["San Jose"])
    assert model.cut("San\nJose") == ["San", "\n", "Jose"]
    assert model.sentences("San\r\nJose San\n\nJose", paragraphs=True) == [
        ["San\r\nJose", "San"],
        ["Jose"],
    ]


def test_jieba_dictionary_files(zh, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(
        "\ufeff云栖 3 NS\r\n\r\n量子态 nz\r\n纠缠光\t5\r\nWindows 11\t\r\n",
        encoding="utf-8",
        newline="",
    )
    tokens = {
        x.text: x.tag for x in zh.with_words(path).analyze("云栖，量子态，纠缠光，Windows 11")
    }
    assert (tokens["云栖"], tokens["量子态"]) == ("NS", "nz")
    assert {"纠缠光", "Windows 11"} <= set(tokens)


@pytest.mark.parametrize("line", ["维生素 C", "machine learning"])
def test_an_ambiguous_line_is_named(zh, tmp_path, line):
    path = tmp_path / "words.txt"
    path.write_text(f"云栖\n{line}\n", encoding="utf-8")
    with pytest.raises(Error, match=r"line 2: .* tab"):
        zh.with_words(path)


@pytest.mark.parametrize(
    "entries", [None, [None], [""], [("a", -1)], [("a", "b", "c")], ["a" * 999]]
)
def test_bad_entries_are_refused(zh, entries):
    with pytest.raises(Error):
        zh.with_words(entries)
