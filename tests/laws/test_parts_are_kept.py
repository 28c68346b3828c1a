"""No step loses a part: whatever a model has learnt is still there, and still acts."""

import pickle
import random
from functools import cache, partial
from pathlib import Path

import pytest

import hmm_tagger
from hmm_tagger import baum_welch, read_corpus, train
from hmm_tagger.base.tallies import Tallied
from hmm_tagger.engine import parts_of
from hmm_tagger.storage.parts import SHIPPED, SPANS, Parts

TREEBANK = Path(__file__).parents[1] / "data" / "treebank.conllu"
MAY_CHANGE = ("about", "shipped_name")
CHAINS = 4


def adapt(model, texts, _folder):
    """To one sentence of its own output, which shows no lemma, feature or multiword token."""
    if not model.tags:
        return train([model.cut(texts[0])], base=model)
    words = [word for token in model.analyze(texts[0]) for word in token.words or [token]]
    return train([model.tag([word.text for word in words])], base=model)


def learn_from_text(model, texts, _folder):
    return baum_welch(texts, base=model).model


def learn_from_words(model, texts, _folder):
    return baum_welch([words for x in texts for words in model.sentences(x)], base=model).model


def add_word(model, _texts, _folder):
    return model.with_words([f"Qux {len(parts_of(model).word_lists())} Zed"], force=True)


def save(model, _texts, folder):
    model.save(folder / "saved.hmm")
    return hmm_tagger.load(folder / "saved.hmm")


def send(model, _texts, _folder):
    return pickle.loads(pickle.dumps(model))


def teach_type(model, _texts, _folder):
    return train([[("qzx", "B-NEW"), ("!", "O")]], base=model, spans="entities")


LEARNING = (adapt, learn_from_text, learn_from_words)
COPYING = (add_word, save, send)
SHIPPED_LEARNING = {
    "en": [adapt],
    "en-ptb": [],  # It has the same parts as en.
    "zh": [learn_from_words],
    "zh-ud": [learn_from_text],
}
STEPS = (*LEARNING, teach_type, *COPYING)


def answers(model, texts):
    """All that the model says of each token and each span, by its place."""
    found = model.annotate(texts, tags=bool(model.tags), terms=True)
    finders = {
        "entities": partial(model.entities_batch, types="all"),
        "noun_phrases": model.noun_phrases_batch,
    }
    spans = {
        (number, span.start, span.end, part): span.type
        for part in parts_of(model).tables().keys() & SPANS.keys()
        for number, mentions in enumerate(finders[part](texts))
        for span in mentions
    }
    return spans | {
        (number, token.start, token.end): (
            token.sentence,
            [(word.text, word.tag, word.lemma, word.features) for word in token.words or [token]],
        )
        for number, tokens in enumerate(found)
        for token in tokens
    }


def effects(model, texts):
    """For each part that a model can do without, the answers that it has to thank that part for."""
    given = answers(model, texts)
    found = {}
    for name in parts_of(model).tables().keys() & Parts._field_defaults.keys():
        without = answers(hmm_tagger.Model(parts_of(model)._replace(**{name: None})), texts)
        found[name] = {place: x for place, x in given.items() if without.get(place) != x}
    return found


def assert_parts_are_there(before, after):
    for name, old in parts_of(before)._asdict().items():
        new = getattr(parts_of(after), name)
        if old is None or name in MAY_CHANGE:
            continue
        assert new is not None, name
        if isinstance(old, Tallied):
            assert old.tally() <= new.tally(), name
        elif isinstance(old, str | bool):
            assert new == old, name
    assert set(before.entity_types) <= set(after.entity_types)
    assert set(before.labels) <= set(after.labels)
    assert before.about.keys() <= after.about.keys()
    lists = parts_of(before).word_lists()
    assert parts_of(after).word_lists()[: len(lists)] == lists
    for word, *_ in (entry for entries, _ in lists for entry in entries):
        assert after.cut(word) == [word]


def assert_parts_act(wanted, model, texts):
    """Learning may change a close call, but no more."""
    given = answers(model, texts)
    for name, effect in wanted.items():
        kept = sum(given.get(place) == answer for place, answer in effect.items())
        assert kept >= 0.95 * len(effect), name


def assert_no_rival_is_learnt(before, after, texts):
    """A token that is read as other words must not become a word, which would compete with them."""
    for tokens in before.annotate(texts, tags=bool(before.tags)):
        for token in tokens:
            assert not token.words or after.knows(token.text) == before.knows(token.text), token


def chains(kind):
    """Estimating a shipped model takes seconds, so each way of learning is tried on one of them."""
    generator = random.Random(kind)
    if kind in SHIPPED:
        yield [add_word, send, teach_type, *SHIPPED_LEARNING[kind], save]
        return
    for _ in range(CHAINS):
        yield generator.sample(STEPS, len(STEPS))


def test_no_chain_of_steps_loses_a_part(subject, tmp_path):
    texts = subject.sentences[:40]
    wanted = effects(subject.model, texts)
    for chain in chains(subject.kind):
        model = subject.model
        for step in chain:
            before, model = model, step(model, texts, tmp_path)
            assert_parts_are_there(before, model)
            assert_parts_act(wanted, model, texts)
            assert_no_rival_is_learnt(before, model, texts)
            if step in COPYING:
                assert answers(model, texts) == answers(before, texts), step.__name__


@cache
def treebank_model():
    treebank = read_corpus(TREEBANK)
    return train(treebank, features=True), [passage.text for passage in treebank.passages()]


def test_the_texts_show_what_the_parts_do():
    found = effects(*treebank_model())
    assert all(found[name] for name in ("lemmas", "features", "multiwords"))


@pytest.mark.parametrize("start", ["--base", "--tagged"])
def test_the_command_loses_no_part(run, tmp_path, start):
    model, texts = treebank_model()
    model.save(base := tmp_path / "base.hmm")
    (raw := tmp_path / "raw.txt").write_text("\n".join(texts), encoding="utf-8")
    options = [base] if start == "--base" else [TREEBANK, "--features"]
    run("baum-welch", raw, start, *options, "-o", tmp_path / "learnt.hmm")
    learnt = hmm_tagger.load(tmp_path / "learnt.hmm")
    assert_parts_are_there(model, learnt)
    assert_parts_act(effects(model, texts), learnt, texts)
    assert_no_rival_is_learnt(model, learnt, texts)
