"""`hmm-tagger evaluate`"""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress
from hmm_tagger.cli.options import Shared, flag, listed, number, sharing, takes
from hmm_tagger.errors import InputError


@sharing(options.CORPUS | options.USER_WORDS)
def evaluate(
    shared: Shared,
    gold: Annotated[list[str], Argument(metavar="GOLD", help="Files, folders, - or nltk:NAME.")],
    models: Annotated[
        list[str] | None, takes("MODEL", f"{options.MODEL_HELP} Two are compared.", "--model", "-m")
    ] = None,
    predicted: Annotated[list[str] | None, takes("FILE", "Score another tool's output.")] = None,
    folds: Annotated[int | None, number("Cross-validate training in N folds.", least=2)] = None,
    segment: Annotated[bool, flag("--segment", "With --folds, train segmenters.")] = False,
    raw: Annotated[bool, flag("--raw", "Also score the tagging of its raw text.")] = False,
    spans: Annotated[
        options.Spans,
        Option(help="Score only these, from raw text, against labels such as B-PER or trees."),
    ] = None,
    types: Annotated[
        str | None, takes("TYPE,...", "With --spans, the types to score. By default, all in GOLD.")
    ] = None,
    labels: options.Labels = None,
    bootstrap: Annotated[bool, flag("--bootstrap", "Give 95% confidence intervals.")] = False,
    as_json: options.Json = False,
    report: Annotated[str | None, takes("FILE.html", "Also write a self-contained page.")] = None,
    decoding: options.Decoding = "viterbi",
    seed: Annotated[int, options.SEED] = 0,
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
    import hmm_tagger
    from hmm_tagger import evaluation
    from hmm_tagger.cli.inputs import Corpora
    from hmm_tagger.cli.models import load_model
    from hmm_tagger.cli.outputs import PAGES, check_output
    from hmm_tagger.cli.scoreboard import show_folds, show_results
    from hmm_tagger.evaluation.marked import check_unused

    models, predicted = models or [], predicted or []
    if folds and (models or predicted or report or bootstrap or raw or shared.user_words):
        raise InputError("--folds trains and scores its own models. Leave out the other options.")
    if spans and (folds or predicted):
        raise InputError(
            "--spans scores a model that -m names. Leave it out to score the labels of --predicted."
        )
    if not spans:
        check_unused(types=types, labels=labels)
    if not folds and not 1 <= len(models + predicted) <= 2:
        raise InputError("Name one or two things to score with -m or --predicted, or use --folds.")
    if segment and not folds:
        raise InputError("--segment says what --folds trains. Leave it out to score a model.")
    if shared.user_words and not models:
        raise InputError("User words are for a model that -m names. Leave out -u.")
    loaded = [load_model(name, shared) for name in models]
    first = loaded[0] if loaded else None
    corpus = Corpora(gold, shared, first)
    check_output(report, PAGES, [*corpus.paths, *models, *predicted, *shared.other_inputs])
    if folds:
        with Progress("Cross-validating", "folds", folds) as progress:
            train = partial(hmm_tagger.train, segment=segment)
            result = evaluation.cross_validate(
                train, corpus, folds, decoding=decoding, on_fold=progress.reach
            )
        return show_folds(result, as_json)
    score = partial(evaluation.evaluate, raw=raw, decoding=decoding, spans=spans)
    results = [score(x, corpus, types=listed(types), labels=listed(labels)) for x in loaded]
    for path in predicted:
        output = Corpora([path], Shared(tagset=shared.tagset, encoding=shared.encoding), first)
        results.append(evaluation.evaluate_output(output, corpus, knows=first and first.knows))
    show_results(models + predicted, results, gold, bootstrap, seed, as_json, report)
