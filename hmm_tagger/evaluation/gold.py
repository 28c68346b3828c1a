"""What a corpus's rows say of its words, for a model to learn from or to be scored against."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from hmm_tagger.document import Passage, as_corpus
from hmm_tagger.evaluation.characters import is_unspaced, joined_up, spells_words
from hmm_tagger.morphology.joined import JoinedTokens
from hmm_tagger.storage.parts import Parts
from hmm_tagger.tagging.spans import marks_spans

SAMPLE = 200  # The kind of a corpus is told from this many sentences.


class Gold(NamedTuple):
    """A corpus's sentences, to be read once, and whether its raw text has no spaces to split at."""

    sentences: Iterator[Passage]
    is_unspaced: bool


def read_gold(corpus: Any, role: str, model: Parts, *, segment: bool = False) -> Gold:
    """Rows may be more than a word, as `au/ADP+DET` is, or less, as `我/B` is for a segmenter.

    A model whose own tags are such labels takes the characters as they are.
    """
    tags = model.tagger.tags if model.tagger else ()
    wants_words = bool(segment or model.segmenter) and not marks_spans(tags)
    gold = read_words(corpus, role, joins_characters=wants_words)
    return gold._replace(sentences=map(JoinedTokens(tags, model.multiwords).parted, gold.sentences))


def read_words(corpus: Any, role: str, *, joins_characters: bool = True) -> Gold:
    """Read a corpus. If its rows are labelled characters, join them into the words they spell."""
    sentences = as_corpus(corpus, role)
    sample = list(islice(sentences, SAMPLE))
    if joins_characters and spells_words(sample):
        return Gold(map(joined_up, chain(sample, sentences)), True)
    return Gold(chain(sample, sentences), is_unspaced(sample))
