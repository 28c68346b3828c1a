"""Recognises corpora without spaces, and those that label each character B, M, E or S."""

from collections.abc import Sequence

from hmm_tagger.document import Passage, spans_in
from hmm_tagger.errors import InputError
from hmm_tagger.tagging.spans import OUTSIDE, label_of, marks_spans, spans_of_tags
from hmm_tagger.text.text import dominant_script
from hmm_tagger.text.traits import UNSPACED_SCRIPTS


def is_unspaced(sentences: Sequence[Passage]) -> bool:
    """Return whether neither the script nor the corpus's raw text has spaces between words."""
    words = " ".join(word for sentence in sentences for word in sentence.words)
    if dominant_script(words) not in UNSPACED_SCRIPTS:
        return False
    texts = [(x.text, x.words) for x in sentences if x.text and spans_in(x.text, x.words)]
    return not texts or any(len(text.split()) < len(words) for text, words in texts)


def spells_words(sentences: Sequence[Passage]) -> bool:
    """Return whether the tags are labels such as B, m or E-n, which join characters to words."""
    labels = {_label(tag) for sentence in sentences for tag in sentence.tags or ()}
    if OUTSIDE in labels or not marks_spans(labels):
        return False
    return is_unspaced(sentences) or all(len(x) == 1 for one in sentences for x in one.words)


def joined_up(sentence: Passage) -> Passage:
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
