"""What a model is made of, and how that goes to and from bytes."""

import json
import os
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hmm_tagger.base.buffers import Arrays, json_array
from hmm_tagger.base.tallies import Tallied
from hmm_tagger.errors import FileError, InputError, option
from hmm_tagger.lexicon.terms import Terms
from hmm_tagger.lexicon.user_words import UserWords, WordList, as_entries
from hmm_tagger.morphology.clitics import Clitics
from hmm_tagger.morphology.lemmas import Lemmas
from hmm_tagger.morphology.multiwords import Multiwords
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.spans.classes import WordClasses
from hmm_tagger.spans.layout import MAX_LAYERS
from hmm_tagger.spans.tables import SpanTables
from hmm_tagger.spans.types import SpanTypes
from hmm_tagger.storage import container
from hmm_tagger.storage.deferred import DeferredArrays
from hmm_tagger.tagging.tables import TagTables
from hmm_tagger.tokens.boundaries import Boundaries

KIND = "text"
FORMAT = 4
SHIPPED = ("en", "en-ptb", "zh", "zh-ud")
# Each kind of part, by its name in `Parts` and in a file.
TAGGERS = ("tagger", "features")
TALLIED: dict[str, type[Tallied]] = {
    "lemmas": Lemmas,
    "multiwords": Multiwords,
    "clitics": Clitics,
    "boundaries": Boundaries,
}
SPANS = {  # with what each is learnt from
    "entities": "labels such as B-PER",
    "noun_phrases": "a treebank's trees, or labels such as B-NP",
}
UNDESCRIBED: dict[str, Any] = {
    "segmenter": CutTables,
    "terms": Terms,
    **TALLIED,
    "word_classes": WordClasses,
    "noun_phrases": SpanTables,
}


class Parts(NamedTuple):
    """All that a model has learnt. `entities` has its layers from the oldest to the newest."""

    tagger: TagTables | None
    segmenter: CutTables | None
    about: dict[str, Any]
    tagset: str | None = None
    induced: bool = False
    user_words: UserWords | None = None
    shipped_name: str | None = None
    terms: Terms | None = None
    features: TagTables | None = None
    lemmas: Lemmas | None = None
    multiwords: Multiwords | None = None
    boundaries: Boundaries | None = None
    clitics: Clitics | None = None
    entities: tuple[SpanTables, ...] | None = None
    noun_phrases: SpanTables | None = None
    word_classes: WordClasses | None = None

    def tables(self) -> dict[str, Any]:
        """Return the parts that it has, by their names in a file."""
        parts = {name: getattr(self, name) for name in (*TAGGERS, *UNDESCRIBED)}
        parts |= {_layer_name(n): layer for n, layer in enumerate(self.entities or ())}
        return {name: part for name, part in parts.items() if part is not None}

    def lemmatizer(self) -> Any:
        """Return what finds the lemmas of tagged words, or None."""
        if self.lemmas is None or self.tagger is None:
            return None
        from hmm_tagger.morphology.lemmatizer import Lemmatizer

        return Lemmatizer(self.lemmas, *self.word_tables())

    def word_tables(self) -> tuple[Any, Any]:
        """Return the tables of the tagger's words and of the user's, or None for either."""
        return self.tagger and self.tagger.words, self.user_words and self.user_words.table

    def require_tagger(self) -> TagTables:
        if self.tagger is None:
            raise InputError(
                "This model only segments, because its corpus had no tags. Cut with it, or train "
                "on a tagged corpus."
            )
        return self.tagger

    def layers(self, part: str) -> tuple[SpanTables, ...]:
        """Return the layers of one of SPANS, oldest first. Noun phrases have at most one."""
        if part == "entities":
            return self.entities or ()
        return (self.noun_phrases,) if self.noun_phrases else ()

    def with_layers(self, part: str, layers: Sequence[SpanTables]) -> "Parts":
        if part == "entities":
            return self._replace(entities=tuple(layers), shipped_name=None)
        return self._replace(noun_phrases=layers[0], shipped_name=None)

    def span_types(self, part: str) -> SpanTypes:
        """Return the types of one of SPANS that the layers and the user's words can give."""
        own = self.user_words if part == "entities" else None
        used = set(own.labels) if own and own.has_labels else ()
        tags = [name if n in used else "" for n, name in enumerate(("", *self.labels()))]
        return SpanTypes(self.layers(part), tags, self.tagger.tags if self.tagger else ())

    def require_spans(self, part: str) -> SpanTypes:
        """Return `span_types`, or refuse if there are none."""
        types = self.span_types(part)
        if not types.names:
            raise InputError(
                f"This model has not learnt to find {part.replace('_', ' ')}. Train it on "
                f"{SPANS[part]}, with the model as {option('base')} and {option('spans', part)}."
            )
        return types

    def labels(self) -> tuple[str, ...]:
        """Return the tagset, and any other tags that user words have."""
        if self.user_words:
            return self.user_words.label_names
        return self.tagger.tags if self.tagger else ()

    def word_lists(self) -> tuple[WordList, ...]:
        return self.user_words.lists if self.user_words else ()

    def with_word_lists(self, *added: WordList) -> "Parts":
        if not added:
            return self
        tags = self.tagger.tags if self.tagger else ()
        return self._replace(user_words=UserWords([*self.word_lists(), *added], tags))

    def to_bytes(self) -> bytes:
        tables = self.tables()
        description: dict[str, Any] = {"kind": KIND, "format": FORMAT}
        description |= {"about": self.about, "tagset": self.tagset, "induced": self.induced}
        description |= {name: tables[name].description for name in TAGGERS if name in tables}
        arrays = {
            f"{name}/{key}": array
            for name, part in tables.items()
            for key, array in part.arrays.items()
        }
        if self.user_words:
            arrays["user/lists"] = json_array(self.user_words.lists)
        return container.pack(description, arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        """A shipped model travels as its name, since every installation has it."""
        if self.shipped_name:
            return shipped_parts, (self.shipped_name, *self.word_lists())
        return parts_from_bytes, (self.to_bytes(),)


def shipped_parts(name: str, *word_lists: WordList) -> Parts:
    package = os.path.dirname(os.path.dirname(__file__))  # pathlib is slow to import
    folder = os.path.join(package, "models")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(package), "models")  # in a checkout
    path = os.path.join(folder, f"{name}.hmm")
    if not os.path.isfile(path):
        raise FileError(f"{path}: the shipped model is missing. Install hmm-tagger again.")
    parts = _assemble(*container.read(path, shipped=True), name)
    return parts._replace(shipped_name=name).with_word_lists(*word_lists)


