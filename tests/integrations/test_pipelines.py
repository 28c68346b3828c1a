"""Models inside other libraries, threads and processes."""

import copy
import multiprocessing
import pickle
import random
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import hmm_tagger

TEXTS = ["我们研究量子纠缠态", "今天北京下雨", "量子纠缠态很难", "明天上海下雨"] * 3


@pytest.fixture(scope="module")
def model(zh):
    return zh.with_words([("量子纠缠态", "TERM")])


def test_pickles_and_copies_keep_user_words(model):
    assert len(pickle.dumps(model)) < 1000  # a shipped model travels as its name
    for analyze in (pickle.loads(pickle.dumps(model.analyze)), copy.deepcopy(model.analyze)):
        assert analyze(TEXTS[0]) == model.analyze(TEXTS[0])
    assert pickle.loads(pickle.dumps(model.analyze(TEXTS[0])))[-1].tag == "TERM"


def test_threads_share_a_model(model):
    texts = [text * (1 + n * 7) for n, text in enumerate(TEXTS * 5)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(model.analyze, texts)) == model.analyze_batch(texts)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_process_pools(model, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(model.cut, TEXTS) == model.cut_batch(TEXTS)


def test_scikit_learn(model):
    vectorizer = clone(TfidfVectorizer(tokenizer=model.cut, token_pattern=None, lowercase=False))
    assert "量子纠缠态" in vectorizer.fit(TEXTS).vocabulary_
    scores = cross_val_score(
        make_pipeline(vectorizer, MultinomialNB()), TEXTS, [0, 1] * 6, cv=2, n_jobs=2
    )
    assert list(scores) == [1, 1]


def test_scikit_learn_keeps_the_case_of_user_words(zh):
    cut = zh.with_words(["BERT向量"]).cut
    vectorizer = TfidfVectorizer(tokenizer=cut, token_pattern=None, lowercase=False)
    assert "BERT向量" in vectorizer.fit(["计算BERT向量"]).vocabulary_


def test_pandas_column_with_missing_values(en):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"text": ["Go home", None, "", float("nan"), "Stop"]}, index=[*"abcde"])
    frame["token"] = en.analyze_batch(frame["text"].fillna(""))
    tokens = frame.explode("token").dropna(subset="token")["token"]
    assert [(key, x.text) for key, x in tokens.items()] == [
        ("a", "Go"),
        ("a", "home"),
        ("e", "Stop"),
    ]


def test_dask_workers_need_no_model_file(tagged_chinese, tmp_path):
    bag = pytest.importorskip("dask.bag")
    hmm_tagger.train(tagged_chinese, segment=True).save(tmp_path / "a.hmm")
    model = hmm_tagger.load(tmp_path / "a.hmm")
    (tmp_path / "a.hmm").unlink()
    assert bag.from_sequence(TEXTS, npartitions=2).map(model.cut).compute(
        scheduler="processes"
    ) == model.cut_batch(TEXTS)


def test_nltk(en, tagged):
    from hmm_tagger.integrations.nltk import Tagger, Tokenizer

    assert Tagger(en).accuracy(tagged) == hmm_tagger.evaluate(en, tagged).accuracy
    assert Tokenizer(en).tokenize_sents(["Don't  go"]) == [["Do", "n't", "go"]]
    assert list(Tokenizer(en).span_tokenize("Don't  go")) == [(0, 2), (2, 5), (7, 9)]


def test_nltk_backoff(en):
    from nltk.tag import UnigramTagger

    from hmm_tagger.integrations.nltk import Tagger

    tagger = UnigramTagger([[("They", "WHO"), ("left", "VERB")]], backoff=Tagger(en))
    words = ["They", "book", "a", "book"]
    assert [tag for _, tag in tagger.tag(words)] == ["WHO", "VERB", "DET", "NOUN"]
    words[0] = "The"
    assert tagger.tag(words) == en.tag(words)


def test_spacy_keeps_any_text(en):
    pytest.importorskip("spacy")
    from hmm_tagger.integrations.spacy import pipeline

    generator = random.Random(0)
    texts = ["".join(generator.choices("a中.  \n\u0301\u200d\xa0", k=6)) for _ in range(500)]
    assert [doc.text for doc in pipeline(en).tokenizer.pipe(texts)] == texts


def test_spacy_gives_pos_for_penn_tags():
    pytest.importorskip("spacy")
    from hmm_tagger.integrations.spacy import pipeline

    doc = pipeline("en-ptb", "en")("Ann is selling old books.")
    assert [x.pos_ for x in doc] == ["PROPN", "AUX", "VERB", "ADJ", "NOUN", "PUNCT"]


def test_spacy_saves_user_words_and_their_tags(tmp_path):
    spacy = pytest.importorskip("spacy")
    from hmm_tagger.integrations.spacy import Tokenizer, pipeline

    model = hmm_tagger.load("zh-ud").with_words([("量子纠缠态", "TERM")])
    tokenizer = {"@tokenizers": "hmm_tagger.Tokenizer.v1", "model": "zh-ud"}
    by_hand = spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})
    by_hand.add_pipe("hmm_tagger", config={"model": "zh-ud"})
    by_hand.tokenizer = Tokenizer(by_hand.vocab, model)
    for nlp in (pipeline(model, "zh"), by_hand):
        nlp.to_disk(tmp_path)
        for copied in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
            last = copied("研究量子纠缠态")[-1]
            assert (last.text, last.tag_, last.pos_) == ("量子纠缠态", "TERM", "X")


def test_the_notice_covers_each_licence_of_the_package():
    root = Path(__file__).parents[2]
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    listed = re.findall(r"^\| `([\w.-]+)` \|", (root / "models/NOTICE.md").read_text("utf-8"), re.M)
    assert listed and sorted(project["license"].split(" AND ")) == sorted(listed)


def test_spacy(model, tmp_path):
    spacy = pytest.importorskip("spacy")
    from hmm_tagger.integrations.spacy import Tokenizer

    english = spacy.blank("en")
    english.add_pipe("hmm_tagger")
    assert [x.pos_ for x in english("They book\n a book.")] == [
        "PRON",
        "VERB",
        "SPACE",
        "DET",
        "NOUN",
        "PUNCT",
    ]

    nlp = spacy.blank(
        "zh", config={"nlp": {"tokenizer": {"@tokenizers": "hmm_tagger.Tokenizer.v1"}}}
    )
    nlp.tokenizer = Tokenizer(nlp.vocab, model)
    nlp.add_pipe("hmm_tagger", config={"model": "zh"})
    nlp.to_disk(tmp_path)
    text = " 研究量子纠缠态。  下雨 了\n"
    for pipeline in (nlp, spacy.load(tmp_path)):
        doc = pipeline(text)
        assert (doc.text, len(list(doc.sents))) == (text, 2)
        assert (doc[3].text, doc[3].tag_) == ("。", "w")
        assert doc[2].text == "量子纠缠态"
        assert len(pipeline("")) == 0
