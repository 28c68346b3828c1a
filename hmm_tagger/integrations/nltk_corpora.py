"""NLTK's tagged corpora, such as `brown` and `treebank`."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from hmm_tagger.errors import FileError, InputError

EMPTY_ELEMENT = "-NONE-"  # the Penn Treebank's traces, which no text holds


class NltkCorpus:
    """The sentences of an installed NLTK corpus, to iterate over any number of times.

    With `universal`, tags are mapped to NLTK's twelve universal tags.
    """

    def __init__(self, name: str, *, universal: bool = False) -> None:
        self.name = name
        self.universal = universal

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        try:
            yield from self._sentences()
        except LookupError:
            needed = f"{self.name} universal_tagset" if self.universal else self.name
            raise FileError(
                f"nltk:{self.name}: NLTK cannot find its data. Run `python -m nltk.downloader "
                f"{needed}`, or set NLTK_DATA to the folder that holds it."
            ) from None

    def _sentences(self) -> Iterator[list[tuple[str, str]]]:
        reader = self._reader()
        own = reader.tagged_sents()
        # Traces are told by the corpus's own tags, since the universal ones call them X.
        versions: Iterator[tuple[Any, Any]]
        if self.universal:
            versions = zip(own, reader.tagged_sents(tagset="universal"), strict=True)
        else:
            versions = ((sentence, sentence) for sentence in own)
        for original, wanted in versions:
            sentence = [
                (word, tag)
                for (_, own_tag), (word, tag) in zip(original, wanted, strict=True)
                if word and tag and own_tag != EMPTY_ELEMENT
            ]
            if sentence:
                yield sentence

    def _reader(self) -> Any:
        reader = getattr(import_module("nltk.corpus"), self.name, None)
        if isinstance(reader, type) or not hasattr(reader, "tagged_sents"):
            raise InputError(
                f"nltk:{self.name}: NLTK has no tagged corpus of that name. Try nltk:brown, "
                "nltk:treebank or nltk:conll2000."
            )
        return reader
