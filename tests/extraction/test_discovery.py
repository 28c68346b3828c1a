import pytest

import hmm_tagger
from hmm_tagger import discover_words
from hmm_tagger.extraction import discovery

TEXTS = ["他的魂环亮了。", "魂环是紫色的。", "她没有魂环。", "大家都看着魂环。"]


def words(texts, model, **settings):
    return [word for word, _ in discover_words(texts, model, **settings)]


def test_only_what_recurs_and_is_lacking(zh, en):
    assert words(iter(TEXTS), zh) == ["魂环"]
    assert words(TEXTS, zh, min_count=5) == []
    assert words(TEXTS, zh.with_words(["魂环"])) == []
    assert words(["我们在北京学习经济理论。"] * 9, zh) == []
    assert words(["The zorblat ate. A zorblat slept. My zorblat won."], en) == ["zorblat"]


def test_frequent_words_outlast_forgetting(zh, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_CANDIDATES", 100)
    noise = [f"word{n}" for n in range(1000)]
    assert words([*TEXTS, *noise], zh) == ["魂环"]
    assert len(words(noise * 3, zh)) <= 100


def test_a_string_is_not_a_list_of_texts(zh):
    with pytest.raises(hmm_tagger.Error, match="list of strings"):
        discover_words(TEXTS[0], zh)


def test_learnt_words_are_those_whose_cut_changed(zh):
    texts = ["他买了红色汽车。", "红色汽车很快。"]
    (new,) = discovery.learnt_words(texts, zh, zh.with_words(["红色汽车"]))
    assert (new.word, new.occurrences) == ("红色汽车", 2)


@pytest.mark.parametrize(("name", "gain"), [("novel", 0.01), ("medicine", 0)])
def test_discovered_words_help(zh, corpora, name, gain):
    gold = list(hmm_tagger.read_corpus(corpora / f"domains/{name}.txt"))
    adapted = zh.with_words(words(map("".join, gold), zh))
    before, after = (hmm_tagger.evaluate(x, gold).segmentation.f1 for x in (zh, adapted))
    assert after > before + gain


def test_part_of_a_new_word_is_listed_only_if_it_also_stands_alone(zh):
    texts = [text.replace("魂环", "魂环戒指") for text in TEXTS]
    assert words(texts, zh) == ["魂环戒指"]
    assert "魂环" in words(texts + TEXTS, zh)


def test_one_common_piece_does_not_hide_a_word(zh):
    split = zh.with_words([("魑", "n"), ("魃", "n")], force=True)
    texts = ["他看见魑魃来了。", "魑魃是红色的。", "她没有魑魃。"]
    assert words([*texts, *["魃。"] * 4], split) == ["魑魃"]
    assert words([*texts, *["魃。", "魑。"] * 4], split) == []
