"""The typer application that gathers the commands."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from hmm_tagger.cli.console import PROGRAM

COMMANDS = (
    "tag",
    "segment",
    "count",
    "entities",
    "keywords",
    "discover",
    "train",
    "baum-welch",
    "evaluate",
    "explain",
    "inspect",
    "score",
    "sample",
)


def make_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """Return the application. To start quickly, it has only the command that `arguments` name."""
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_program)
    for command in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        name = command.replace("-", "_")
        app.command(command, cls=_Command)(getattr(import_module(f"hmm_tagger.cli.{name}"), name))
    return app


class _Command(TyperCommand):
    """A command that passes over no option, and reads wildcards alike on every system."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a second value for an option that takes one, as only the last would be used."""
        given: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or option.is_flag):
                ctx.fail(f"{max(option.opts, key=len)} is given twice. It takes only one value.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        """Expand * and ? in the command's list of files, since Windows' shells do not."""
        for name in (x.name for x in self.params if x.nargs == -1):
            ctx.params[name] = [path for x in ctx.params[name] or () for path in _matches(x)]
        return super().invoke(ctx)


def _matches(pattern: str) -> list[str]:
    """Return the paths that match. Brackets are no wildcards, since downloads are so named."""
    if not {"*", "?"} & set(pattern) or os.path.lexists(pattern):
        return [pattern]
    from glob import glob

    return sorted(glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]


def _print_version(wanted: bool) -> None:
    if wanted:
        from hmm_tagger import COMPILED
        from hmm_tagger.version import __version__

        print(f"{PROGRAM} {__version__} ({'compiled' if COMPILED else 'uncompiled'})")
        raise typer.Exit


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
