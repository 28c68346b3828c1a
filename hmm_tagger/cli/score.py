"""`hmm-tagger score`"""

import math
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hmm_tagger.cli import options

if TYPE_CHECKING:
    from hmm_tagger import Passage
    from hmm_tagger.cli.loading import Loaded
    from hmm_tagger.engine.probabilities import Score


def score(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = None,
    jobs: Annotated[
        int, Option("--jobs", "-j", min=1, max=options.MAX_JOBS, metavar="N", help="Cores to use.")
    ] = 1,
) -> None:
    """Say how likely each line is under a model.

    Each line gives the natural log-likelihood, the perplexity, the length and the text, with tabs
    between them. The lower the perplexity, the more the line is like the model's data.

    \b
    Examples:
      hmm-tagger score --text "The dog barks."
      hmm-tagger score -m zh lines.txt --json
    """
    from functools import partial

    from hmm_tagger.base.parallel import in_order
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs, named_format
    from hmm_tagger.cli.outputs import open_output, protect_inputs
    from hmm_tagger.cli.streaming import with_place
    from hmm_tagger.formats.reading import Reading

    inputs = Inputs(files, text, encoding)
    protect_inputs([output or "-"], [*inputs.read_paths, model])
    models = loading.Models(model, loading.WordFiles())
    reading = Reading(
        named_format(input_format, tokenized=tokenized, paragraphs=paragraphs),
        has_words=models.is_textbook,
        paragraphs=paragraphs,
        tags=models.tags(),
        text_column=text_column,
    )
    tasks = (
        partial(with_place, partial(_lines, loaded, as_json), batch, source.name)
        for source in inputs.opened(reading)
        for passages in source.batches()
        for loaded, batch in models.runs(passages)
    )
    with open_output(output) as write:
        in_order(tasks, lambda lines: write("".join(lines)), jobs)


def _lines(model: "Loaded", as_json: bool, batch: list["Passage"]) -> list[str]:
    passages = [passage for passage in batch if passage.words or passage.text is not None]
    scores = [model.score(passage.words or passage.text or "") for passage in passages]
    return list(map(_object if as_json else _row, passages, scores))


def _row(passage: "Passage", score: "Score") -> str:
    from hmm_tagger.formats.spreadsheets import printed, text_cell

    cell = text_cell(passage.text or " ".join(passage.words))
    row = f"{score.log_likelihood:.4f}", f"{score.perplexity:.2f}", score.length, cell
    return printed([row], "\t")


def _object(passage: "Passage", score: "Score") -> str:
    """JSON has null for infinity."""
    from hmm_tagger.formats.headings import free_name
    from hmm_tagger.formats.json_values import to_json
    from hmm_tagger.formats.records import object_of

    value = object_of(passage)
    for name in ("log_likelihood", "perplexity", "length"):
        number = getattr(score, name)
        value[free_name(name, value)] = number if math.isfinite(number) else None
    return to_json(value) + "\n"
