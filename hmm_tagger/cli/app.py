"""The commands, gathered."""

from typing import Annotated

import typer

from hmm_tagger.cli import baum_welch, evaluate, inspect, sample, score, segment, tag, train
from hmm_tagger.cli.console import PROGRAM

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    tag.tag,
    segment.segment,
    train.train,
    baum_welch.baum_welch,
    evaluate.evaluate,
    inspect.inspect,
    score.score,
    sample.sample,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from hmm_tagger import COMPILED
        from hmm_tagger.version import __version__

        print(f"{PROGRAM} {__version__} ({'compiled' if COMPILED else 'uncompiled'})")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and whether the hot loops are compiled.",
        ),
    ] = False,
) -> None:
    """Part-of-speech tagging and word segmentation with hidden Markov models.

    \b
    Examples:
      hmm-tagger tag --text "Time flies like an arrow."
      hmm-tagger segment --text "我来到北京"
      hmm-tagger train train.conllu -o my.hmm
      hmm-tagger evaluate test.conllu -m my.hmm
    """
