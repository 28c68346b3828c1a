"""Streaming input through a model to the output, in order and in constant memory."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from hmm_tagger.cli.annotation import Annotator
from hmm_tagger.cli.console import Progress
from hmm_tagger.cli.loading import Inputs
from hmm_tagger.cli.outputs import Write, open_output, protect_inputs
from hmm_tagger.errors import FileError, InputError
from hmm_tagger.formats.files import STANDARD_STREAM, text_suffix
from hmm_tagger.formats.passages import Input
from hmm_tagger.formats.writers import WRITERS, Annotated, Style, Writer

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")

SUFFIXES = {"lines": ".txt", "conllu": ".conllu", "tsv": ".tsv", "csv": ".csv", "jsonl": ".jsonl"}
LIKE_INPUT = {"conllu": "conllu", "columns": "tsv", "jsonl": "jsonl"}
BATCHES_PER_JOB = 2


class Pipeline:
    """Runs `annotator` over `inputs`, to standard output, a file or a folder."""

    def __init__(
        self,
        annotator: Annotator,
        inputs: Inputs,
        output: str | None,
        format: str | None,
        jobs: int,
    ) -> None:
        self.annotator = annotator
        self.inputs = inputs
        self.output = output or STANDARD_STREAM
        self.format = annotator.output_format(
            format or _format_of(self.output), LIKE_INPUT.get(inputs.first().format, "lines")
        )
        self.jobs = jobs
        self._lines = 0
        to_terminal = self.output == STANDARD_STREAM and sys.stdout.isatty()
        self._progress = Progress("Writing", "lines", shown=not to_terminal)

    def run(self, other_inputs: Iterable[str | None]) -> None:
        """`other_inputs` are files, such as the model's, that must not be overwritten either."""
        to_folder = self.output.endswith(("/", os.sep)) or os.path.isdir(self.output)
        targets = self._targets() if to_folder else [self.output]
        protect_inputs(targets, [*self.inputs.read_paths, *other_inputs])
        with self._progress:
            if not to_folder:
                self._write(self.inputs, self.output, file_names=len(self.inputs.paths) > 1)
                return
            for source, target in zip(self.inputs, targets, strict=True):
                _make_folder(os.path.dirname(target))
                self._write([source], target, file_names=False)

    def _targets(self) -> list[str]:
        """A file in the output folder for each input, at the place it has in its own folder."""
        if STANDARD_STREAM in self.inputs.paths:
            raise InputError(f"{self.output} is a folder, but the input has no name. Name a file.")
        targets: dict[str, str] = {}
        for path in self.inputs.paths:
            name = self.inputs.relative_names[path]
            stem = name[: name.lower().rindex(text_suffix(name))]
            target = os.path.join(self.output, stem + SUFFIXES[self.format])
            if target in targets:
                raise InputError(
                    f"{targets[target]} and {path} would both be written to {target}. Rename one."
                )
            targets[target] = path
        return list(targets)

    def _write(self, sources: Iterable[Input], target: str, *, file_names: bool) -> None:
        annotator = self.annotator
        style = Style(annotator.tags, annotator.tagset, annotator.confidence, file_names)
        writer = WRITERS[self.format](style)
        with open_output(target) as write:
            write(writer.header())
            tasks = (task for source in sources for task in self._tasks(source))
            in_order(tasks, partial(self._finish, writer, write), self.jobs)

    def _tasks(self, source: Input) -> Iterator[Callable[[], Any]]:
        if source.format == "text" and self.format == "lines" and self.annotator.has_fast_path:
            return (partial(self.annotator.format_lines, block) for block in source.blocks())
        batches = source.batches(self.annotator.tagset, self.annotator.fixable_tags)
        return (partial(self._annotate, batch, source) for batch in batches)

    def _annotate(self, batch: Sequence[Any], source: Input) -> tuple[list[Annotated], str]:
        if source.format == "conllu" and self.format != "conllu":
            batch = [passage for passage in batch if passage.sentences]
        return self.annotator.annotate(batch, source.name), source.name

    def _finish(self, writer: Writer, write: Write, result: Any) -> None:
        if not isinstance(result, str):
            items, name = result
            result = "".join([writer.write(item, name) for item in items])
        write(result)
        if self._progress.shown:
            self._lines += result.count("\n")
            self._progress.reach(self._lines)


def in_order(
    tasks: Iterable[Callable[[], Result]], finish: Callable[[Result], None], jobs: int
) -> None:
    """Run `tasks` on `jobs` threads, and `finish` each result in turn.

    Finishing has a thread of its own, so a result never waits for the next line of a slow pipe.
    """
    if jobs == 1:
        for task in tasks:
            finish(task())
        return
    from concurrent.futures import ThreadPoolExecutor

    def finish_after(previous: "Future[None] | None", work: "Future[Result]") -> None:
        if previous is not None:
            previous.result()  # nothing is written after a failure
        finish(work.result())

    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(jobs) as workers, ThreadPoolExecutor(1) as finisher:
        for task in tasks:
            previous = pending[-1] if pending else None
            pending.append(finisher.submit(finish_after, previous, workers.submit(task)))
            while pending and (len(pending) > BATCHES_PER_JOB * jobs or pending[0].done()):
                pending.popleft().result()
        for last in pending:
            last.result()


def _format_of(path: str) -> str | None:
    suffix = text_suffix(path)
    return next((name for name, x in SUFFIXES.items() if x == suffix and name != "lines"), None)


def _make_folder(folder: str) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: cannot be made: {error.strerror}. Write elsewhere.") from None
