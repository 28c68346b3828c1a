"""Reading a tagged or segmented corpus, whatever its format."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence

from hmm_tagger.errors import FormatError, InputError
from hmm_tagger.formats import columns, conllu, detection, json_lines, word_lines
from hmm_tagger.formats.files import StrPath, TextFile, as_paths, find_files, text_suffix
from hmm_tagger.formats.records import Record, Sentence, head_of

PAPERWORK = re.compile(r"(?:readme|licen[cs]e|copying|notice|terms)\b", re.IGNORECASE)


class Corpus:
    """The sentences in some files. Each pass reads them again, so memory stays constant."""

    def __init__(self, files: Sequence[TextFile], format: str | None, tagset: str) -> None:
        self.files = files
        self.format = format
        self.tagset = tagset

    def __iter__(self) -> Iterator[Sentence]:
        return (record.sentence for record in self.records())

    def records(self) -> Iterator[Record]:
        """Each sentence with its line number and, where the file has it, its raw text."""
        is_empty = True
        for file in self.files:
            for record in self._read(file):
                is_empty = False
                yield record
        if is_empty:
            names = ", ".join(file.name for file in self.files[:3])
            raise FormatError(
                f"{names}: the corpus holds no sentences. Check that it is the right one."
            )

    def formats(self) -> set[str]:
        """The formats that the files are read as."""
        return {self._format_of(file, head_of(file.lines())) for file in self.files}

    def _format_of(self, file: TextFile, head: list[str]) -> str:
        return self.format or detection.corpus_format(head, file.name, file.suffix)

    def _read(self, file: TextFile) -> Iterator[Record]:
        head = head_of(file.lines())
        lines = enumerate(file.lines(), 1)
        match self._format_of(file, head):
            case "conllu":
                return conllu.read(lines, file.name, self.tagset)
            case "jsonl":
                return json_lines.read(lines, file.name, self.tagset)
            case "tagged":
                return word_lines.read_tagged(
                    lines, file.name, detection.tag_separator(head) or "/"
                )
            case "columns":
                return columns.read(file.lines(), file.name, self.tagset)
            case _:
                return word_lines.read_tokenized(lines)


def read_corpus(
    paths: StrPath | Iterable[StrPath],
    *,
    format: str | None = None,
    tagset: str = "upos",
    encoding: str | None = None,
) -> Corpus:
    """The sentences in files, folders or standard input ("-"), to iterate over any number of times.

    A sentence is a list of (word, tag) pairs, or of plain words if the corpus has no tags.
    `format` is "conllu", "tagged", "tokenized", "columns" or "jsonl", and is otherwise recognised
    file by file. `tagset` chooses between CoNLL-U's "upos" and "xpos" columns.
    """
    if format not in (None, *detection.CORPUS_FORMATS):
        known = ", ".join(detection.CORPUS_FORMATS)
        raise InputError(f"{format!r} is not a corpus format. Choose from {known}.")
    if tagset not in conllu.TAG_COLUMN:
        raise InputError(f"Unknown tagset {tagset!r}. Choose upos or xpos.")
    found = [file for path in as_paths(paths) for file in _corpus_files(path)]
    if not found:
        raise InputError("No corpus was given. Name at least one file or folder.")
    return Corpus([TextFile(path, encoding, replay=True) for path in found], format, tagset)


def _corpus_files(path: str) -> list[str]:
    """In a folder, the CoNLL-U files if it is a treebank, and never its README or licence."""
    files = find_files(path)
    if files == [path]:
        return files
    treebank = [file for file in files if text_suffix(file) == ".conllu"]
    return treebank or [file for file in files if not PAPERWORK.match(os.path.basename(file))]
