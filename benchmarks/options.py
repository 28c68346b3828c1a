"""What each optional result costs, beside the plain call, in characters a second."""

from data import clauses_of
from timing import each, lemma_job, one_core, race, speed

import hmm_tagger
from hmm_tagger.engine import parts_of

PARAGRAPHS = 1500
ROUNDS = 5


def rows(data):
    zh, en = hmm_tagger.load("zh"), hmm_tagger.load("en")
    by_rules = hmm_tagger.Model(parts_of(en)._replace(boundaries=None))
    chinese, english = data.chinese()["Wikipedia"], data.english_paragraphs()[:PARAGRAPHS]
    clauses = clauses_of(chinese)

    def with_terms(text):
        return zh.cut(text, terms=True)

    lemmas = lemma_job(en, " ".join(data.english_paragraphs()[-PARAGRAPHS:]), english, ROUNDS)

    contests = [
        ("`terms=True`, each clause", "`cut`", each(with_terms, clauses), each(zh.cut, clauses)),
        (
            "`terms=True`, a batch",
            "`cut_batch`",
            lambda: zh.cut_batch(chinese, terms=True),
            lambda: zh.cut_batch(chinese),
        ),
        (
            "`discover_words`",
            "`cut_batch`",
            lambda: hmm_tagger.discover_words(chinese, zh),
            lambda: zh.cut_batch(chinese),
        ),
    ]
    english_contests = [
        ("every lemma", "`analyze`", lemmas, each(en.analyze, english)),
        (
            "`analyze` with learnt sentence ends",
            "with rules alone",
            each(en.analyze, english),
            each(by_rules.analyze, english),
        ),
    ]
    with one_core():
        for texts, group in ((chinese, contests), (english, english_contests)):
            for job, plain, *rivals in group:
                yield speed(job, plain, *race(*rivals, rounds=ROUNDS), sum(map(len, texts)))
