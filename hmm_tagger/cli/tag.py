"""`hmm-tagger tag`"""

from functools import partial
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.errors import InputError


def tag(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.Output = None,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    whole_names: options.WholeNames = False,
    terms: options.Terms = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    sheet: options.Sheet = None,
    tag_column: options.TagColumn = None,
    output_format: options.To = None,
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
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = None,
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
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs, named_format
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.cli.words import Words
    from hmm_tagger.formats.reading import Reading

    if n_best and keep_tags:
        raise InputError("--n-best does not take fixed tags. Leave out it or --keep-tags.")
    inputs = Inputs(files, text, encoding, sheet)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    if models.named and (n_best or keep_tags or least_sure):
        loading.text_model(models.named, "--n-best, --least-sure or --keep-tags")
    if models.named and not models.named.tags:
        raise InputError("This model only segments. Use `segment`, or train one on tagged text.")
    has_lemmas = getattr(models.named, "has_lemmas", model is None)
    if lemmas and not has_lemmas:
        raise InputError(f"{model} has no lemmas. Train it on a CoNLL-U corpus that has them.")
    column = tagset and ("xpos" if tagset == "xpos" else "upos")
    reading = Reading(
        named_format(input_format, tokenized=tokenized, paragraphs=paragraphs),
        has_words=models.is_textbook,
        keep_tags=keep_tags,
        paragraphs=paragraphs,
        tags=models.tags(),
        tagset=column or getattr(models.named, "tagset", None) or ("xpos" if model else "upos"),
        text_column=text_column,
        tag_column=tag_column,
    )

    joining: dict[str, Any] = {"whole_names": whole_names, "terms": terms}
    settings: dict[str, Any] = {"decoding": decoding.value, "confidence": confidence}
    settings |= {"keep_tags": keep_tags, "paragraphs": paragraphs, **joining}
    is_plain = decoding == "viterbi" and not (models.is_textbook or lemmas)
    kind = Words
    if least_sure:
        from hmm_tagger.cli.picking import LeastSure as kind
    found: Any = kind(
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
        job, jobs = job._replace(select=partial(found.select, models, least_sure)), 1
    Streaming(job, models, output, output_format, jobs).run(inputs, reading)
