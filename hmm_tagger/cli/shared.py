"""The options of every command that reads text, declared once so that they mean the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any

from hmm_tagger.cli import options
from hmm_tagger.errors import InputError

if TYPE_CHECKING:  # These are imported when a command runs, so that --help is quick.
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.loading import Models
    from hmm_tagger.cli.streaming import Job
    from hmm_tagger.formats.reading import Reading

Command = Callable[..., None]


@dataclass
class Shared:
    """The values of those options, and the inputs and models that they name."""

    files: options.Files = None
    model: options.ModelName = None
    text: options.Text = None
    output: options.Output = None
    output_format: options.To = None
    input_format: options.From = None
    text_column: options.TextColumn = None
    sheet: options.Sheet = None
    tokenized: options.Tokenized = False
    paragraphs: options.Paragraphs = False
    user_words: options.UserWords = None
    force_words: options.Force = False
    encoding: options.Encoding = None
    words_encoding: options.WordsEncoding = None
    jobs: options.Jobs = None

    replay = False  # whether the input is read twice

    @cached_property
    def inputs(self) -> "Inputs":
        from hmm_tagger.cli.inputs import Inputs

        return Inputs(self.files, self.text, self.encoding, self.sheet, self.replay)

    @cached_property
    def models(self) -> "Models":
        from hmm_tagger.cli.loading import Models, WordFiles

        if self.force_words and not self.user_words:
            raise InputError("--force-words needs user words. Name their file with -u.")
        encoding = self.words_encoding or self.encoding
        return Models(self.model, WordFiles(self.user_words, self.force_words, encoding))

    def refuse_textbook(self, wanted: str) -> None:
        from hmm_tagger.cli.loading import text_model

        if self.models.named:
            text_model(self.models.named, wanted)

    def reading(self, **more: Any) -> "Reading":
        from hmm_tagger.cli.inputs import named_format
        from hmm_tagger.formats.reading import Reading

        return Reading(
            named_format(self.input_format, tokenized=self.tokenized, paragraphs=self.paragraphs),
            has_words=self.models.is_textbook,
            paragraphs=self.paragraphs,
            tags=self.models.tags(),
            text_column=self.text_column,
        )._replace(**more)

    def stream(self, job: "Job", **reading: Any) -> None:
        from hmm_tagger.cli.streaming import Streaming

        streaming = Streaming(job, self.models, self.output, self.output_format, self.jobs)
        streaming.run(self.inputs, self.reading(**reading))


def reads_text(*, without: tuple[str, ...] = (), **changed: Any) -> Callable[[Command], Command]:
    """Give a command the shared options, which it gets as its first argument.

    It goes `without` those that it has no use for. Each of `changed` is a type and a default.
    """
    shared = {x: y for x, y in signature(Shared).parameters.items() if x not in without}
    for name, (annotation, default) in changed.items():
        shared[name] = shared[name].replace(annotation=annotation, default=default)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(Shared(**{name: given.pop(name) for name in shared}), **given)

        _, *own = signature(command).parameters.values()
        parameters: list[Parameter] = [*shared.values()]
        parameters[4:4] = own  # In its help, they follow the input, the model and the output.
        run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {x.name: x.annotation for x in parameters}
        return run

    return decorate
