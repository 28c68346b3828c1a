"""`hmm-tagger tag`"""

from functools import partial
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.cli.shared import Shared, reads_text
from hmm_tagger.errors import InputError


@reads_text()
def tag(
    shared: Shared,
    whole_names: options.WholeNames = False,
    terms: options.Terms = False,
    tag_column: options.TagColumn = None,
    tagset: options.TagsetChoice = None,
    decoding: options.DecodingChoice = options.Decoding.viterbi,
    confidence: Annotated[bool, flag("--confidence", "Give each tag's probability.")] = False,
    lemmas: Annotated[
        bool | None,
        Option(help="Put lemmas in place of words in lines, and of those given. Or write none."),
    ] = None,
    n_best: Annotated[
        int | None, Option(min=1, metavar="N", help="Give each sentence's N likeliest taggings.")
    ] = None,
    least_sure: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Give only the N sentences most worth correcting."),
    ] = None,
    keep_tags: Annotated[
        bool, flag("--keep-tags", "Keep the tags that tokenized input has, and fill in the rest.")
    ] = False,
) -> None:
    """Tag text: a line in, a line of word/TAG out.

    Without -m, each line or row gets en or zh, by its script.

    \b
    Examples:
      hmm-tagger tag --text "Time flies like an arrow."
      hmm-tagger tag --paragraphs book.txt -o book.conllu
      hmm-tagger tag documents/ -o tagged/ -t jsonl --confidence
      hmm-tagger tag reviews.csv --text-column review -o tagged.csv
      hmm-tagger tag notes.txt --least-sure 200 -o to-correct.csv
      hmm-tagger tag --keep-tags --text "Time/VERB flies like an arrow"
    """
    from hmm_tagger import Model
    from hmm_tagger.cli.picking import LeastSure
    from hmm_tagger.cli.streaming import Job
    from hmm_tagger.cli.words import Words

    if n_best and keep_tags:
        raise InputError("--n-best does not take fixed tags. Leave out it or --keep-tags.")
    models = shared.models
    if n_best or keep_tags or least_sure:
        shared.refuse_textbook("--n-best, --least-sure or --keep-tags")
    if models.named and not models.named.tags:
        raise InputError("This model only segments. Use `segment`, or train one on tagged text.")
    has_lemmas = getattr(models.named, "has_lemmas", shared.model is None)
    if lemmas and not has_lemmas:
        raise InputError("This model has no lemmas. Train it on a CoNLL-U corpus that has them.")
    column = tagset and ("xpos" if tagset == "xpos" else "upos")
    read = column or getattr(models.named, "tagset", None) or ("xpos" if models.named else "upos")

    joining: dict[str, Any] = {"whole_names": whole_names, "terms": terms}
    settings: dict[str, Any] = {"decoding": decoding.value, "confidence": confidence}
    settings |= {"keep_tags": keep_tags, "paragraphs": shared.paragraphs, **joining}
    is_plain = decoding == "viterbi" and not (models.is_textbook or lemmas)
    found: Any = (LeastSure if least_sure else Words)(
        settings,
        has_tags=True,
        of_block=partial(Model.format_lines, tags=True, **joining) if is_plain else None,
        lemmas=has_lemmas and lemmas,
        has_features=getattr(models.named, "has_features", False),
        n_best=n_best,
    )
    job = Job(found.writers(), tagset=column)
    if n_best:
        job = job.only("Only JSON can hold --n-best.", "objects")
    elif confidence:
        refusal = "Plain lines cannot hold --confidence."
        job = job.only(refusal, "items", "token_rows", "conllu", "objects")
    if least_sure:
        job.writers.pop("records", None)  # A row for each token is the easiest to correct.
        job, shared.jobs = job._replace(select=partial(found.select, models, least_sure)), 1
    shared.stream(job, keep_tags=keep_tags, tagset=read, tag_column=tag_column)
