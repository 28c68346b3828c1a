"""`hmm-tagger sample`"""

from typing import Annotated

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag, number, takes
from hmm_tagger.errors import InputError

MAX_COUNT = 1_000_000


def sample(
    model: Annotated[str, options.MODEL] = "en",
    count: Annotated[int, number("Sentences to make.", "--count", "-n", most=MAX_COUNT)] = 5,
    length: Annotated[int | None, number("Steps for a textbook HMM. By default, 10.")] = None,
    seed: Annotated[int | None, options.SEED] = None,
    no_tags: Annotated[bool, flag("--no-tags", "Write the words alone.")] = False,
    output: Annotated[str | None, takes("FILE", "Write here.", "--output", "-o")] = None,
) -> None:
    """Generate sentences from a model, as word/TAG lines.

    \b
    Examples:
      hmm-tagger sample -m en -n 3 --seed 1
      hmm-tagger sample -m weather.json --length 20 --no-tags
    """
    from hmm_tagger.cli.models import load_model
    from hmm_tagger.cli.outputs import check_output, open_container
    from hmm_tagger.formats.word_printer import join_words

    check_output(output, [".txt"], [model])
    loaded = load_model(model)
    if length:
        if not hasattr(loaded, "length"):
            raise InputError("This model ends its own sentences. Leave out --length.")
        loaded.length = length
    sentences = loaded.sample(count, seed=seed)
    with open_container(output) as (write, _):
        for sentence in sentences:
            tags = [tag for _, tag in sentence]
            shown = None if no_tags or not all(tags) else tags
            write(join_words([word for word, _ in sentence], shown) + "\n")
