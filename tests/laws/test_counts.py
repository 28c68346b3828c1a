"""Law 2 for counting: the counts of texts add up, however the texts are given."""

import pickle
from collections import Counter

from hmm_tagger.extraction.content import key_of


def caseless(counts):
    return Counter(key_of(word) for word in counts.elements())


def test_counts_add(subject, run, monkeypatch):
    model, texts = subject.model, subject.sentences[:60]
    together = model.count_words(iter(texts))
    assert together
    assert caseless(together) == sum((caseless(model.count_words(x)) for x in texts), Counter())
    words = Counter(word for text in model.content_words_batch(texts) for word in text)
    assert caseless(together) == caseless(words)
    assert pickle.loads(pickle.dumps(model)).count_words(texts[::-1]) == together
    table = run("count", "-m", subject.name, "-f", "text", stdin="\n".join(texts))
    assert table.splitlines()[1:] == [f"{word}\t{count}" for word, count in together.items()]
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 100)
    assert model.count_words("\n".join(texts)) == together
