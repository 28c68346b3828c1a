"""What a model is made of, and how that goes to and from bytes."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from hmm_tagger.buffers import Arrays, json_array
from hmm_tagger.errors import FileError, ModelError
from hmm_tagger.runtime.terms import Terms
from hmm_tagger.runtime.user_words import UserWords, WordList, as_entries
from hmm_tagger.runtime.workspace import Workspace
from hmm_tagger.segmentation.tables import CutTables
from hmm_tagger.storage import container, model_file
from hmm_tagger.tagging.tables import TagTables

SHIPPED = ("en", "en-ptb", "zh", "zh-ud")


class Parts(NamedTuple):
    tagger: TagTables | None
    segmenter: CutTables | None
    about: dict[str, Any]
    tagset: str | None = None
    induced: bool = False
    user_words: UserWords | None = None
    shipped_name: str | None = None
    terms: Terms | None = None

    def word_lists(self) -> tuple[WordList, ...]:
        return self.user_words.lists if self.user_words else ()

    def with_word_lists(self, *added: WordList) -> "Parts":
        if not added:
            return self
        tags = self.tagger.tags if self.tagger else ()
        return self._replace(user_words=UserWords([*self.word_lists(), *added], tags))

    def to_bytes(self) -> bytes:
        description = {"about": self.about, "tagset": self.tagset, "induced": self.induced}
        tables = {}
        if self.tagger:
            description["tagger"] = self.tagger.description
            tables["tagger"] = self.tagger.arrays
        if self.segmenter:
            tables["segmenter"] = self.segmenter.arrays
        if self.terms:
            tables["terms"] = self.terms.arrays
        if self.user_words:
            tables["user"] = {"lists": json_array(self.user_words.lists)}
        return model_file.pack(description, tables)

    def __reduce__(self) -> tuple[Any, ...]:
        """A shipped model travels as its name, since every installation has it."""
        if self.shipped_name:
            return shipped_parts, (self.shipped_name, *self.word_lists())
        return parts_from_bytes, (self.to_bytes(),)


def shipped_parts(name: str, *word_lists: WordList) -> Parts:
    package = Path(__file__).parents[1]
    folder = package / "models"
    if not folder.is_dir():
        folder = package.parent / "models"  # in a checkout
    path = folder / f"{name}.hmm"
    if not path.is_file():
        raise FileError(f"{path}: the shipped model is missing. Install hmm-tagger again.")
    parts = _assemble(*container.read(path, shipped=True), name)
    return parts._replace(shipped_name=name).with_word_lists(*word_lists)


def checked_parts(description: dict[str, Any], arrays: Arrays, name: str) -> Parts:
    """The parts in a user's file, which must pass every check that the decoders leave out."""
    try:
        parts = _assemble(description, arrays, name)
        if parts.tagger:
            parts.tagger.validate()
        if parts.terms:
            parts.terms.validate()
        Workspace(parts.tagger, parts.segmenter, None, parts.terms)  # binding arrays checks types
    except ModelError:
        raise
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise container.damaged(name, error) from None
    return parts


def parts_from_bytes(content: bytes) -> Parts:
    return checked_parts(*container.unpack(bytes(content), "bytes"), "bytes")


def _assemble(description: dict[str, Any], arrays: Arrays, name: str) -> Parts:
    description, tables = model_file.unpack(description, arrays, name)
    if description["format"] == 1 and "segmenter" in tables:
        from hmm_tagger.segmentation.migration import from_format_1

        tables["segmenter"] = from_format_1(tables["segmenter"])
    tagger = TagTables(description["tagger"], tables["tagger"]) if "tagger" in tables else None
    segmenter = CutTables(tables["segmenter"]) if "segmenter" in tables else None
    if not (tagger or segmenter):
        raise ValueError("it holds neither a tagger nor a segmenter")
    word_lists = []
    for items, force in json.loads(bytes(tables["user"]["lists"])) if "user" in tables else ():
        word_lists.append(WordList(as_entries(items), bool(force)))
    about, tagset, induced = (
        dict(description["about"]),
        description["tagset"],
        description["induced"],
    )
    terms = Terms(tables["terms"]) if "terms" in tables else None
    return Parts(tagger, segmenter, about, tagset, bool(induced), terms=terms).with_word_lists(
        *word_lists
    )
