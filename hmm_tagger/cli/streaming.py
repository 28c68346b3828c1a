"""Streams input through a model to the output, in order and in constant memory."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from hmm_tagger.base.parallel import in_order, shards_of
from hmm_tagger.base.pieces import pieces_of, prose_end
from hmm_tagger.cli.console import Progress
from hmm_tagger.cli.inputs import Inputs
from hmm_tagger.cli.outputs import is_folder, open_container, protect_inputs
from hmm_tagger.document import Passage
from hmm_tagger.engine import engine_of, parts_of
from hmm_tagger.errors import Error, FileError, InputError
from hmm_tagger.formats.containers import DELIMITERS, ENDINGS, TABLES, TYPED, output_format
from hmm_tagger.formats.detection import Input
from hmm_tagger.formats.files import STANDARD_STREAM, WORKBOOKS, text_suffix
from hmm_tagger.formats.reading import LONGEST_PASSAGE, ROW_LENGTH
from hmm_tagger.formats.records import Piece, as_raw_text
from hmm_tagger.formats.writing import Origin, Writer
from hmm_tagger.model import Model

Batches = Iterable[tuple[Input, Any]]  # Each is a list of passages, or a block of plain lines.

SHAPES = {"lines": "lines", "sentences": "sentences", "conllu": "conllu"}  # by output format
SHAPES |= {"jsonl": "objects", "json": "objects"} | dict.fromkeys(TABLES, "items")
TABLE_SHAPES = {"documents": "records", "columns": "token_rows", "conllu": "words"}  # by input
WORD_ROWS = ("conllu", "columns")  # the input formats that have a row for each word
LOAD_LENGTH = 100_000  # characters for another process at a time, so that sending them costs little


class Job(NamedTuple):
    """What a command does with its input.

    writers       one for each shape that its result can take, the most usual first; a table has
                  "items", unless one of `TABLE_SHAPES` suits the input better
    refusal       why it can take no other shape
    for_prose     the output format for prose, and for any input format that is not `kept`
    splits_anew   the words that the input gives are not kept
    tagset        the CoNLL-U column to fill, if not the model's own
    select        turns the batches that are read into those that are worked on
    """

    writers: dict[str, Writer]
    refusal: str = ""
    for_prose: str = "lines"
    kept: Collection[str] = ("documents", "jsonl", *WORD_ROWS)
    splits_anew: bool = False
    tagset: str | None = None
    select: Callable[[Batches], Batches] | None = None

    def only(self, refusal: str, *shapes: str) -> "Job":
        """Return the job with no writers but those of these shapes, and the reason."""
        return self._replace(writers={x: self.writers[x] for x in shapes}, refusal=refusal)


class Task(NamedTuple):
    """A worker's share of a file: passages or plain lines, for the model of this name.

    has_words      its format can give words as well as text
    is_portable    it is cheap to send to another process, and can be written by itself
    is_delimited   its file is a table in text, such as CSV
    """

    file: str
    model: str
    batch: Any
    has_words: bool
    is_portable: bool
    is_delimited: bool

    def length(self) -> int:
        texts = filter(None, map(itemgetter(0), self.batch))
        return sum(map(len, texts)) + ROW_LENGTH * len(self.batch)


class Streaming:
    """Runs a job over inputs, to standard output, a file or a folder, by default on every core.

    Plain lines are made without the GIL, so threads share them. Any other result is made of Python
    objects, and is left to forked processes wherever its writer allows.
    """

    def __init__(self, job: Job, inputs: Inputs) -> None:
        self.job, self.inputs, self.models = job, inputs, inputs.models
        self.output, named = inputs.shared.output or STANDARD_STREAM, inputs.shared.output_format
        self.format = named if is_folder(self.output) else output_format(self.output, named)
        self._formats = [x for shape in job.writers for x in SHAPES if SHAPES[x] == shape]
        if self.format not in (None, *self._formats):
            raise InputError(f"{job.refusal} Use -t {' or '.join(self._formats)}.")
        inputs.reading = inputs.reading._replace(to_table=self.format in TABLES)
        to_terminal = self.output == STANDARD_STREAM and sys.stdout and sys.stdout.isatty()
        self._progress, self._lines = Progress("Writing", "lines", shown=not to_terminal), 0

    def run(self) -> None:
        with self._progress:
            if is_folder(self.output):
                targets = self._files_in(self.output)
                for source, target in zip(self.inputs.opened(), targets, strict=True):
                    self._write(iter([source]), target, False)
            else:
                protect_inputs([self.output], self.inputs.protected)
                self._write(self.inputs.opened(), self.output, len(self.inputs.paths) > 1)

    def _files_in(self, folder: str) -> list[str]:
        """Name an output for each input, as that is named in its folder, and make the folders."""
        if not self.inputs.are_files:
            raise InputError(f"{folder} is a folder, but the input has no name. Name a file.")
        targets: dict[str, str] = {}
        for source, name in zip(self.inputs.peeked(), self.inputs.relative_names, strict=True):
            format = self._format_for(source)
            ending = ".txt" if format in ("lines", "sentences") else f".{format}"
            target = os.path.join(folder, name[: name.lower().rindex(text_suffix(name))] + ending)
            if target in targets:
                both = f"{targets[target]} and {source.name}"
                raise InputError(f"{both} would both be written to {target}. Rename one.")
            targets[target] = source.name
        protect_inputs(targets, self.inputs.protected)
        for parent in set(map(os.path.dirname, targets)):
            try:
                os.makedirs(parent, exist_ok=True)
            except OSError as error:
                problem = f"cannot be made: {error.strerror}. Write elsewhere."
                raise FileError(f"{parent}: {problem}") from None
        return list(targets)

    def _format_for(self, source: Input) -> str:
        """Return the format that was asked for, or else one like the input's."""
        suffix, usual = source.stream.suffix, source.format
        if usual not in self.job.kept:
            usual = self.job.for_prose
        elif source.stream.items is not None:
            usual = "json"
        elif usual in ("documents", "columns"):
            usual = "xlsx" if suffix in WORKBOOKS else ENDINGS.get(suffix, "")
            is_possible = usual in (TABLES if is_folder(self.output) else DELIMITERS)
            usual = usual if is_possible else "tsv"
        return self.format or (usual if usual in self._formats else self._formats[0])

    def _write(self, sources: Iterator[Input], target: str, has_file_names: bool) -> None:
        """Write the results for all the `sources` to one `target`."""
        format = self._format_for(first := next(sources))
        shape = TABLE_SHAPES.get(first.format, "") if format in TABLES else ""
        writer = self.job.writers.get(shape) or self.job.writers[SHAPES[format]]
        heading = writer.start(first, has_file_names, format not in TYPED)
        batches = (x for one in chain([first], sources) for x in self._read(one, writer, format))
        tasks = self._tasks(self.job.select(batches) if self.job.select else batches, writer)
        with open_container(target, format, heading) as (write, encode):

            def chunk_of(found: tuple[Any, Any, Origin]) -> Any:
                return encode(writer.write(*found))

            find, finish = partial(self._found, writer), partial(self._finish, write)
            size = LOAD_LENGTH if self.inputs.are_files else 0  # A pipe's lines must not wait.
            loaded, jobs = self.models.loaded, self.inputs.shared.jobs
            if first.format in WORD_ROWS:  # Reading them holds the GIL, so threads only slow it.
                jobs = jobs or 1
            # Workers start anew for another model, since a fork has only those that it inherited.
            for (is_portable, _), alike in groupby(tasks, lambda x: (x.is_portable, len(loaded))):
                if is_portable:
                    loads = shards_of(alike, size, Task.length)
                    work = partial(_up_to_failure, lambda task: chunk_of(find(task)))
                    in_order(loads, finish, jobs, work=work, forks=True)
                else:
                    in_order(alike, lambda found: finish([chunk_of(found)]), jobs, work=find)

    def _finish(self, write: Callable[[Any], object], chunks: Iterable[Any]) -> None:
        """Write what the workers made, and raise a failure of theirs in its turn."""
        for chunk in chunks:
            if isinstance(chunk, Error):
                raise chunk
            if isinstance(chunk, Iterator):
                self._finish(write, chunk)
                continue
            write(chunk)
            if self._progress.shown:
                self._lines += chunk.count("\n") if isinstance(chunk, str) else len(chunk)
                self._progress.reach(self._lines)

    def _read(self, source: Input, writer: Writer, format: str) -> Batches:
        """Return an input's batches. Prose stays in blocks of lines if the writer takes those."""
        if self.job.splits_anew and source.format in WORD_ROWS and format in ("conllu", *TABLES):
            raise InputError(
                f"{source.name} is {source.description}, whose other columns would not fit new "
                "words. Say -t lines for plain text, or -t jsonl to keep the old words too."
            )
        writer.check(source)
        paragraphs = source.reading.paragraphs
        if source.format == "text" and writer.of_block and not (paragraphs or self.job.select):
            return ((source, block) for block in source.stream.blocks())
        is_split = writer.takes_pieces and not self.job.select
        batches = source.batches(partial(self._piece_end, paragraphs) if is_split else None)
        # An empty file is still a document to whatever selects them.
        return ((source, batch) for batch in chain([[]] * bool(self.job.select), batches))

    def _piece_end(self, paragraphs: bool, text: str, start: int) -> int:
        """Return where a piece of a very long text ends, which only its model can tell."""
        if self.models.is_textbook:
            return prose_end(text, start)
        return engine_of(self.models.suiting(text)).piece_ends(paragraphs)(text, start)

    def _tasks(self, batches: Batches, writer: Writer) -> Iterator[Task]:
        """Divide the batches among their models."""
        for source, batch in batches:
            is_block = isinstance(batch, str)
            has_words = source.format not in ("text", "documents")
            is_portable = writer.is_independent and not (
                is_block or source.format in WORD_ROWS or isinstance(batch[0].source, Piece)
            )
            traits = has_words, is_portable, bool(source.table and not source.table.grid)
            for name, run in self.models.line_runs(batch) if is_block else self.models.runs(batch):
                parts: Iterable[Any] = [run]
                if isinstance(run, str) and len(run) > LONGEST_PASSAGE:
                    ends = engine_of(self.models.loaded[name]).piece_ends()
                    parts = map(itemgetter(1), pieces_of(run, ends))
                yield from (Task(source.name, name, x, *traits) for x in parts)

    def _found(self, writer: Writer, task: Task) -> tuple[Any, Any, Origin]:
        """Do a task's work, and return the arguments of `Writer.write`."""
        model, batch = self.models.loaded[task.model], task.batch
        if writer.of_block and isinstance(batch, str):
            return batch, writer.of_block(model, batch), Origin(task.file)
        if task.has_words:
            batch = list(map(as_raw_text if self.job.splits_anew else Passage.placed, batch))
        tagset = self.job.tagset or model.tagset or "xpos"
        origin = Origin(task.file, tagset, model.tags, is_delimited=task.is_delimited)
        if isinstance(model, Model) and (clitics := parts_of(model).clitics):
            origin = origin._replace(clitics=clitics.tagged_words)
        return batch, naming_the_line(partial(writer.find, model), batch, task.file), origin


def _up_to_failure(work: Callable[[Task], Any], load: list[Task]) -> list[Any]:
    """Return the result of each task, up to the first failure, and then that failure."""
    results: list[Any] = []
    try:
        results += map(work, load)
    except Error as error:
        results.append(error)
    return results


def naming_the_line(work: Callable[[list[Passage]], Any], batch: list[Passage], file: str) -> Any:
    """Return the result for a batch. If it fails, its passages go singly, to find which is why."""
    try:
        return work(batch)
    except InputError:
        for passage in [Passage(""), *batch]:  # An option that is at fault fails on any text.
            try:
                work([passage])
            except InputError as error:
                where = f"{file}, line {passage.line}: " * bool(passage.line)
                raise InputError(f"{where}{error}") from None
        raise
