import pytest


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        (["--method", "textrank"], {"method": "textrank"}),
        (["--tags", "VERB,ADJ"], {"tags": ["VERB", "ADJ"]}),
        (["--stop-words", "stop"], {"stop_words": ["solar"]}),
        (["--no-phrases"], {"phrases": False}),
    ],
)
def test_options_for_keywords_reach_the_model(run, tmp_path, en, options, settings):
    text = "Zebras graze. Farms put solar panels on old barns, and sell the power of solar panels."
    (tmp_path / "stop").write_text("solar\n")
    expected = [term for term, _ in en.keywords(text, 10, **settings)]
    assert expected != [term for term, _ in en.keywords(text, 10)]
    assert run("keywords", "--text", text, *options) == "\t".join(expected) + "\n"


def test_the_tags_of_one_model_suit_a_table_without_naming_it(run, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n\n1,米饭太少了\n2,Rice is good\n", encoding="utf-8")
    found = run("keywords", "a.csv", "--tags", "n")
    assert found == "id,text,keywords\n\n1,米饭太少了,米饭\n2,Rice is good,\n"
