"""Reads a multiword token back from one row, where it is `au`, `ADP+DET` and `à+le`."""

from collections.abc import Collection, Sequence

from hmm_tagger.document import Passage
from hmm_tagger.formats.tags import UNIVERSAL_TAGS, usual_spellings
from hmm_tagger.morphology.multiwords import Multiwords

JOINER = "+"


class JoinedTokens:
    """For a model with these tags and multiword tokens or, if it has no tags, for a new one."""

    def __init__(self, tags: Collection[str], multiwords: Multiwords | None) -> None:
        # Where a tagset has such tags of its own, as Brown's PPS+BEZ, they stand for one word.
        self.tags = () if any(JOINER in tag for tag in tags) else tags or UNIVERSAL_TAGS
        self.readings = multiwords.readings if multiwords else {}

    def tags_in(self, tag: str) -> list[str]:
        """Return the tags that `tag` joins, or none."""
        if JOINER not in tag:
            return []
        parts = tag.split(JOINER)
        names = usual_spellings(parts, self.tags)
        return [names[x] for x in parts] if all(x in self.tags for x in names.values()) else []

    def parted(self, sentence: Passage) -> Passage:
        """Return the sentence with such tokens parted, where the model or a lemma tells how."""
        if sentence.multiwords or not sentence.tags or JOINER not in "".join(sentence.tags):
            return sentence
        blanks = [""] * len(sentence.words)
        columns = sentence.tags, sentence.lemmas or blanks, sentence.features or blanks
        rows: list[tuple[str, ...]] = []
        multiwords = []
        for token, tag, lemma, features in zip(sentence.words, *columns, strict=True):
            tags = self.tags_in(tag)
            lemmas = shares_of(lemma, len(tags))
            if words := tags and self._words(token, lemmas):
                multiwords.append((len(rows), len(rows) + len(words) - 1, token))
                rows += zip(words, tags, lemmas, shares_of(features, len(tags)), strict=True)
            else:
                rows.append((token, tag, lemma, features))
        if not multiwords:
            return sentence
        words, tags, lemmas, all_features = map(list, zip(*rows, strict=True))
        return sentence._replace(
            words=words,
            tags=tags,
            spans=None,
            lemmas=sentence.lemmas and lemmas,
            features=sentence.features and all_features,
            multiwords=tuple(multiwords),
        )

    def _words(self, token: str, lemmas: Sequence[str]) -> list[str]:
        """Return a token's words, in its case. Those of a new token are taken to be its lemmas."""
        known = self.readings.get(token.lower(), ())
        words = list(known if len(known) == len(lemmas) else lemmas)
        if not all(words):
            return []
        if token.isupper():
            return [word.upper() for word in words]
        return [words[0].capitalize(), *words[1:]] if token.istitle() else words


def shares_of(cell: str, count: int) -> list[str]:
    """Return each word's part of a token's lemma or features, or "" unless all have one."""
    shares = cell.split(JOINER)
    return shares if len(shares) == count else [""] * count
