"""`hmm-tagger explain`"""

from collections.abc import Collection
from typing import Annotated

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, decoded, sharing, takes
from hmm_tagger.errors import InputError

ANY_TAG = "_"


@sharing({"model", "tokenized", *options.USER_WORDS})
def explain(
    shared: Shared,
    text: Annotated[str, takes("TEXT", "One sentence.", "--text")],
    expect: Annotated[
        str | None, takes("LINE", "Compare with these words, word/TAGs or tags. _ is any tag.")
    ] = None,
    types: Annotated[
        str | None, takes("TYPE,...", "Explain these entity types, or all, even if none is found.")
    ] = None,
    output: Annotated[
        str | None, takes("FILE", "Write here: .html, .svg, .json or text.", "--output", "-o")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say why a sentence gets its words and tags.

    The best path is compared with the runner-up, or with what you expected, and you are told how
    to change the result. Without -m, the sentence gets en or zh, by its script.

    \b
    Examples:
      hmm-tagger explain --text "We book flights." -o trellis.html
      hmm-tagger explain --text "We book flights." --expect "We book/NOUN flights ."
      hmm-tagger explain --text "研究生命起源" --expect "研究生 命 起源"
    """
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.outputs import PLOTS, check_output, emit
    from hmm_tagger.formats.files import text_suffix
    from hmm_tagger.formats.lines import split_words

    endings = (".json", ".txt") if as_json else (*PLOTS, ".json", ".txt")
    check_output(output, endings, shared.other_inputs)
    text, expect, tokenized = decoded(text), decoded(expect or ""), shared.tokenized
    model = Models(shared).suiting(text)
    words, tags = _expectation(split_words(expect), text, {*model.tags, *model.labels})
    if tokenized and words not in (None, split_words(text)):
        raise InputError("--expect has other words than the --tokenized text. Give the same ones.")
    found = model.explain(
        split_words(text) if tokenized else text,
        expected_tags=tags,
        expected_words=None if tokenized else words,
        types=options.listed(types),
    )
    suffix = text_suffix(output or "")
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
