"""Untagged text to learn from."""

from collections.abc import Iterable, Iterator

from hmm_tagger.formats.files import StrPath, TextFile, as_paths, find_files
from hmm_tagger.formats.passages import Input


class RawText:
    """The paragraphs in files, folders or standard input, to iterate over any number of times.

    Tokenized input, and a corpus of any format, gives each sentence as a list of words instead.
    """

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        format: str | None = None,
        encoding: str | None = None,
    ) -> None:
        found = [file for path in as_paths(paths) for file in find_files(path)]
        self.files = [TextFile(path, encoding, replay=True) for path in found]
        self.format = format or "paragraphs"

    def __iter__(self) -> Iterator[str | list[str]]:
        for file in self.files:
            for batch in Input(file, self.format).batches():
                for passage in batch:
                    if passage.sentences is not None:
                        yield from passage.sentences
                    elif passage.text.strip():
                        yield passage.text
