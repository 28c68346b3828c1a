"""Reads a corpus's rows as words, for a model to learn from or to be scored against."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from hmm_tagger.document import Passage, as_corpus, spans_in
from hmm_tagger.errors import InputError
from hmm_tagger.morphology.joined import JoinedTokens
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import OUTSIDE, label_of, marks_spans, spans_of_tags
from hmm_tagger.text.scripts import in_unspaced_script

SAMPLE = 200  # The kind of a corpus is told from this many sentences.


class Gold(NamedTuple):
    """A corpus's sentences, to be read once, and whether its raw text has no spaces to split at."""

    sentences: Iterator[Passage]
    is_unspaced: bool


def read_gold(corpus: Any, role: str, model: Parts, *, segment: bool = False) -> Gold:
    """Read a corpus as the words that `model` is to find. `role` names the corpus in messages.

    A row may be more than a word, as `au/ADP+DET` is, or less, as `我/B` is for a segmenter. A
    model whose own tags are such labels takes the characters as they are.
    """
    tags = model.tagger.tags if model.tagger else ()
    wants_words = bool(segment or model.segmenter) and not marks_spans(tags)
    gold = read_words(corpus, role, joins_characters=wants_words)
    return gold._replace(sentences=map(JoinedTokens(tags, model.multiwords).parted, gold.sentences))


def read_words(corpus: Any, role: str, *, joins_characters: bool = True) -> Gold:
    """Read a corpus. If its rows are labelled characters, join them into the words they spell."""
    sentences = as_corpus(corpus, role)
    sample = list(islice(sentences, SAMPLE))
    if joins_characters and _spells_words(sample):
        return Gold(map(_joined_up, chain(sample, sentences)), True)
    return Gold(chain(sample, sentences), _is_unspaced(sample))


def _is_unspaced(sentences: Sequence[Passage]) -> bool:
    """Return whether neither the script nor the corpus's raw text has spaces between words."""
    words = " ".join(word for sentence in sentences for word in sentence.words)
    if not in_unspaced_script(words):
        return False
    texts = [(x.text, x.words) for x in sentences if x.text and spans_in(x.text, x.words)]
    return not texts or any(len(text.split()) < len(words) for text, words in texts)


def _spells_words(sentences: Sequence[Passage]) -> bool:
    """Return whether the tags are labels such as B, m or E-n, which join characters to words."""
    labels = {_label(tag) for sentence in sentences for tag in sentence.tags or ()}
    if OUTSIDE in labels or not marks_spans(labels):
        return False
    return _is_unspaced(sentences) or all(len(x) == 1 for one in sentences for x in one.words)


def _joined_up(sentence: Passage) -> Passage:
    """Return the words that a sentence's labels spell, with tags if the labels have types."""
    labels = list(map(_label, sentence.tags or ()))
    for character, label in zip(sentence.words, labels, strict=True):
        if label == OUTSIDE or label_of(label) is None:
            raise InputError(
                f"The sentence that starts {''.join(sentence.words[:10])!r} has {character!r} with "
                f"the label {label!r:.40}, where others are word positions. Use B, M, E or S."
            )
    spans = spans_of_tags(labels)
    words = ["".join(sentence.words[span.start : span.end]) for span in spans]
    tags = [span.type for span in spans]
    return Passage(sentence.text, words, tags if any(tags) else None, line=sentence.line)


def _label(tag: str) -> str:
    return tag[:1].upper() + tag[1:]
