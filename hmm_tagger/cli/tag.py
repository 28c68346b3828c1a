"""`hmm-tagger tag`"""

from functools import partial
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, flag, number, sharing
from hmm_tagger.errors import InputError


@sharing(options.STREAMING | options.CORPUS)
def tag(
    shared: Shared,
    whole_names: options.WholeNames = False,
    terms: options.Terms = False,
    decoding: options.Decoding = "viterbi",
    confidence: Annotated[bool, flag("--confidence", "Give each tag's probability.")] = False,
    lemmas: Annotated[
        bool | None,
        Option(help="Replace the words in lines, and any given lemmas, with lemmas. Or give none."),
    ] = None,
    n_best: Annotated[int | None, number("Give each sentence's N likeliest taggings.")] = None,
    least_sure: Annotated[int | None, number("Give the N sentences most worth correcting.")] = None,
    keep_tags: Annotated[
        bool, flag("--keep-tags", "Keep the tags that tokenized input has, and fill in the rest.")
    ] = False,
) -> None:
    """Tag text: a line in, a line of word/TAG out.

    Without -m, each line or row gets en or zh, by its script. For Penn tags, say -m en-ptb.

    \b
    Examples:
      hmm-tagger tag --text "Time flies like an arrow."
      hmm-tagger tag --paragraphs book.txt -o book.conllu
      hmm-tagger tag documents/ -o tagged/ -t jsonl --confidence
      hmm-tagger tag reviews.csv --text-column review -o tagged.csv
      hmm-tagger tag notes.txt --least-sure 200 -o to-correct.csv
      hmm-tagger tag --keep-tags --text "Time/VERB flies like an arrow"
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.picking import LeastSure
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.cli.words import Words
    from hmm_tagger.model import MAX_TAGGINGS, Model

    if n_best and keep_tags:
        raise InputError("--n-best does not take fixed tags. Leave out it or --keep-tags.")
    if n_best and n_best > MAX_TAGGINGS:
        raise InputError(f"--n-best is {n_best}. Give a number from 1 to {MAX_TAGGINGS:,}.")
    needs_text = n_best or keep_tags or least_sure
    models = Models(shared, "--n-best, --least-sure or --keep-tags" if needs_text else "")
    if (named := models.named) and not named.tags:
        raise InputError("This model only segments. Use `segment`, or train one on tagged text.")
    has_lemmas = not named or named.has_lemmas
    if lemmas and not has_lemmas:
        raise InputError("This model has no lemmas. Train it on a CoNLL-U corpus that has them.")

    joining: dict[str, Any] = {"whole_names": whole_names, "terms": terms}
    settings: dict[str, Any] = {"decoding": decoding, "confidence": confidence}
    settings |= {"keep_tags": keep_tags, "paragraphs": shared.paragraphs, **joining}
    is_plain = decoding == "viterbi" and not (models.is_textbook or lemmas)
    found: Any = (LeastSure if least_sure else Words)(
        settings,
        has_tags=True,
        of_block=partial(Model.format_lines, tags=True, **joining) if is_plain else None,
        lemmas=has_lemmas and lemmas,
        has_features=bool(named and named.has_features),
        n_best=n_best,
    )
    column = shared.tagset and ("xpos" if shared.tagset == "xpos" else "upos")
    job = Job(found.writers(), tagset=column)
    if n_best:
        job = job.only("Only JSON can hold --n-best.", "objects")
    elif confidence:
        refusal = "Plain lines cannot hold --confidence."
        job = job.only(refusal, "items", "token_rows", "conllu", "objects")
    if least_sure:
        job.writers.pop("records", None)  # A row for each token is the easiest to correct.
        job, shared.jobs = job._replace(select=partial(found.select, models, least_sure)), 1
    read = column or ((named.tagset or "xpos") if named else "upos")
    Streaming(job, Inputs(shared, models, keep_tags=keep_tags, tagset=read)).run()
