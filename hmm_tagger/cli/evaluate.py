"""`hmm-tagger evaluate`"""

from typing import Annotated, Any, Literal

from typer import Argument, Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError


def evaluate(
    gold: Annotated[list[str], Argument(metavar="GOLD...", help="Files, folders, - or nltk:NAME.")],
    models: Annotated[
        list[str] | None,
        Option("--model", "-m", metavar="MODEL", help=f"{options.MODEL_HELP} Two are compared."),
    ] = None,
    predicted: Annotated[
        list[str] | None, Option(metavar="FILE", help="Score another tool's output.")
    ] = None,
    folds: Annotated[
        int | None, Option(min=2, metavar="K", help="Cross-validate training on GOLD in K folds.")
    ] = None,
    segment: Annotated[bool, flag("--segment", "With --folds, train segmenters.")] = False,
    raw: Annotated[bool, flag("--raw", "Also score the tagging of its raw text.")] = False,
    spans: Annotated[
        Literal["entities", "noun_phrases"] | None,
        Option(help="Score only these, from raw text, against labels such as B-PER or trees."),
    ] = None,
    types: Annotated[
        str | None,
        Option(metavar="A,B", help="With --spans, the types to score. By default, those in GOLD."),
    ] = None,
    labels: Annotated[
        str | None,
        Option(
            metavar="O,B-PER,...", help="With --spans, the names of numbered labels, from 0 on."
        ),
    ] = None,
    bootstrap: Annotated[bool, flag("--bootstrap", "Give 95% confidence intervals.")] = False,
    as_json: options.Json = False,
    report: Annotated[
        str | None, Option(metavar="FILE.html", help="Also write a self-contained page.")
    ] = None,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    decoding: options.DecodingChoice = options.Decoding.viterbi,
    tagset: options.TagsetChoice = None,
    input_format: options.From = None,
    tag_column: options.TagColumn = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    seed: options.Seed = 0,
) -> None:
    """Score a model against tagged or segmented text.

    \b
    Examples:
      hmm-tagger evaluate test.conllu -m en --report report.html
      hmm-tagger evaluate test.conllu -m adapted.hmm -m en
      hmm-tagger evaluate names.bio -m zh --spans entities
      hmm-tagger evaluate gold.txt --predicted jieba-output.txt
      hmm-tagger evaluate corpus.conllu --folds 10
    """
    from functools import partial

    import hmm_tagger
    from hmm_tagger import evaluation
    from hmm_tagger.cli import loading, scoreboard
    from hmm_tagger.cli.inputs import Corpora
    from hmm_tagger.cli.outputs import check_output
    from hmm_tagger.evaluation.marked import check_unused

    models, predicted = models or [], predicted or []
    if folds and (models or predicted or report or bootstrap or raw or user_words):
        raise InputError("--folds trains and scores its own models. Leave out the other options.")
    if spans and (folds or predicted):
        raise InputError(
            "--spans scores a model that -m names. Leave it out to score the labels of --predicted."
        )
    if not spans:
        check_unused(types=types, labels=labels)
    if not folds and not 1 <= len(models + predicted) <= 2:
        raise InputError("Name one or two things to score with -m or --predicted, or use --folds.")
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    loaded: list[Any] = [loading.load_model(name, words) for name in models]
    column = tagset or (loaded[0].tagset if loaded else None)
    corpus = Corpora(
        gold,
        format=input_format,
        tagset=column,
        tag_column=tag_column,
        sheet=sheet,
        encoding=encoding,
    )
    check_output(report, [*corpus.paths, *models, *predicted, *(user_words or ())])
    if folds:
        with Progress("Cross-validating", "folds", folds) as progress:
            train = partial(hmm_tagger.train, segment=segment)
            result = evaluation.cross_validate(
                train, corpus, folds, decoding=decoding.value, on_fold=progress.reach
            )
        scoreboard.show_folds(result, as_json=as_json)
        return
    score = partial(
        evaluation.evaluate,
        raw=raw,
        decoding=decoding.value,
        spans=spans,
        types=None if types is None else options.listed(types),
        labels=None if labels is None else options.listed(labels),
    )
    results = [score(model, corpus) for model in loaded]
    knows = loaded[0].knows if loaded else None
    for path in predicted:
        output = Corpora([path], tagset=column, tag_column=None, encoding=encoding)
        results.append(evaluation.evaluate_output(output, corpus, knows=knows))
    board = scoreboard.Scoreboard(models + predicted, results, bootstrap=bootstrap, seed=seed)
    board.show(as_json=as_json)
    if report:
        board.write_page(report, gold)
