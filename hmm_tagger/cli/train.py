"""`hmm-tagger train`"""

from typing import Annotated, Any

from typer import Argument, Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import Progress, learning_on, say
from hmm_tagger.cli.options import Shared, flag, listed, sharing, takes


@sharing(options.CORPUS)
def train(
    shared: Shared,
    names: Annotated[list[str], Argument(metavar="CORPUS", help="Files, folders, - or nltk:NAME.")],
    output: options.ModelOutput,
    segment: Annotated[bool, flag("--segment", "Also learn to split text into words.")] = False,
    features: Annotated[bool, flag("--features", "Also learn CoNLL-U's FEATS column.")] = False,
    spans: Annotated[
        options.Spans,
        Option(help="Teach --base these, from labels such as B-PER or an annotation tool's JSON."),
    ] = None,
    types: Annotated[
        str | None, takes("TYPE,...", "With --spans, the types to teach. By default, all given.")
    ] = None,
    labels: options.Labels = None,
    base: Annotated[str | None, takes("MODEL", "Adapt this instead of starting afresh.")] = None,
    weights: Annotated[
        list[float] | None, takes("W", "How much a corpus counts, for each in order.", "--weight")
    ] = None,
    language: Annotated[str | None, takes("CODE", "Record its language, such as fr.")] = None,
    author: Annotated[str | None, takes("NAME", "Record who made it.")] = None,
    licence: Annotated[
        str | None, takes("TERMS", "Record its terms.", "--licence", "--license")
    ] = None,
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
    from hmm_tagger.cli.inputs import Corpora
    from hmm_tagger.cli.models import load_model
    from hmm_tagger.cli.outputs import check_model_output

    start = load_model(base, needed_for="train --base") if base else None
    corpus = Corpora(names, shared, start)
    check_model_output(output, [*corpus.paths, base])
    about = {"language": language, "author": author, "licence": licence}
    with learning_on(scheduler) as executor, Progress("Counting", "sentences") as progress:
        model = hmm_tagger.train(
            *corpus.parts,
            weights=weights,
            segment=segment,
            features=features,
            spans=spans,
            types=listed(types),
            labels=listed(labels),
            base=start,
            tagset=corpus.new_column,
            about={key: value for key, value in about.items() if value},
            executor=executor,
            on_progress=progress.reach,
        )
    model.save(output)
    if start and start.tags and (new := sorted(set(model.tags) - set(start.tags))):
        say(f"these tags are new to {base}: {' '.join(new)}. Mend any that is a slip.")
    if start and spans == "entities" and types is None and start.entity_types == model.entity_types:
        say("only the types that the corpus holds were corrected. To name others, use --types.")
    say(f"saved {output}, which {_abilities(model)}.")


def _abilities(model: Any) -> str:
    """Say what a model can do, as in "segments and gives 17 tags"."""
    abilities = {
        "segments": model.segments,
        f"gives {len(model.tags)} tags": model.tags,
        f"finds entities ({', '.join(model.entity_types)})": model.entity_types,
        "finds noun phrases": model.has_noun_phrases,
    }
    *first, last = (ability for ability, is_had in abilities.items() if is_had)
    return f"{', '.join(first)} and {last}" if first else last
