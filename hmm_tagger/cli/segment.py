"""`hmm-tagger segment`"""

from typing import Annotated

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag


def segment(
    files: options.Files = None,
    model: options.ModelName = "zh",
    text: options.Text = None,
    output: options.Output = None,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    whole_names: options.WholeNames = False,
    terms: options.Terms = False,
    search: Annotated[
        bool, flag("--search", "Also give the shorter words inside long ones, for an index.")
    ] = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    text_column: options.TextColumn = None,
    output_format: options.To = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = None,
) -> None:
    """Split text into words: a line in, a line of words out.

    \b
    Examples:
      hmm-tagger segment --text "我来到北京清华大学"
      hmm-tagger segment news.txt.gz -u words.txt -o cut.txt.gz
      hmm-tagger segment -m en --paragraphs book.txt -t sentences
      hmm-tagger segment reviews.csv --text-column review -o cut.csv
      hmm-tagger segment --search articles.jsonl -o index.jsonl
    """
    from hmm_tagger import Model, Passage, Token
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.formats import writing
    from hmm_tagger.formats.reading import Reading
    from hmm_tagger.formats.records import as_raw_text
    from hmm_tagger.formats.word_printer import join_words

    inputs = Inputs(files, text, encoding)
    words = loading.WordFiles(user_words, force_words, words_encoding or encoding)
    models = loading.Models(model, words)
    if models.named:
        loading.text_model(models.named, "segmenting")

    def annotate(loaded: Model, batch: list[Passage]) -> list[writing.Annotated]:
        batch = list(map(as_raw_text, batch))
        if search:
            spans = (loaded.search_spans(passage.text or "") for passage in batch)
            found = [[Token(term, "", start, end, 0) for term, start, end in x] for x in spans]
        else:
            found = loaded.annotate(
                batch, tags=False, paragraphs=paragraphs, whole_names=whole_names, terms=terms
            )
        return list(map(writing.Annotated, batch, found))

    def format_lines(loaded: Model, block: str) -> str:
        return loaded.format_lines(block, tags=False, whole_names=whole_names, terms=terms)

    def search_lines(loaded: Model, block: str) -> str:
        return "\n".join(map(join_words, loaded.cut_for_search_batch(block.split("\n"))))

    job = Job(annotate, format_lines)
    if search:
        refusal = "CoNLL-U and sentences cannot hold the overlapping words of --search."
        job = Job(annotate, search_lines, formats=("jsonl", "lines", "tsv", "csv"), refusal=refusal)
    reading = Reading(
        input_format, paragraphs=paragraphs, tags=models.tags(), text_column=text_column
    )
    Streaming(job._replace(splits_anew=True), models, output, output_format, jobs).run(
        inputs, reading
    )
