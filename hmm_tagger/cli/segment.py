"""`hmm-tagger segment`"""

from functools import partial
from typing import Annotated, Any

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag
from hmm_tagger.cli.shared import Shared, reads_text
from hmm_tagger.errors import InputError


@reads_text(without=("tokenized",), model=(options.ModelName, "zh"))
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
    tags: options.Tags = None,
    stop_words: options.StopWords = None,
    no_lemmas: options.NoLemmas = False,
    no_terms: options.NoTerms = False,
) -> None:
    """Split text into words: a line in, a line of words out.

    \b
    Examples:
      hmm-tagger segment --text "我来到北京清华大学"
      hmm-tagger segment news.txt.gz -u words.txt -o cut.txt.gz
      hmm-tagger segment -m en --paragraphs book.txt -t sentences
      hmm-tagger segment reviews.csv --text-column review -o cut.csv
      hmm-tagger segment reviews.xlsx --text-column review --content-words -o words.xlsx
      hmm-tagger segment --search articles.jsonl -o index.jsonl
    """
    from hmm_tagger import Model, Token
    from hmm_tagger.cli.content import Choice, content_job
    from hmm_tagger.cli.streaming import Job
    from hmm_tagger.cli.words import Words
    from hmm_tagger.formats.word_printer import join_words

    if not content_words and (tags is not None or stop_words or no_lemmas or no_terms):
        raise InputError("--tags, --stop-words, --no-lemmas and --no-terms need --content-words.")
    if search and (content_words or whole_names or terms):
        raise InputError(
            "--search gives every word, whole name and term. Leave out --content-words, "
            "--whole-names and --terms."
        )
    if no_terms and (whole_names or terms):
        raise InputError("--no-terms disagrees with --terms and --whole-names. Give one.")
    shared.refuse_textbook("segmenting")

    def search_tokens(loaded: Model, batch: list[Any]) -> list[list[Token]]:
        spans = (loaded.search_spans(passage.text or "") for passage in batch)
        return [[Token(term, "", start, end, 0) for term, start, end in x] for x in spans]

    def search_lines(loaded: Model, block: str) -> str:
        return "\n".join(map(join_words, loaded.cut_for_search_batch(block.split("\n"))))

    joining: dict[str, Any] = {"whole_names": whole_names, "terms": terms}
    found = Words({"paragraphs": shared.paragraphs, **joining}, has_tags=False)
    found.of_block = search_lines if search else partial(Model.format_lines, tags=False, **joining)
    job = Job(found.writers(), splits_anew=True)
    if search:
        found.find = search_tokens
        refusal = "CoNLL-U and sentences cannot hold the overlapping words of --search."
        job = job.only(refusal, "objects", "lines", "items", "records")
    elif content_words:
        choice = Choice(shared, tags, stop_words)
        job = content_job(
            choice, lemmas=not no_lemmas, terms=not no_terms, paragraphs=shared.paragraphs
        )
    shared.stream(job)
