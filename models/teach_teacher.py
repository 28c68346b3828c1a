"""A teacher: fine-tuned encoders that label sentences together. Part of teach.py."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple, Self
from unicodedata import normalize

import regex
import torch
from teach_encoder import Encoder, Schedule
from teach_text import Sentence
from torch import Tensor

from hmm_tagger.base.parallel import shards_of
from hmm_tagger.errors import InputError, ModelError

DESCRIPTION_FILE = "teacher.json"
SHARD_CHARACTERS = 100_000
CHARACTER = regex.compile(r"\X")  # with its marks, so that no cut parts them
UNBREAKABLE = regex.compile(r"\p{Latin}\p{M}*\p{Latin}\p{M}*|\d\d")
UNWRITABLE_TAG = regex.compile(r"[/\s]|^$")
GOES_ON, ENDS = range(2)  # what a word does after a character


class Labelled(NamedTuple):
    """A sentence's words and, for each tag column, their tags."""

    words: list[str]
    columns: list[list[str]]


class Task(NamedTuple):
    """Whether a teacher cuts text into words, and the tags of each of its columns by name."""

    segments: bool
    tagsets: dict[str, list[str]]

    @classmethod
    def of(cls, corpus: Sequence[Labelled], names: Sequence[str], segments: bool) -> Self:
        tagsets = {
            name: sorted({tag for sentence in corpus for tag in sentence.columns[column]})
            for column, name in enumerate(names)
        }
        for tags in tagsets.values():
            for tag in filter(UNWRITABLE_TAG.search, tags):
                raise InputError(
                    f"The corpus's tag {tag!r} cannot be written as word/TAG. Give every word a "
                    "tag without a slash or a space."
                )
        return cls(segments, tagsets)

    @property
    def head_sizes(self) -> list[int]:
        """A head for each tag column, and last one for the ends of words."""
        return [*map(len, self.tagsets.values())] + [len((GOES_ON, ENDS))] * self.segments

    def units(self, sentence: Sentence) -> list[str]:
        """What the encoder reads. A corpus may write digits and letters in another width."""
        if not self.segments:
            return sentence
        return [normalize("NFKC", x) for run in sentence for x in CHARACTER.findall(run)]

    def classes(self, corpus: Iterable[Labelled]) -> Tensor:
        """The right answers, as [unit, head]. Each character has its word's tags."""
        numbers = [{tag: n for n, tag in enumerate(tags)} for tags in self.tagsets.values()]
        rows = []
        for words, columns in corpus:
            for word, *tags in zip(words, *columns, strict=True):
                row = [number[tag] for number, tag in zip(numbers, tags, strict=True)]
                if self.segments:
                    rows += [[*row, GOES_ON]] * (len(self.units([word])) - 1) + [[*row, ENDS]]
                else:
                    rows.append(row)
        return torch.tensor(rows)

    def decode(self, sentence: Sentence, scores: Tensor) -> Labelled:
        """The best labels, given log-probabilities as [unit, class]."""
        heads = scores.split(self.head_sizes, 1)
        words, sizes = sentence, [1] * len(sentence)
        if self.segments:
            words, sizes = _cut(sentence, (heads[-1].argmax(1) == ENDS).tolist())
        word_of_unit = torch.repeat_interleave(torch.tensor(sizes))
        columns = []
        for tags, head in zip(self.tagsets.values(), heads, strict=False):
            votes = torch.zeros(len(words), len(tags)).index_add(0, word_of_unit, head)
            columns.append([tags[number] for number in votes.argmax(1).tolist()])
        return Labelled(words, columns)


class Teacher(NamedTuple):
    """An encoder for each seed. Their log-probabilities are averaged."""

    task: Task
    encoders: list[Encoder]

    @classmethod
    def fine_tune(
        cls,
        source: str,
        task: Task,
        corpus: Sequence[Labelled],
        seeds: int,
        schedule: Schedule,
        on_step: Callable[[int, int, float], object],
    ) -> Self:
        sentences = [task.units(sentence.words) for sentence in corpus]
        classes = task.classes(corpus)
        encoders = []
        for seed in range(seeds):
            torch.manual_seed(seed)
            encoders.append(Encoder(source, task.head_sizes))
            encoders[-1].fine_tune(sentences, classes, schedule, on_step)
        return cls(task, encoders)

    def label(self, sentences: Iterable[Sentence]) -> Iterator[Labelled]:
        for shard in shards_of(sentences, SHARD_CHARACTERS, lambda x: sum(map(len, x))):
            units = [self.task.units(sentence) for sentence in shard]
            scores = torch.stack([x.log_probabilities(units) for x in self.encoders]).mean(0)
            yield from map(self.task.decode, shard, scores.split([*map(len, units)]))

    def save(self, folder: Path) -> None:
        for seed, encoder in enumerate(self.encoders):
            encoder.save(folder / f"seed-{seed}")
        description = {**self.task._asdict(), "seeds": len(self.encoders)}
        (folder / DESCRIPTION_FILE).write_text(json.dumps(description), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
            task = Task(description["segments"], dict(description["tagsets"]))
            sources = [(folder / f"seed-{x}").resolve(True) for x in range(description["seeds"])]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{folder}: not a whole teacher ({error}). Give a folder that fine-tune saved."
            ) from None
        return cls(task, [Encoder(source, task.head_sizes) for source in sources])


def _cut(sentence: Sentence, ends: list[bool]) -> tuple[list[str], list[int]]:
    """The words, and their lengths in characters. A space always ends a word."""
    runs = [CHARACTER.findall(run) for run in sentence]
    characters = [character for run in runs for character in run]
    cuts = {0, *accumulate(map(len, runs))}
    for position, pair in enumerate(pairwise(characters)):
        if ends[position] and not UNBREAKABLE.fullmatch("".join(pair)):
            cuts.add(position + 1)
    spans = list(pairwise(sorted(cuts)))
    return ["".join(characters[a:b]) for a, b in spans], [b - a for a, b in spans]
