"""Tagging again a multiword token that came on one row, as `au` with the tag `ADP+DET` does."""

from collections.abc import Callable, Iterator
from itertools import islice

from hmm_tagger import Model, Passage, Token
from hmm_tagger.engine import parts_of
from hmm_tagger.morphology.joined import JOINER, JoinedTokens

Annotate = Callable[[list[Passage]], list[list[Token]]]


def by_words(model: Model, annotate: Annotate, batch: list[Passage]) -> list[list[Token]]:
    """`annotate`, which never parts a given word, with such tokens' words put in their place."""
    multiwords = parts_of(model).multiwords
    if multiwords is None or not any(passage.tags for passage in batch):
        return annotate(batch)
    joined = JoinedTokens(model.tags, multiwords)
    parted = [list(map(joined.parted, passage.sentences())) or [passage] for passage in batch]
    found = iter(annotate([sentence for sentences in parted for sentence in sentences]))
    return [
        list(_rejoined(passage, sentences, found)) if passage.words else next(found)
        for passage, sentences in zip(batch, parted, strict=True)
    ]


def _rejoined(
    passage: Passage, sentences: list[Passage], found: Iterator[list[Token]]
) -> Iterator[Token]:
    spans = iter(passage.placed().spans or ())
    for number, sentence in enumerate(sentences):
        tagged = iter(next(found))
        for text, parts in sentence.written():
            place = *next(spans), number
            words = tuple(
                Token(x.text, x.tag, *place, x.confidence, x.lemma, x.features)
                for x in islice(tagged, len(parts))
            )
            yield words[0] if len(words) == 1 else _whole(text, words)


def _whole(text: str, words: tuple[Token, ...]) -> Token:
    first, tag = words[0], JOINER.join(word.tag for word in words)
    confidence = min((x.confidence for x in words if x.confidence is not None), default=None)
    features = None if first.features is None else JOINER.join(x.features or "" for x in words)
    place = first.start, first.end, first.sentence
    return Token(text, tag, *place, confidence, first.lemma, features, words)
