"""`hmm-tagger inspect`"""

from typing import Annotated

from typer import Argument

from hmm_tagger.cli import options
from hmm_tagger.cli.options import takes
from hmm_tagger.errors import InputError


def inspect(
    name: Annotated[
        str | None, Argument(metavar="MODEL", help=f"{options.MODEL_HELP} By default en.")
    ] = None,
    model: Annotated[str | None, takes("MODEL", "The same.", "--model", "-m")] = None,
    words: Annotated[
        list[str] | None, takes("WORD", "Show what is known of this word instead.", "--word", "-w")
    ] = None,
    as_json: options.Json = False,
    plot: Annotated[str | None, takes("FILE", "Draw the transitions as .html or .svg.")] = None,
) -> None:
    """Show a model's data, tags, transitions and words.

    \b
    Examples:
      hmm-tagger inspect zh
      hmm-tagger inspect en --word flies
      hmm-tagger inspect my.hmm --plot transitions.html
    """
    from hmm_tagger.cli.models import load_model
    from hmm_tagger.cli.outputs import PLOTS, check_output, emit, emit_json, emit_plot
    from hmm_tagger.evaluation.inspection import overview_text, transition_matrix, word_text

    if name and model:
        raise InputError(f"Two models were named, {name} and {model}. Give a word with --word.")
    check_output(plot, PLOTS, [name, model])
    loaded = load_model(name or model or "en")
    if plot and not loaded.tags:
        raise InputError("This model only segments, so it has no tag transitions to plot.")
    facts = list(map(loaded.inspect_word, words or ()))
    overview = loaded.inspect() if plot or not words else None
    if facts and as_json:
        emit_json([found._asdict() for found in facts])
    elif facts:
        emit("\n".join(map(word_text, facts)))
    elif overview and as_json:
        emit_json(overview._asdict())
    elif overview:
        emit(overview_text(overview))
    if plot and overview:
        emit_plot(transition_matrix(overview), plot)