def checked_parts(description: dict[str, Any], arrays: Arrays, name: str) -> Parts:
    """Return the parts in a user's file, which must pass every check that the decoders leave out.

    The counts, which a part names in COUNTS, are checked when something first reads them.
    """
    from copy import copy  # a shipped model starts sooner without it

    with container.refusing_damage(name):
        parts = _assemble(description, arrays, name)
        for part in parts.tables().values():
            part.validate()
        if description["format"] <= 3:
            from hmm_tagger.storage.migrations.format_3 import from_format_3

            tagger, features = (x and from_format_3(x) for x in (parts.tagger, parts.features))
            parts = parts._replace(tagger=tagger, features=features)
    for part in parts.tables().values():
        if hasattr(part, "COUNTS"):
            check = copy(part).validate_counts  # the copy reads its arrays unhindered
            part.arrays = DeferredArrays(part.arrays, part.COUNTS, check, name)
    return parts


def parts_from_bytes(content: bytes) -> Parts:
    return checked_parts(*container.unpack(bytes(content), "bytes"), "bytes")


def _assemble(description: dict[str, Any], arrays: Arrays, name: str) -> Parts:
    container.check_format(description, KIND, FORMAT, name)
    tables: dict[str, Arrays] = {}
    for path, array in arrays.items():
        part, _, key = path.partition("/")
        tables.setdefault(part, {})[key] = array
    if description["format"] == 1:
        from hmm_tagger.storage.migrations.format_1 import from_format_1

        from_format_1(description, tables)
    found: dict[str, Any] = {
        x: TagTables(description[x], tables[x]) for x in TAGGERS if x in tables
    }
    found |= {x: kind(tables[x]) for x, kind in UNDESCRIBED.items() if x in tables}
    layers = takewhile(tables.__contains__, map(_layer_name, range(MAX_LAYERS)))
    found["entities"] = tuple(SpanTables(tables[x]) for x in layers) or None
    if not found.keys() & {"tagger", "segmenter"}:
        raise ValueError("it holds neither a tagger nor a segmenter")
    lists = json.loads(bytes(tables["user"]["lists"])) if "user" in tables else ()
    word_lists = [WordList(as_entries(items), bool(force)) for items, force in lists]
    bare = Parts(
        None, None, dict(description["about"]), description["tagset"], bool(description["induced"])
    )
    return bare._replace(**found).with_word_lists(*word_lists)


def _layer_name(number: int) -> str:
    """The first layer has the name that format 3 gave to its only one."""
    return f"entities.{number}" if number else "entities"
