"""A table holds what the calls that make objects give, whatever holds the texts."""

import json
import pickle

import pytest

from hmm_tagger import Error, Passage


def rows_of(table):
    return list(zip(*table.values(), strict=True))


def expected_rows(table, results):
    fields = list(table)[1:]
    return [(n, *(getattr(x, f) for f in fields)) for n, xs in enumerate(results) for x in xs]


@pytest.mark.parametrize(
    "switches", [{}, {"terms": True, "paragraphs": True}, {"confidence": True}]
)
def test_tokens_are_those_of_annotate(subject, switches):
    model, texts = subject.model, ["", *subject.sentences[:40], "It's ﬁne,\nshe's go\xadne."]
    if not model.tags and "confidence" in switches:
        with pytest.raises(Error):
            model.table(texts, **switches)
        return
    texts.append("\n".join(texts * (1 + 20_000 // sum(map(len, texts)))))  # This is read in pieces.
    for given in (texts, [Passage(words=["a", "b"]), *texts[:9]]):
        table = model.table(given, **switches)
        tokens = model.annotate(given, tags=bool(model.tags), **switches)
        assert rows_of(table) == expected_rows(table, tokens)
        assert ("lemma" in table, "features" in table) == (model.has_lemmas, model.has_features)


@pytest.mark.parametrize("of", ["entities", "noun_phrases"])
def test_mentions_are_those_of_their_call(en, of):
    texts = ["Ann Lee left Paris.", "", "The old dog saw Bob."]
    table = en.table(texts, of=of)
    assert list(table) == ["document", "text", "type", "start", "end", "confidence"]
    assert rows_of(table) == expected_rows(table, getattr(en, f"{of}_batch")(texts)) != []


def test_every_kind_of_column_goes_in_and_the_table_goes_into_each(zh):
    pd, pl, pa = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))
    texts = ["服务很好", None, "价格高"]
    table, words = zh.table(texts), zh.content_words_batch(texts)
    assert table["document"] == [0, 0, 0, 2, 2]
    columns = [pd.Series(texts, index=[7, 8, 9], dtype=x) for x in (object, "string", "category")]
    columns += [pl.Series(texts), pa.array(texts), pa.chunked_array([texts[:1], texts[1:]])]
    for column in [*columns, pd.Series(texts).to_numpy()]:
        assert zh.table(column) == table
        assert zh.content_words_batch(column) == words
        assert zh.count_words(column).total() == 4
    assert pd.DataFrame(table).to_dict("list") == pl.DataFrame(table).to_dict(as_series=False)
    assert pa.table(table).to_pydict() == json.loads(json.dumps(table)) == table
    assert pickle.loads(pickle.dumps(table)) == table
    assert pd.DataFrame(zh.table([]))["start"].dtype == "int64"
    for frame in (pd.DataFrame(table), pl.DataFrame(table), pa.table(table)):
        for call in (zh.table, zh.count_words, zh.content_words_batch, zh.cut_batch):
            with pytest.raises(Error, match="one of its columns"):
                call(frame)


@pytest.mark.parametrize("of", ["tokens", "entities"])
def test_a_table_without_rows_still_has_a_column_of_strings(en, of):
    frame = pytest.importorskip("pandas").DataFrame(en.table([None, ""], of=of))
    assert frame["text"].str.lower().tolist() == []


def test_a_column_of_integers_keeps_whatever_is_put_in_it(en):
    pd, table = pytest.importorskip("pandas"), en.table(["Dogs bark"])
    table["start"][0], table["end"][0] = 0.5, None
    frame = pd.DataFrame(table)
    assert frame["start"].tolist() == [0.5, 5]
    assert frame["end"].isna().tolist() == [True, False]


@pytest.mark.parametrize(
    "arguments",
    [{"texts": "one"}, {"texts": [7]}, {"of": "words"}, {"of": "entities", "terms": True}],
)
def test_what_cannot_be_used_is_refused(en, arguments):
    with pytest.raises(Error):
        en.table(**{"texts": ["a"]} | arguments)
