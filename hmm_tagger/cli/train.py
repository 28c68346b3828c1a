"""`hmm-tagger train`"""

from typing import Annotated, Any, Literal

from typer import Argument, Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress, say, saying_if_interrupted
from hmm_tagger.cli.options import flag


def train(
    corpora: Annotated[
        list[str], Argument(metavar="CORPUS...", help="Files, folders, - or nltk:NAME.")
    ],
    output: options.ModelOutput,
    segment: Annotated[bool, flag("--segment", "Also learn to split text into words.")] = False,
    features: Annotated[
        bool, flag("--features", "Also learn the FEATS column of CoNLL-U.")
    ] = False,
    spans: Annotated[
        Literal["entities", "noun_phrases"] | None,
        Option(help="Teach --base these, from labels such as B-PER or an annotation tool's JSON."),
    ] = None,
    types: Annotated[
        str | None,
        Option(metavar="A,B", help="With --spans, the types to teach. By default, those it holds."),
    ] = None,
    labels: Annotated[
        str | None,
        Option(
            metavar="O,B-PER,...", help="With --spans, the names of numbered labels, from 0 on."
        ),
    ] = None,
    base: Annotated[
        str | None, Option(metavar="MODEL", help="Adapt this model instead of starting afresh.")
    ] = None,
    weights: Annotated[
        list[float] | None,
        Option(
            "--weight", metavar="W", help="How much a corpus counts. Give one for each, in order."
        ),
    ] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="Record it, such as fr.")] = None,
    author: Annotated[str | None, Option(metavar="NAME", help="Record who made it.")] = None,
    licence: Annotated[
        str | None, Option("--licence", "--license", metavar="TERMS", help="Record its terms.")
    ] = None,
    tagset: options.TagsetChoice = None,
    input_format: options.From = None,
    tag_column: options.TagColumn = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Train a model on tagged or segmented text.

    \b
    Examples:
      hmm-tagger train train.conllu -o my.hmm
      hmm-tagger train corrected.csv --base en -o adapted.hmm
      hmm-tagger train gold.conllu labelled/ --weight 8 --weight 1 -o big.hmm
      hmm-tagger train doccano.jsonl --base en --spans entities -o brands.hmm
      hmm-tagger train words.txt --segment -o segmenter.hmm
      hmm-tagger train nltk:brown --tagset universal -o brown.hmm
    """
    import hmm_tagger
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Corpora
    from hmm_tagger.cli.outputs import check_model_output

    start = loading.text_model(loading.load_model(base), "train --base") if base else None
    column = tagset or (start.tagset if start else None)
    corpus = Corpora(
        corpora,
        format=input_format,
        tagset=column,
        tag_column=tag_column,
        sheet=sheet,
        encoding=encoding,
    )
    check_model_output(output, [*corpus.paths, base])
    about = {"language": language, "author": author, "licence": licence}
    with (
        saying_if_interrupted(),
        loading.executor_for(scheduler) as executor,
        Progress("Counting", "sentences") as progress,
    ):
        model = hmm_tagger.train(
            *corpus.parts,
            weights=weights,
            segment=segment,
            features=features,
            spans=spans,
            types=None if types is None else options.listed(types),
            labels=None if labels is None else options.listed(labels),
            base=start,
            tagset=corpus.column,
            about={key: value for key, value in about.items() if value},
            executor=executor,
            on_progress=progress.reach,
        )
    model.save(output)
    if start and start.tags and (new := sorted(set(model.tags) - set(start.tags))):
        say(f"these tags are new to {base}: {' '.join(new)}. Mend any that is a slip.")
    if start and spans == "entities" and types is None and start.entity_types == model.entity_types:
        say("only the types that the corpus holds were corrected. To name others, use --types.")
    say(f"saved {output}, which {' and '.join(_jobs(model))}.")


def _jobs(model: Any) -> list[str]:
    jobs = ["segments"] if model.segments else []
    if model.tags:
        jobs.append(f"gives {len(model.tags)} tags")
    if model.entity_types:
        jobs.append(f"finds {', '.join(model.entity_types)}")
    if model.has_noun_phrases:
        jobs.append("finds noun phrases")
    return jobs
