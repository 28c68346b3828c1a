"""`hmm-tagger baum-welch`"""

from typing import Annotated, Any

from typer import Argument, Exit

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress, learning_on, say
from hmm_tagger.cli.ending import INTERRUPTED
from hmm_tagger.cli.options import Shared, flag, number, sharing, takes
from hmm_tagger.errors import InputError


@sharing(options.PROSE | options.CORPUS)
def baum_welch(
    shared: Shared,
    raw: Annotated[list[str], Argument(metavar="RAW", help="Untagged files, folders or -.")],
    output: options.ModelOutput,
    states: Annotated[int | None, number("Induce N states from the raw text alone.")] = None,
    dictionary: Annotated[str | None, takes("FILE", "Start from words with their tags.")] = None,
    tagged: Annotated[
        list[str] | None, takes("CORPUS", "Start from tagged or segmented text.")
    ] = None,
    base: Annotated[str | None, takes("MODEL", "Start from a model, or a stopped run.")] = None,
    dev: Annotated[list[str] | None, takes("CORPUS", "Choose the best iteration on this.")] = None,
    segment: Annotated[bool, flag("--segment", "Learn to split text into words.")] = False,
    features: Annotated[bool, flag("--features", "Also learn the FEATS of --tagged.")] = False,
    iterations: Annotated[int | None, number("Stop after N iterations at the latest.")] = None,
    seed: Annotated[int, options.SEED] = 0,
    plot: Annotated[str | None, takes("FILE", "Draw the learning curve as .html or .svg.")] = None,
    new_words: Annotated[str | None, takes("FILE", "List the words that were learnt.")] = None,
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
    from hmm_tagger.cli import outputs
    from hmm_tagger.cli.inputs import Corpora, announced
    from hmm_tagger.cli.models import load_model
    from hmm_tagger.display.charts import learning_curve
    from hmm_tagger.document import as_corpus
    from hmm_tagger.formats.corpus import RawText
    from hmm_tagger.formats.tags import USUAL_TAGS
    from hmm_tagger.formats.word_lists import read_tag_dictionary

    if not (states or dictionary or tagged or base):
        raise InputError("Say where to start: --states, --dictionary, --tagged or --base.")
    start: Any = load_model(base) if base else None
    if new_words and not (segment or (start and start.segments)):
        raise InputError("Only a segmenter learns words. Leave out --new-words, or use --base zh.")
    encoding = shared.encoding
    of_corpora = Shared(tagset=shared.tagset, tag_column=shared.tag_column, encoding=encoding)
    labelled, held_out = (Corpora(names or [], of_corpora, start) for names in (tagged, dev))
    sentences = list(as_corpus(labelled)) if tagged else None
    listed = read_tag_dictionary(dictionary, encoding=encoding) if dictionary else None
    own_tags = {
        *getattr(start, "labels", ()),
        *(tag for sentence in sentences or () for tag in sentence.tags or ()),
        *(tag for tags in (listed or {}).values() for tag in tags),
    }
    text = RawText(
        raw,
        format=shared.input_format,
        paragraphs=shared.paragraphs,
        text_column=shared.text_column,
        sheet=shared.sheet,
        tags=own_tags | USUAL_TAGS,
        encoding=encoding,
    )
    read = [*(file.path for file in text.files), *labelled.paths, *held_out.paths, dictionary, base]
    outputs.check_apart(output, plot, new_words)
    outputs.check_model_output(output, read, is_textbook=hasattr(start, "hmm"))
    outputs.check_output(plot, outputs.PLOTS, read)
    outputs.check_output(new_words, outputs.TABLES, read)
    for _ in announced(text.inputs()):  # Say how each file will be read, before the long work.
        pass
    progress = Progress("Baum-Welch", "iterations", iterations)

    def show(step: Any) -> None:
        score = "" if step.accuracy is None else f", held-out {step.accuracy:.2%}"
        progress.reach(step.number, f"log-likelihood {step.log_likelihood:,.0f}{score}")

    learn = getattr(start, "baum_welch", hmm_tagger.baum_welch)  # A textbook HMM has its own.
    with learning_on(scheduler) as executor, progress:
        learning = learn(
            text,
            states=states,
            dictionary=listed,
            tagged=sentences,
            base=start,
            dev=held_out if dev else None,
            segment=segment,
            features=features,
            tagset=labelled.new_column,
            iterations=iterations,
            seed=seed,
            executor=executor,
            on_iteration=show,
        )
    learning.model.save(output)
    say(f"{learning.summary} Saved {output}.")
    if plot and learning.history:
        curve = learning_curve(learning.history, learning.best_iteration, learning.summary)
        outputs.emit_plot(curve, plot)
    if learning.stop_reason == "interrupted":
        raise Exit(INTERRUPTED)
    if new_words:
        from hmm_tagger.cli.discover import write_words
        from hmm_tagger.extraction.discovery import learnt_words

        if sentences:
            start = hmm_tagger.train(sentences, segment=segment, base=start)
        texts = (item if isinstance(item, str) else "".join(item) for item in text)
        write_words(learnt_words(texts, start, learning.model), new_words)
