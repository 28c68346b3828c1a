"""The types of span that a model can find, and which of them a call asks for."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from hmm_tagger.errors import InputError, InputTypeError
from hmm_tagger.spans.tables import SpanTables

NAME_TYPES = {"nr": "PER", "ns": "LOC", "nt": "ORG"}  # by the tags of People's Daily and jieba
PENN_TAGS = frozenset(
    """
    CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB
    """.split()  # noqa: SIM905
)


class SpanTypes:
    """The types of some layers, and those that users' words have by their tags.

    own[tag]   the type of a user word with the tag of this number, or ""
    default    the types that a call finds unless it asks for others
    names      all of the types, with the default ones first
    """

    def __init__(
        self, layers: Sequence[SpanTables], user_tags: Sequence[str], tagset: Collection[str]
    ) -> None:
        learnt = [name for layer in layers for name in layer.types]
        self.layers = layers
        self.own = [tag and _type_of(tag, learnt, tagset) for tag in user_tags]
        usual = [name for layer in layers for name in layer.types if name not in layer.on_request]
        self.default = tuple(dict.fromkeys([*usual, *filter(None, self.own)]))
        self.names = tuple(dict.fromkeys([*self.default, *learnt]))

    def chosen(self, types: Any) -> tuple[str, ...]:
        """Return the types that a caller means by None, "all", a name or a list of names."""
        return self.default if types is None else chosen_among(types, self.names)


def chosen_among(types: Any, names: Sequence[str]) -> tuple[str, ...]:
    """Return those of the `names` that a caller means by "all", a name or a list of names."""
    listed = list(types) if isinstance(types, Iterable) and not isinstance(types, str) else [types]
    if not (listed and all(isinstance(name, str) for name in listed)):
        raise InputTypeError(f'types is {types!r:.40}. Give a list such as ["DATE", "MONEY"].')
    if [name.strip().lower() for name in listed] == ["all"]:
        return tuple(names)
    spellings = spelt_as(listed, names)
    for typed, name in spellings.items():
        if name not in names:
            raise InputError(
                f"There is no type {typed!r:.40}. Choose among {', '.join(names)}, or say all."
            )
    return tuple(dict.fromkeys(spellings.values()))


def spelt_as(names: Iterable[str], usual: Collection[str]) -> dict[str, str]:
    """Map each name to the `usual` one, or else the earlier one, that differs only in case."""
    from unicodedata import normalize

    def folded(name: str) -> str:
        return normalize("NFKC", name).strip().casefold()

    known = {folded(name): name for name in usual}
    return {x: x if x in usual else known.setdefault(folded(x), x.strip()) for x in names}


def _type_of(tag: str, learnt: Sequence[str], tagset: Collection[str]) -> str:
    """Return the type that a tag gives to a user word, or "" if it is a part of speech."""
    from hmm_tagger.formats.tags import USUAL_TAGS

    if tag in NAME_TYPES or tag in learnt:
        return NAME_TYPES.get(tag, tag)
    if tag.upper() in {name.upper() for name in (*tagset, *USUAL_TAGS, *PENN_TAGS)}:
        return ""
    name = spelt_as([tag], learnt)[tag]
    return name if name in learnt or name.isupper() else ""
