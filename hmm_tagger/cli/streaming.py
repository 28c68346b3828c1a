"""Streaming input through a model to the output, in order and in constant memory."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, starmap
from typing import Any, NamedTuple

from hmm_tagger.base.parallel import in_order, shards_of
from hmm_tagger.base.pieces import pieces_of, prose_end
from hmm_tagger.cli.console import Progress
from hmm_tagger.cli.inputs import Inputs
from hmm_tagger.cli.loading import Models
from hmm_tagger.cli.outputs import Write, open_output, protect_inputs
from hmm_tagger.document import Passage
from hmm_tagger.engine import engine_of, parts_of
from hmm_tagger.errors import Error, FileError, InputError
from hmm_tagger.formats.conllu_writer import ConlluWriter
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.document_table import DocumentTableWriter
from hmm_tagger.formats.files import STANDARD_STREAM, text_suffix
from hmm_tagger.formats.json_writer import JsonLinesWriter
from hmm_tagger.formats.prose import SentencesWriter
from hmm_tagger.formats.reading import LONGEST_PASSAGE, Reading
from hmm_tagger.formats.records import Piece, piece_of
from hmm_tagger.formats.token_table import TokenTableWriter
from hmm_tagger.formats.word_lines import LinesWriter
from hmm_tagger.formats.writing import Annotated, Origin, Writer
from hmm_tagger.model import Model

SUFFIXES = {
    "lines": ".txt",
    "sentences": ".txt",
    "conllu": ".conllu",
    "tsv": ".tsv",
    "csv": ".csv",
    "jsonl": ".jsonl",
}
DELIMITERS = {"csv": ",", "tsv": "\t"}
WRITERS = {
    "lines": LinesWriter,
    "sentences": SentencesWriter,
    "conllu": ConlluWriter,
    "jsonl": JsonLinesWriter,
}
WORD_ROWS = ("conllu", "columns")  # the input formats that have a row for each word
LOAD_LENGTH = 100_000  # characters for another process at a time, so that sending them costs little
ROW_LENGTH = 20  # what a passage costs besides its text


class Job(NamedTuple):
    """What a command does with its input.

    annotate       takes a model and a batch of passages
    format_lines   takes a model and lines of prose, and gives the same as `annotate` would, faster
    formats        the output formats that can hold the result, the best first
    refusal        why the others cannot
    splits_anew    the words that the input gives are not kept
    """

    annotate: Callable[[Any, list[Passage]], list[Annotated]]
    format_lines: Callable[[Any, str], str] | None = None
    formats: tuple[str, ...] = tuple(SUFFIXES)
    refusal: str = ""
    splits_anew: bool = False
    tags: bool = False
    confidence: bool = False
    tagset: str | None = None
    lemmas: bool | None = False
    features: bool = False


class Task(NamedTuple):
    """A worker's share of a file: runs of passages or of plain lines, each after its model's id.

    `is_portable` says that it is cheap to send to another process, and can be written by itself.
    """

    file: str
    runs: list[tuple[int, Any]]
    is_portable: bool

    def length(self) -> int:
        return sum(len(passage.text or "") + ROW_LENGTH for _, run in self.runs for passage in run)


class Streaming:
    """Runs a job over inputs, to standard output, a file or a folder, by default on every core.

    Plain lines are made without the GIL, so threads share them. Any other result is made of Python
    objects, and is left to forked processes wherever its writer allows.
    """

    def __init__(
        self, job: Job, models: Models, output: str | None, format: str | None, jobs: int | None
    ) -> None:
        self.job = job
        self.models = models
        self.output = output or STANDARD_STREAM
        self.format = format or _format_of(self.output)
        if self.format not in (None, *job.formats):
            raise InputError(f"{job.refusal} Use -t {' or '.join(job.formats)}.")
        self.jobs = jobs
        self._used: dict[int, Any] = {}  # models by their ids
        self._load_length = 0  # a pipe's lines must not wait for more
        self._lines = 0
        to_terminal = self.output == STANDARD_STREAM and sys.stdout and sys.stdout.isatty()
        self._progress = Progress("Writing", "lines", shown=not to_terminal)

    def run(self, inputs: Inputs, reading: Reading) -> None:
        read = [*inputs.read_paths, *self.models.paths]
        if all(map(os.path.isfile, inputs.paths)):
            self._load_length = LOAD_LENGTH
        with self._progress:
            if self.output.endswith(("/", os.sep)) or os.path.isdir(self.output):
                self._write_each(inputs, reading, read)
                return
            protect_inputs([self.output], read)
            sources = inputs.opened(reading)
            first = next(sources)
            self._write(first, sources, self.output, file_names=len(inputs.paths) > 1)

    def _write_each(self, inputs: Inputs, reading: Reading, read: list[str | None]) -> None:
        """A file in the output folder for each input, at the place it has in its own folder."""
        if not all(map(os.path.isfile, inputs.paths)):
            raise InputError(f"{self.output} is a folder, but the input has no name. Name a file.")
        targets: dict[str, str] = {}
        for source, name in zip(inputs.peeked(reading), inputs.relative_names, strict=True):
            stem = name[: name.lower().rindex(text_suffix(name))]
            target = os.path.join(self.output, stem + SUFFIXES[self._format_for(source)])
            if target in targets:
                raise InputError(
                    f"{targets[target]} and {source.name} would both be written to {target}. "
                    "Rename one."
                )
            targets[target] = source.name
        protect_inputs(targets, read)
        for source, target in zip(inputs.opened(reading), targets, strict=True):
            _make_folder(os.path.dirname(target))
            self._write(source, [], target, file_names=False)

    def _format_for(self, source: Input) -> str:
        """The one that was asked for, or else one like the input."""
        table = "csv" if source.stream.suffix == ".csv" else "tsv"
        alike = {"conllu": "conllu", "jsonl": "jsonl", "columns": table, "documents": table}
        usual = alike.get(source.format, "lines")
        return self.format or (usual if usual in self.job.formats else self.job.formats[0])

    def _write(self, first: Input, rest: Iterable[Input], target: str, *, file_names: bool) -> None:
        format = self._format_for(first)
        writer = self._writer(
            first,
            format,
            has_tags=self.job.tags,
            has_confidence=self.job.confidence,
            has_file_names=file_names,
            has_features=self.job.features,
            has_lemmas=self.job.lemmas is not False,
            replaces_lemmas=self.job.lemmas is True,
        )
        with open_output(target) as write:
            tasks = (x for source in chain([first], rest) for x in self._tasks(source, format))
            finish = partial(self._finish, writer, write)
            # Workers start anew for another model, since a fork has only those that it inherited.
            for (forks, _), alike in groupby(
                tasks, lambda task: (task.is_portable and writer.is_independent, len(self._used))
            ):
                if forks:
                    loads = shards_of(alike, self._load_length, Task.length)
                    work = partial(self._written, writer)
                    in_order(
                        loads, partial(self._finish_load, finish), self.jobs, work=work, forks=True
                    )
                else:
                    in_order(alike, finish, self.jobs, work=self._results)
            write(writer.end())

    def _writer(self, first: Input, format: str, **settings: Any) -> Writer:
        if format in WRITERS:
            return WRITERS[format](**settings)
        if first.format == "documents" and not self.job.confidence:
            return DocumentTableWriter(DELIMITERS[format], **settings)
        return TokenTableWriter(DELIMITERS[format], **settings)

    def _tasks(self, source: Input, format: str) -> Iterator[Task]:
        if (
            self.job.splits_anew
            and source.format in WORD_ROWS
            and format in ("conllu", *DELIMITERS)
        ):
            raise InputError(
                f"{source.name} is {source.description}, whose other columns would not fit new "
                "words. Say -t lines for plain text, or -t jsonl to keep the old words too."
            )
        is_plain = source.format == "text" and not source.reading.paragraphs and format == "lines"
        if not (is_plain and self.job.format_lines):
            for batch in source.batches(partial(self._piece_end, source.reading.paragraphs)):
                yield self._task(source, self.models.runs(batch))
            return
        for block in source.stream.blocks():
            runs = self.models.line_runs(block)
            if len(block) <= LONGEST_PASSAGE:
                yield self._task(source, runs)
                continue
            for model, lines in runs:
                pieces = pieces_of(lines, engine_of(model).piece_ends())
                yield from (self._task(source, [(model, piece)]) for _, piece in pieces)

    def _piece_end(self, paragraphs: bool, text: str, start: int) -> int:
        """Only the model that will read a very long text knows where its sentences end."""
        if self.models.is_textbook:
            return prose_end(text, start)
        return engine_of(self.models.suiting(text)).piece_ends(paragraphs)(text, start)

    def _task(self, source: Input, runs: list[tuple[Any, Any]]) -> Task:
        self._used |= {id(model): model for model, _ in runs}
        is_portable = source.format not in WORD_ROWS and not any(
            isinstance(run, str) or (run and isinstance(run[0].source, Piece)) for _, run in runs
        )
        return Task(source.name, [(id(model), run) for model, run in runs], is_portable)

    def _results(self, task: Task) -> Any:
        """The text for plain lines. For passages, each one's result with its origin."""
        runs = [(self._used[number], run) for number, run in task.runs]
        if self.job.format_lines and any(isinstance(run, str) for _, run in runs):
            return "".join(starmap(self.job.format_lines, runs))
        results = []
        for model, batch in runs:
            tagset = self.job.tagset or getattr(model, "tagset", None) or "xpos"
            origin = Origin(task.file, tagset, getattr(model, "tags", ()))
            if isinstance(model, Model) and (clitics := parts_of(model).clitics):
                origin = origin._replace(clitics=clitics.tagged_words)
            items = with_place(partial(self.job.annotate, model), batch, task.file)
            results += [(item, origin) for item in items]
        return results

    def _written(self, writer: Writer, tasks: list[Task]) -> tuple[str, Error | None]:
        """The text up to the first failure, and that failure."""
        texts: list[str] = []
        try:
            for task in tasks:
                texts += starmap(writer.write, self._results(task))
        except Error as error:
            return "".join(texts), error
        return "".join(texts), None

    def _finish_load(self, finish: Write, written: tuple[str, Error | None]) -> None:
        text, error = written
        finish(text)
        if error:
            raise error

    def _finish(self, writer: Writer, write: Write, result: Any) -> None:
        if not isinstance(result, str):
            for item, origin in result[:1]:  # a piece is alone in its batch
                piece = piece_of(item.passage)
                if piece.whole and not piece.offset:
                    for text in writer.lead_in(piece.whole, origin):
                        write(text)
            result = "".join(starmap(writer.write, result))
        elif isinstance(writer, LinesWriter):
            result = writer.continued(result)
        write(result)
        if self._progress.shown:
            self._lines += result.count("\n")
            self._progress.reach(self._lines)


def with_place(
    work: Callable[[list[Passage]], list[Any]], batch: list[Passage], file: str
) -> list[Any]:
    """The results for a batch. If it fails, its passages go singly, to name the line at fault."""
    try:
        return work(batch)
    except InputError as error:
        if len(batch) == 1:
            raise InputError(f"{file}, line {batch[0].line}: {error}") from None
    return [item for passage in batch for item in with_place(work, [passage], file)]


def _format_of(path: str) -> str | None:
    suffix = text_suffix(path)
    return next((name for name, x in SUFFIXES.items() if x == suffix != ".txt"), None)


def _make_folder(folder: str) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: cannot be made: {error.strerror}. Write elsewhere.") from None
