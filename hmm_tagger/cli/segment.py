"""`hmm-tagger segment`"""

from functools import partial
from typing import Annotated, Any

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, flag, sharing
from hmm_tagger.errors import InputError


@sharing((options.STREAMING | options.CONTENT_WORDS) - {"tokenized"})
def segment(
    shared: Shared,
    whole_names: options.WholeNames = False,
    terms: options.Terms = False,
    search: Annotated[
        bool, flag("--search", "Also give the shorter words inside long ones, for an index.")
    ] = False,
    content_words: Annotated[
        bool, flag("--content-words", "Give only nouns, verbs and the like, in one spelling each.")
    ] = False,
) -> None:
    """Split text into words: a line in, a line of words out.

    The model is zh, unless -m names another.

    \b
    Examples:
      hmm-tagger segment --text "我来到北京清华大学"
      hmm-tagger segment news.txt.gz -u words.txt -o cut.txt.gz
      hmm-tagger segment -m en --paragraphs book.txt -t sentences
      hmm-tagger segment reviews.csv --text-column review -o cut.csv
      hmm-tagger segment reviews.xlsx --text-column review --content-words -o words.xlsx
      hmm-tagger segment --search articles.jsonl -o index.jsonl
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.cli.words import Words, search_lines, search_tokens
    from hmm_tagger.model import Model

    chooses = shared.tags is not None or shared.stop_words or shared.no_lemmas or shared.no_terms
    if chooses and not content_words:
        raise InputError("--tags, --stop-words, --no-lemmas and --no-terms need --content-words.")
    if search and (content_words or whole_names or terms):
        raise InputError(
            "--search gives every word, whole name and term. Leave out --content-words, "
            "--whole-names and --terms."
        )
    if shared.no_terms and (whole_names or terms):
        raise InputError("--no-terms disagrees with --terms and --whole-names. Give one.")
    inputs = Inputs(shared, Models(shared, "segmenting", usual="zh"))
    joining: dict[str, Any] = {"whole_names": whole_names, "terms": terms}
    settings = {"paragraphs": shared.paragraphs, **joining}
    if content_words:
        from hmm_tagger.cli.content import content_job

        job = content_job(inputs)
    elif search:
        words = Words(settings, has_tags=False, of_block=search_lines, find=search_tokens)
        refusal = "CoNLL-U and sentences cannot hold the overlapping words of --search."
        job = Job(words.writers()).only(refusal, "objects", "lines", "items", "records")
    else:
        of_block = partial(Model.format_lines, tags=False, **joining)
        job = Job(Words(settings, has_tags=False, of_block=of_block).writers())
    Streaming(job._replace(splits_anew=True), inputs).run()
