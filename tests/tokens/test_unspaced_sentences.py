"""Sentence ends that a segmenter learns, from small treebanks made by a grammar."""

import random

import pytest

import hmm_tagger
from hmm_tagger.document import Passage
from hmm_tagger.storage.parts import parts_from_bytes

SUBJECTS = ["ผม", "ฉัน", "เขา", "เรา", "ครู", "แม่", "นักเรียน"]
VERBS = ["กิน", "ซื้อ", "ชอบ", "ขาย", "เห็น", "ทำ"]
OBJECTS = ["ข้าว", "ปลา", "ไก่", "ผลไม้", "ขนม", "กาแฟ"]
LINKS = ["แต่", "เพราะ", "และ"]
PARTICLES = ["ครับ", "ค่ะ", "แล้ว"]


def thai_sentence(rng):
    """No full stop. Spaces also stand between clauses, in lists and around numbers."""

    def clause():
        amount = [" ", str(rng.randint(2, 90)), " ", "บาท"]
        more = rng.choice([[], [], amount, [" ", rng.choice(OBJECTS)]])
        return [rng.choice(SUBJECTS), rng.choice(VERBS), rng.choice(OBJECTS), *more]

    items = clause() + rng.choice([[], [" ", rng.choice(LINKS), *clause()]])
    items += rng.choice([[], [rng.choice(PARTICLES)]])
    words = [item for item in items if item != " "]
    return Passage(text="".join(items), words=words, tags=["X"] * len(words))


@pytest.fixture(scope="module")
def thai():
    rng = random.Random(0)
    return [thai_sentence(rng) for _ in range(400)]


def test_thai_sentences_end_at_some_spaces(thai):
    model = hmm_tagger.train(thai[:300], segment=True)
    adapted = hmm_tagger.train(thai[:20], base=model)
    unseen = thai[300:]
    text = " ".join(x.text for x in unseen)
    assert text.count(" ") > 2 * len(unseen)
    for each in (model, adapted, hmm_tagger.Model(parts_from_bytes(model.to_bytes()))):
        assert each.sentences(text) == [x.words for x in unseen]


def test_a_space_ends_nothing_where_sentences_have_marks():
    rng = random.Random(0)
    names = ["东京", "大阪", "北京", "上海"]
    prose = [[rng.choice(names), "很", "大", "。"] for _ in range(200)]
    headings = [[rng.choice(names)] for _ in range(40)]
    corpus = [Passage(text="".join(words), words=words) for words in prose + headings]
    model = hmm_tagger.train(corpus, segment=True)
    assert list(map(len, model.sentences("东京 大阪 北京很大。 上海很大。"))) == [6, 4]
