"""Chunks and entities: only legal label sequences are decoded, and scores agree with seqeval."""

import json
import random
import re
from itertools import product

import pytest
from seqeval import metrics

from hmm_tagger import Error, Model, evaluate, read_corpus, spans_of_tags, spans_of_tokens, train
from hmm_tagger.base.buffers import json_array
from hmm_tagger.engine import parts_of
from hmm_tagger.evaluation import confidence_interval, evaluate_output
from hmm_tagger.storage.migrations.format_1 import new_tagger
from hmm_tagger.tagging.span_rules import span_rules
from hmm_tagger.tagging.spans import NO_SPAN, Scheme, label_of
from hmm_tagger.tagging.tables import TagTables, tagged_words_in

# Each scheme as a pattern over labels written without their hyphens, such as "BxIxO".
LEGAL = {
    "BIO": r"(O|B(.)(I\2)*)*",
    "BIOES": r"(O|S.|B(.)(I\2)*E\2)*",
    "BILOU": r"(O|U.|B(.)(I\2)*L\2)*",
    "IOB1": r"(O|I(.)([IB]\2)*)*",
}


def is_legal(tags, scheme):
    return bool(re.fullmatch(LEGAL[scheme], "".join(tags).replace("-", "")))


def random_sentence(generator, scheme):
    """Words follow their labels closely, so that many have only one plausible label."""
    tags = []
    for kind in generator.choices("xyO", k=generator.randint(1, 5)):
        size = generator.randint(1, 3)
        places = "B" + "I" * (size - 1)
        if scheme == "IOB1" and not (tags and tags[-1].endswith(kind)):
            places = "I" * size
        elif scheme in ("BIOES", "BILOU"):
            end, single = "ES" if scheme == "BIOES" else "LU"
            places = places[:-1] + end if size > 1 else single
        tags += ["O"] if kind == "O" else [f"{place}-{kind}" for place in places]
    return [(f"{tag[0]}{tag[-1]}{generator.choice('ab')}".lower(), tag) for tag in tags]


@pytest.fixture(scope="module", params=LEGAL)
def chunker(request):
    generator = random.Random(0)
    corpus = [random_sentence(generator, request.param) for _ in range(1500)]
    words = sorted({word for sentence in corpus for word, _ in sentence})
    return request.param, train(corpus), [*words, "Unheard", "7", "😀", "中"], corpus


def test_every_way_to_decode_gives_a_legal_sequence(chunker):
    scheme, model, vocabulary, _ = chunker
    generator = random.Random(1)
    for _ in range(200):
        words = generator.choices(vocabulary, k=generator.randint(1, 7))
        taggings = model.n_best(words, 50)
        found = [model.predict([words], decoding=x)[0] for x in ("viterbi", "posterior")]
        assert all(is_legal(tags, scheme) for tags in found + [x.tags for x in taggings]), words
        if len(taggings) < 50:  # no probability is left for an illegal sequence
            assert sum(x.probability for x in taggings) == pytest.approx(1)


def test_open_tags_suit_the_fixed_ones(chunker):
    scheme, model, vocabulary, corpus = chunker
    generator = random.Random(2)
    for sentence in corpus[:400]:
        words = generator.choices(vocabulary, k=len(sentence))
        fixed = [tag if generator.random() < 0.4 else None for _, tag in sentence]
        for decoding in ("viterbi", "posterior"):
            (tags,) = model.predict([words], fixed=[fixed], decoding=decoding)
            assert is_legal(tags, scheme), (words, fixed)
            assert all(wanted in (None, tag) for wanted, tag in zip(fixed, tags, strict=True))


def test_fixed_tags_that_clash_are_kept(chunker):
    _, model, vocabulary, _ = chunker
    for pair in product(model.tags, repeat=2):
        odds = model.probabilities(vocabulary[:3], fixed=[*pair, None])
        assert odds[:2] == [{tag: pytest.approx(1)} for tag in pair]
        assert sum(odds[2].values()) == pytest.approx(1)


def test_the_corpus_comes_back_in_its_own_scheme(chunker):
    _, model, _, corpus = chunker
    assert evaluate(model, corpus[:200]).accuracy == 1


