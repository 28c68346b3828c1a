"""Makes model-labelled text: `python models/teach.py --help`, and docs/teaching.md.

It needs the extra `teach`. PyTorch is imported late, so that help and most errors come at once.
"""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from enum import StrEnum
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Annotated

from tqdm import tqdm
from typer import Argument, Option, Typer

from hmm_tagger import Error, Model, Passage, RawText, load, read_corpus
from hmm_tagger.document import as_corpus, spans_in
from hmm_tagger.errors import FileError, InputError
from hmm_tagger.evaluation import evaluate_output
from hmm_tagger.formats.files import STANDARD_STREAM, check_writable, write_text
from hmm_tagger.formats.tags import USUAL_TAGS
from hmm_tagger.formats.word_printer import join_words

if TYPE_CHECKING:
    from teach_teacher import Teacher

COLUMN_SEPARATOR = "|"
Gold = dict[str, list[Passage]]  # a corpus's sentences, read once for each tag column
Format = Annotated[
    str | None,
    Option("--input-format", "-f", metavar="FORMAT", help="By default it is detected."),
]
Encoding = Annotated[str | None, Option(metavar="CODEC", help="Of the files read, if not UTF-8.")]

app = Typer(
    help="Fine-tune a neural teacher on a tagged corpus, and label raw text with it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


class Columns(StrEnum):
    upos = "upos"
    xpos = "xpos"
    both = "both"

    @property
    def names(self) -> list[str]:
        return ["upos", "xpos"] if self is Columns.both else [self.value]


@app.command()
def fine_tune(
    corpora: Annotated[list[str], Argument(metavar="CORPUS...", help="Files or folders.")],
    encoder: Annotated[str, Option(metavar="NAME", help="A model on Hugging Face, or a folder.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FOLDER", help="A new folder.")],
    dev: Annotated[str | None, Option(metavar="CORPUS", help="Score the teacher on this.")] = None,
    segment: Annotated[bool, Option("--segment", help="The language is unspaced.")] = False,
    tagset: Annotated[Columns, Option(help="The CoNLL-U columns to learn.")] = Columns.upos,
    seeds: Annotated[int, Option(min=1, help="How many encoders to average.")] = 3,
    epochs: Annotated[int, Option(min=1, help="Passes over the corpus.")] = 8,
    learning_rate: Annotated[float, Option(min=0, max=1, help="AdamW's, at its peak.")] = 5e-5,
    batch: Annotated[int, Option(min=1, help="Pieces of words in a batch.")] = 1024,
    input_format: Format = None,
    tag_column: Annotated[
        str | None, Option(metavar="NAME", help="The column with the tags, by name or number.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Fine-tune an encoder on a tagged corpus, and save it as a teacher."""

    def read(paths: list[str]) -> Gold:
        reading = {"format": input_format, "tag_column": tag_column, "encoding": encoding}
        gold = {x: list(as_corpus(read_corpus(paths, tagset=x, **reading))) for x in tagset.names}
        _check_tags(gold, paths[0], segment)
        return gold

    train, held_out = read(corpora), read([dev]) if dev else None
    names = tagset.names if _has_tags(train) else []
    with _new_folder(output) as draft:
        from teach_encoder import DEVICE, Schedule
        from teach_teacher import Labelled, Task, Teacher

        corpus = [
            Labelled(list(readings[0].words), [x.tags for x in readings if x.tags])
            for readings in zip(*train.values(), strict=True)
        ]
        task = Task.of(corpus, names, segment)
        _say(f"fine-tuning on {len(corpus):,} sentences, on the {DEVICE.type} device.")
        with _progress("Fine-tuning", "steps") as progress:

            def on_step(step: int, total: int, loss: float) -> None:
                progress.set_postfix_str(f"{step}/{total} of this seed, loss {loss:.3f}", False)
                progress.update()

            schedule = Schedule(epochs, learning_rate, batch)
            teacher = Teacher.fine_tune(encoder, task, corpus, seeds, schedule, on_step)
        teacher.save(draft)
    _say(f"saved {output}.")
    if held_out:
        for name, score in _scores(teacher, held_out):
            print(f"{name}: {100 * score:.2f}")


@app.command()
def label(
    folder: Annotated[Path, Argument(metavar="TEACHER", help="What fine-tune saved.")],
    files: Annotated[list[str], Argument(metavar="FILE...", help="Raw text: files, folders or -.")],
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="Write here.")
    ] = STANDARD_STREAM,
    tokenizer: Annotated[
        str, Option(metavar="MODEL", help="The model that splits a spaced language into words.")
    ] = "en",
    held_out: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Drop sentences that overlap this. May be repeated."),
    ] = None,
    tagset: Annotated[
        Columns | None, Option(help="The columns to write. By default, all that were learnt.")
    ] = None,
    paragraphs: Annotated[bool, Option("--paragraphs", help="The text is hard-wrapped.")] = False,
    input_format: Format = None,
    encoding: Encoding = None,
) -> None:
    """Label raw text as lines of word/TAG, compressed if the name ends in .gz, .bz2 or .xz."""
    raw = RawText(files, format=input_format, paragraphs=paragraphs, encoding=encoding)
    unseen = RawText(held_out or [], encoding=encoding)
    _check_output(output, [tokenizer, *(file.path for file in raw.files + unseen.files)])
    from teach_teacher import Teacher
    from teach_text import Selection

    teacher = Teacher.load(folder)
    columns = _column_numbers(list(teacher.task.tagsets), tagset, folder)
    raw.reading = raw.reading._replace(tags=_possible_tags(teacher))
    splitter = None if teacher.task.segments else load(tokenizer, Model)
    selection = Selection(splitter, unseen)
    total = 0
    with _opened(output) as file, _progress("Labelling", "words") as progress:
        for words, found in teacher.label(selection.sentences(raw)):
            tags = map(COLUMN_SEPARATOR.join, zip(*(found[x] for x in columns), strict=True))
            line = join_words(words, tags if columns else None) + "\n"
            file.write(line.encode("utf-8", "backslashreplace"))  # JSON can hold lone surrogates
            total += len(words)
            progress.update(len(words))
        for cause, number in selection.dropped.items():
            _say(f"dropped {cause}: {number:,}.")
        if not total:
            raise InputError(f"{files[0]}: no sentence is left to label. Give other text.")
    _say(f"labelled {total:,} words.")


def _say(message: str) -> None:
    tqdm.write(f"teach: {message}", sys.stderr)


def _progress(description: str, unit: str) -> tqdm:
    """A bar that shows only on a terminal."""
    return tqdm(desc=description, unit=f" {unit}", leave=False, disable=None)


def _check_output(path: str, inputs: Iterable[str]) -> None:
    """Before the teacher is loaded, which is slow."""
    for name in inputs:
        with suppress(OSError):  # a new file, or the name of a shipped model
            written = os.stat(1 if path == STANDARD_STREAM else path)
            read = os.stat(0 if name == STANDARD_STREAM else name)
            if S_ISREG(written.st_mode) and os.path.samestat(written, read):
                raise InputError(f"{name}: the output is also an input. Write elsewhere.")
    if path != STANDARD_STREAM:
        check_writable(path)


def _opened(path: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdout.buffer) if path == STANDARD_STREAM else write_text(path)


def _has_tags(gold: Gold) -> bool:
    return all(sentences[0].tags for sentences in gold.values())


def _check_tags(gold: Gold, name: str, segment: bool) -> None:
    if not segment and not _has_tags(gold):
        raise InputError(f"{name}: the corpus has no tags. Give a tagged one, or --segment.")
    if gold.get("upos") == gold.get("xpos"):
        raise InputError(f"{name}: the corpus has only one tag column. Leave out --tagset both.")


def _column_numbers(learnt: list[str], wanted: Columns | None, folder: Path) -> Sequence[int]:
    if wanted is None:
        return range(len(learnt))
    if not set(wanted.names) <= set(learnt):
        raise InputError(
            f"{folder}: the teacher learnt {' and '.join(learnt) or 'no tags'}. Leave out "
            f"--tagset, or fine-tune with --tagset {wanted}."
        )
    return [learnt.index(name) for name in wanted.names]


def _possible_tags(teacher: "Teacher") -> set[str]:
    """Those by which labelled text is recognised, so that its words can be labelled again."""
    tagsets = teacher.task.tagsets.values()
    return set(USUAL_TAGS).union(*tagsets, map(COLUMN_SEPARATOR.join, product(*tagsets))) - {""}


def _scores(teacher: "Teacher", gold: Gold) -> Iterator[tuple[str, float]]:
    """Accuracy on the gold words or, for a teacher that cuts, F1 on the words that it finds."""
    segments = teacher.task.segments
    sentences = next(iter(gold.values()))
    found = list(teacher.label(_uncut(x) if segments else list(x.words) for x in sentences))
    if segments:
        words = evaluate_output([x.words for x in found], [x.words for x in sentences])
        yield "word F1", words.f1
    for column, name in enumerate(teacher.task.tagsets if _has_tags(gold) else ()):
        tagged = [list(zip(x.words, x.columns[column], strict=True)) for x in found]
        result = evaluate_output(tagged, gold[name])
        measure = f"{name} " * (len(gold) > 1) + ("F1 with tags" if segments else "accuracy")
        cuts = result.segmentation  # None if every word is the gold one
        yield measure, (cuts.joint_f1 or 0.0) if cuts else result.accuracy


def _uncut(gold: Passage) -> list[str]:
    text = gold.text or ""
    return (text if spans_in(text, gold.words) else "".join(gold.words)).split()


@contextmanager
def _new_folder(path: Path) -> Iterator[Path]:
    """A folder that gets the name `path` only if the block succeeds."""
    if path.exists():
        raise FileError(f"{path}: it exists already. Remove it, or name a new folder.")
    try:
        with TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.mkdir()
            yield draft
            draft.rename(path)
    except OSError as error:
        raise FileError(
            f"{path}: cannot be written: {error.strerror or error}. Check the folder that is to "
            "hold it, and the free space."
        ) from None


def main() -> None:
    # Exiting by an exception lets half-written output be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        if "--help" not in sys.argv and not (find_spec("torch") and find_spec("transformers")):
            raise Error('Teaching needs PyTorch and transformers: pip install "hmm-tagger[teach]"')
        app()
    except Error as error:
        _say(f"error: {error}")
        sys.exit(1)


if __name__ == "__main__":
    main()
