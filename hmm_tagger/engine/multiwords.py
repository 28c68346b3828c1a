"""Tags again a multiword token that came on one row, as `au` with the tag `ADP+DET` does."""

from collections.abc import Callable, Iterator

from hmm_tagger.document import Passage, Token
from hmm_tagger.engine.morphology import add_part
from hmm_tagger.storage.parts import Parts

Annotate = Callable[[list[Passage]], list[list[Token]]]


def by_words(parts: Parts, annotate: Annotate, batch: list[Passage]) -> list[list[Token]]:
    """Call `annotate`, which never parts a given word, on the words of such tokens."""
    if parts.multiwords is None or not any("+" in "".join(x.tags or ()) for x in batch):
        return annotate(batch)
    from hmm_tagger.morphology.joined import JoinedTokens

    joined = JoinedTokens(parts.require_tagger().tags, parts.multiwords)
    parted = [
        [joined.parted(x._replace(multiwords=())) for x in passage.sentences()] or [passage]
        for passage in batch
    ]
    found = iter(annotate([sentence for sentences in parted for sentence in sentences]))
    return [
        _rejoined(passage, sentences, found) if passage.words else next(found)
        for passage, sentences in zip(batch, parted, strict=True)
    ]


def _rejoined(
    passage: Passage, sentences: list[Passage], found: Iterator[list[Token]]
) -> list[Token]:
    spans = iter(passage.placed().spans or ())
    tokens: list[Token] = []
    for number, sentence in enumerate(sentences):
        tagged = iter(next(found))
        for text, words in sentence.written():
            span = *next(spans), number
            for rank, (word, x) in enumerate(zip(words, tagged, strict=False)):
                token = Token(text, x.tag, *span, x.confidence, x.lemma, x.features)
                if len(words) == 1:
                    tokens.append(token)
                else:
                    add_part(token, word, rank == 0, tokens)
    return tokens