def test_a_model_that_did_not_record_its_scheme_keeps_to_it(chunker):
    scheme, model, vocabulary, _ = chunker
    tagger = parts_of(model).tagger
    description = {x: value for x, value in tagger.description.items() if x != "span_scheme"}
    arrays = tagger.arrays | {"entries": json_array(tagged_words_in(tagger.arrays))}
    older = Model(parts_of(model)._replace(tagger=TagTables(*new_tagger(description, arrays))))
    assert all(is_legal(tags, scheme) for tags in older.predict(product(vocabulary, repeat=2)))


@pytest.mark.parametrize("places", ["BI", "BIES"])
def test_span_scores_agree_with_seqeval(places):
    generator = random.Random(3)
    labels = ["O", *(f"{place}-{kind}" for place in places for kind in ("PER", "WORK-OF-ART"))]
    gold = [generator.choices(labels, k=generator.randint(1, 9)) for _ in range(300)]
    found = [[x if generator.random() < 0.8 else generator.choice(labels) for x in y] for y in gold]
    result = evaluate_output(*([[("w", x) for x in y] for y in side] for side in (found, gold)))
    report = metrics.classification_report(gold, found, output_dict=True)
    for name, ours in {"micro avg": result.spans.matches, **result.spans.per_type()}.items():
        theirs = [report[name][x] for x in ("precision", "recall", "f1-score", "support")]
        assert [ours.precision, ours.recall, ours.f1, ours.expected] == pytest.approx(theirs)
    low, high = confidence_interval(result)
    assert low < result.span_f1 < high


def test_spans_slice_the_words_and_the_text(en):
    assert spans_of_tags(["U-a", "B-b", "L-b", "O", "I-a"]) == [
        ("a", 0, 1), ("b", 1, 3), ("a", 4, 5)
    ]  # fmt: skip
    model = train([[("Ann", "I-PER"), ("Lee", "I-PER"), ("met", "O"), ("Bo", "I-PER")]] * 9)
    text = "Ann  Lee met Bo\nAnn Lee"
    spans = spans_of_tokens(model.analyze(text))
    assert [text[x.start : x.end] for x in spans] == ["Ann  Lee", "Bo", "Ann Lee"]
    with pytest.raises(Error, match="marks no span"):
        spans_of_tokens(en.analyze(text))
    with pytest.raises(Error, match="spans_of_tokens"):
        spans_of_tags(model.analyze(text))


def test_the_command_leads_with_spans(run, tmp_path, en, tagged):
    (tmp_path / "gold.txt").write_text("a/B-NP cat/I-NP sat/B-VP\n")
    (tmp_path / "out.txt").write_text("a/B-NP cat/B-NP sat/B-VP\n")
    command = "evaluate", tmp_path / "gold.txt", "--predicted", tmp_path / "out.txt"
    assert run(*command).split("\n")[1].split() == ["All", "types", "33.33", "50.00", "40.00", "2"]
    assert json.loads(run(*command, "--json"))["spans"]["per_type"]["VP"]["f1"] == 1
    assert evaluate(en, tagged).spans is None


def test_chunking_conll_2000_from_words_alone(corpora):
    folder = corpora / "nltk_data/corpora/conll2000"
    training, test = (read_corpus(folder / x, tag_column=3) for x in ("train.txt", "test.txt"))
    assert evaluate(train(training), test).span_f1 >= 0.91


@pytest.mark.parametrize("marks", list(product([False, True], repeat=2)))
def test_the_rules_are_those_of_every_pair_of_labels(marks):
    generator, scheme = random.Random(0), Scheme(*marks)
    possible = ["O", *(place + kind for place in "BIESM" for kind in ("", "-x", "-y"))]
    for size in [*range(1, len(possible) + 1)] * 3:
        tags = generator.sample(possible, size)
        labels = [NO_SPAN, *map(label_of, tags)]
        pairs = list(product(labels, repeat=2))
        assert span_rules(tags, scheme) == (
            bytes(scheme.allows(x, z) for x, z in pairs),
            bytes(
                any(scheme.allows(x, y) and scheme.allows(y, z) for y in labels[1:])
                for x, z in pairs
            ),
            bytes(x.adjoins(z) for x, z in pairs),
        )


def test_a_large_tagset_is_not_asked_about_pair_by_pair(monkeypatch):
    tags = ["O", *(f"{place}-{kind}" for kind in range(1000) for place in "BI")]
    asked, allows = [], Scheme.allows
    monkeypatch.setattr(Scheme, "allows", lambda *pair: asked.append(pair) or allows(*pair))
    assert len(span_rules(tags, Scheme(True, False)).follows) == 2002**2
    assert len(asked) < 10 * len(tags)
