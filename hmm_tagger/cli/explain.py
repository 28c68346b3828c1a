"""`hmm-tagger explain`"""

from collections.abc import Collection
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.errors import InputError

ANY_TAG = "_"


def explain(
    text: Annotated[str, Option(help="One sentence.")],
    model: options.ModelName = None,
    expect: Annotated[
        str | None,
        Option(metavar="LINE", help="Compare with these words, word/TAGs or tags. _ is any tag."),
    ] = None,
    types: Annotated[
        str | None,
        Option(
            metavar="TYPE,...", help="Explain these entity types, or all, even if none is found."
        ),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write here: .html, .svg, .json or text."),
    ] = None,
    as_json: options.Json = False,
    tokenized: options.Tokenized = False,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    words_encoding: options.WordsEncoding = None,
) -> None:
    """Say why a sentence is cut and tagged as it is, and how to change that.

    The best path is compared with the runner-up, or with what you expected. Without -m, the
    sentence gets en or zh, by its script.

    \b
    Examples:
      hmm-tagger explain --text "We book flights." -o trellis.html
      hmm-tagger explain --text "We book flights." --expect "We book/NOUN flights ."
      hmm-tagger explain --text "研究生命起源" --expect "研究生 命 起源"
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.outputs import check_output, emit
    from hmm_tagger.formats.files import text_suffix
    from hmm_tagger.formats.word_lines import split_words
    from hmm_tagger.model import Model

    suffix = text_suffix(output or "")
    if as_json and suffix in (".html", ".htm", ".svg"):
        raise InputError(f"{output} is no name for JSON. Leave out --json, or end it in .json.")
    text, expect = _decoded(text), _decoded(expect or "")
    models = loading.Models(model, loading.WordFiles(user_words, force_words, words_encoding))
    check_output(output, models.paths)
    loaded = models.suiting(text)
    words, tags = _expectation(split_words(expect), text, {*loaded.tags, *loaded.labels})
    if tokenized and words not in (None, split_words(text)):
        raise InputError("--expect has other words than the --tokenized text. Give the same ones.")
    asked: dict[str, Any] = {}
    if types is not None:
        if not isinstance(loaded, Model):
            raise InputError("A textbook HMM finds no entities. Leave out --types.")
        asked["types"] = "all" if types.strip().lower() == "all" else options.listed(types)
    found = loaded.explain(
        split_words(text) if tokenized else text,
        expected_tags=tags,
        expected_words=None if tokenized else words,
        **asked,
    )
    forms = {".html": found.to_html, ".htm": found.to_html, ".svg": found.to_svg}
    write = found.to_json if as_json or suffix == ".json" else forms.get(suffix)
    emit(write() if write else f"{found}\n", output)


def _expectation(
    tokens: list[str], text: str, known: Collection[str]
) -> tuple[list[str] | None, list[str | None] | None]:
    """Return the expected words and tags. Tokens that do not spell the text may be tags alone."""
    from hmm_tagger.document import spans_in

    if not tokens or spans_in(text, tokens):
        return tokens or None, None
    if all(part in known or part == ANY_TAG for x in tokens for part in x.split("+")):
        return None, [None if token == ANY_TAG else token for token in tokens]
    words, tags, rest = [], [], "".join(text.split())
    for token in tokens:
        word, _, tag = token.rpartition("/")
        if not word or rest.startswith(token):  # any slash is the text's own
            word, tag = token, ""
        words.append(word)
        tags.append(None if tag in ("", ANY_TAG) else tag)
        rest = rest.removeprefix("".join(word.split()))
    return words, tags if any(tags) else None


def _decoded(argument: str) -> str:
    """Decode an argument's UTF-8, which an ASCII locale leaves undecoded."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
