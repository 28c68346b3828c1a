"""`hmm-tagger baum-welch`"""

import os
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress, say, saying_if_interrupted
from hmm_tagger.cli.ending import INTERRUPTED
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError

if TYPE_CHECKING:
    from hmm_tagger.training.history import Iteration


def baum_welch(
    raw: Annotated[list[str], Argument(metavar="RAW...", help="Untagged files, folders or -.")],
    output: options.ModelOutput,
    states: Annotated[
        int | None, Option(min=1, metavar="N", help="Induce N states from the raw text alone.")
    ] = None,
    dictionary: Annotated[
        str | None, Option(metavar="FILE", help="Start from lines of a word and its tags.")
    ] = None,
    tagged: Annotated[
        list[str] | None, Option(metavar="CORPUS", help="Start from tagged or segmented text.")
    ] = None,
    base: Annotated[
        str | None, Option(metavar="MODEL", help="Start from a model, or go on with a stopped run.")
    ] = None,
    dev: Annotated[
        list[str] | None, Option(metavar="CORPUS", help="Choose the iteration on this tagged text.")
    ] = None,
    segment: Annotated[bool, flag("--segment", "Learn to split text into words.")] = False,
    features: Annotated[bool, flag("--features", "Also learn the FEATS of --tagged.")] = False,
    iterations: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after N iterations at the latest.")
    ] = None,
    seed: options.Seed = 0,
    plot: Annotated[
        str | None, Option(metavar="FILE", help="Draw the learning curve as .html or .svg.")
    ] = None,
    new_words: Annotated[
        str | None, Option(metavar="FILE", help="List the words that the segmenter learnt, for -u.")
    ] = None,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    tag_column: options.TagColumn = None,
    tagset: options.TagsetChoice = None,
    encoding: options.Encoding = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Learn from untagged text.

    Ctrl-C saves the best model so far, and --base goes on from it.

    \b
    Examples:
      hmm-tagger baum-welch book.txt --paragraphs --states 17 -o induced.hmm --plot curve.html
      hmm-tagger baum-welch raw.txt --dictionary tags.tsv -o my.hmm
      hmm-tagger baum-welch raw.txt --tagged few.conllu --dev dev.conllu -o my.hmm
      hmm-tagger baum-welch novel.txt --base zh -o novel.hmm --new-words words.tsv
    """
    import hmm_tagger
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Corpora, announced, named_format
    from hmm_tagger.cli.outputs import (
        check_model_output,
        check_output,
        check_plot_output,
        emit_plot,
        table_format,
    )
    from hmm_tagger.display.charts import learning_curve
    from hmm_tagger.document import as_corpus
    from hmm_tagger.formats.corpus import RawText
    from hmm_tagger.formats.tags import USUAL_TAGS
    from hmm_tagger.formats.word_lists import read_tag_dictionary

    if not (states or dictionary or tagged or base):
        raise InputError("Say where to start: --states, --dictionary, --tagged or --base.")
    start: Any = loading.load_model(base) if base else None
    column = tagset or getattr(start, "tagset", None)
    labelled = Corpora(tagged or [], tagset=column, tag_column=tag_column, encoding=encoding)
    held_out = Corpora(dev or [], tagset=column, tag_column=tag_column, encoding=encoding)
    sentences = list(as_corpus(labelled)) if tagged else None
    listed = read_tag_dictionary(dictionary, encoding=encoding) if dictionary else None
    own_tags = {
        *getattr(start, "labels", ()),
        *(tag for sentence in sentences or () for tag in sentence.tags or ()),
        *(tag for tags in (listed or {}).values() for tag in tags),
    }
    text = RawText(
        raw,
        format=named_format(input_format, tokenized=tokenized, paragraphs=paragraphs),
        paragraphs=paragraphs,
        text_column=text_column,
        sheet=sheet,
        tags=own_tags | USUAL_TAGS,
        encoding=encoding,
    )
    read = [*(file.path for file in text.files), *labelled.paths, *held_out.paths, dictionary, base]
    check_model_output(output, read)
    check_plot_output(plot, read, output)
    if new_words:
        _check_new_words(new_words, segment or getattr(start, "segments", False), [output, plot])
        check_output(new_words, read)
        table_format(new_words)
    for _ in announced(text.inputs()):  # say how each file will be read, before the long work
        pass
    with (
        saying_if_interrupted(),
        loading.executor_for(scheduler) as executor,
        Progress("Baum-Welch", "iterations", iterations) as progress,
    ):

        def show(step: "Iteration") -> None:
            score = "" if step.accuracy is None else f", held-out {step.accuracy:.2%}"
            progress.reach(step.number, f"log-likelihood {step.log_likelihood:,.0f}{score}")

        learning = loading.learner_for(start)(
            text,
            states=states,
            dictionary=listed,
            tagged=sentences,
            base=start,
            dev=held_out if dev else None,
            segment=segment,
            features=features,
            tagset=labelled.column,
            iterations=iterations,
            seed=seed,
            executor=executor,
            on_iteration=show,
        )
    learning.model.save(output)
    say(f"{learning.summary} Saved {output}.")
    if plot and learning.history:
        emit_plot(learning_curve(learning.history, learning.best_iteration, learning.summary), plot)
    if learning.stop_reason == "interrupted":
        raise Exit(INTERRUPTED)
    if new_words:
        from hmm_tagger.cli.discover import write_words
        from hmm_tagger.extraction.discovery import learnt_words

        if sentences:
            start = hmm_tagger.train(sentences, segment=segment, base=start)
        texts = (item if isinstance(item, str) else "".join(item) for item in text)
        write_words(learnt_words(texts, start, learning.model), new_words)


def _check_new_words(path: str, segments: bool, other_outputs: list[str | None]) -> None:
    if not segments:
        raise InputError("Only a segmenter learns words. Leave out --new-words, or use --base zh.")
    if os.path.realpath(path).lower() in (os.path.realpath(x).lower() for x in other_outputs if x):
        raise InputError(f"{path}: the words would replace another output. Give each its own name.")
