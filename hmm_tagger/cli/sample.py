"""`hmm-tagger sample`"""

from typing import Annotated

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError

MAX_COUNT = 1_000_000


def sample(
    model: Annotated[str, options.MODEL] = "en",
    count: Annotated[
        int, Option("--count", "-n", min=1, max=MAX_COUNT, metavar="N", help="Sentences to make.")
    ] = 5,
    length: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Steps in each sequence of a textbook HMM. By default 10."),
    ] = None,
    seed: Annotated[int | None, options.SEED] = None,
    no_tags: Annotated[bool, flag("--no-tags", "Write the words alone.")] = False,
    output: options.OutputFile = None,
) -> None:
    """Generate sentences from a model, as word/TAG lines.

    \b
    Examples:
      hmm-tagger sample -m en -n 3 --seed 1
      hmm-tagger sample -m weather.json --length 20 --no-tags
    """
    from hmm_tagger.cli.loading import load_model
    from hmm_tagger.cli.outputs import check_output, open_container
    from hmm_tagger.formats.containers import output_format
    from hmm_tagger.formats.word_printer import join_words

    if output_format(output or ""):
        raise InputError(f"{output}: samples are plain lines. End the name in .txt.")
    check_output(output, [model])
    sentences = load_model(model, length=length).sample(count, seed=seed)
    with open_container(output) as (write, _):
        for sentence in sentences:
            tags = [tag for _, tag in sentence]
            shown = None if no_tags or not all(tags) else tags
            write(join_words([word for word, _ in sentence], shown) + "\n")
