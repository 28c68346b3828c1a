"""`hmm-tagger score`"""

from typing import TYPE_CHECKING

from hmm_tagger.cli import options
from hmm_tagger.errors import InputError

if TYPE_CHECKING:
    from hmm_tagger import Model
    from hmm_tagger.formats.passages import Passage


def score(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.OutputFile = None,
    as_json: options.Json = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    encoding: options.Encoding = None,
    jobs: options.Jobs = 1,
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

    from hmm_tagger.cli import loading
    from hmm_tagger.cli.outputs import open_output, protect_inputs
    from hmm_tagger.cli.pipeline import in_order

    format = loading.input_format(input_format, tokenized=tokenized, paragraphs=paragraphs)
    inputs = loading.Inputs(files, text, format, encoding)
    protect_inputs([output or "-"], [*inputs.read_paths, model])
    loaded = loading.model_for(model, inputs)
    tasks = (
        partial(_score_lines, loaded, batch, source.name, as_json)
        for source in inputs
        for batch in source.batches()
    )
    with open_output(output) as write:
        in_order(tasks, write, jobs)


def _score_lines(model: "Model", batch: list["Passage"], name: str, as_json: bool) -> str:
    from hmm_tagger.formats.writers import score_line

    lines = []
    for passage in batch:
        words = [word for sentence in passage.sentences or [] for word in sentence]
        try:
            found = model.score(passage.text if passage.sentences is None else words)
        except InputError as error:
            raise InputError(f"{name}, line {passage.line}: {error}") from None
        scores = found.log_likelihood, found.perplexity, found.length
        lines.append(score_line(passage.text, *scores, as_json=as_json))
    return "".join(lines)
