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
    search: Annotated[
        bool, flag("--search", "Also give the shorter words inside long ones, for an index.")
    ] = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    output_format: options.To = None,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = 1,
) -> None:
    """Split text into words: a line in, a line of words out.

    \b
    Examples:
      hmm-tagger segment --text "我来到北京清华大学"
      hmm-tagger segment news.txt.gz -u words.txt -o cut.txt.gz --jobs 4
      hmm-tagger segment --search articles.jsonl -o index.jsonl
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.annotation import Segmenter
    from hmm_tagger.cli.pipeline import Pipeline

    format = loading.input_format(input_format, paragraphs=paragraphs)
    inputs = loading.Inputs(files, text, format, encoding)
    words = loading.UserWords(user_words or [], force_words, words_encoding or encoding)
    loaded = words.added_to(loading.model_for(model, inputs))
    segmenter = Segmenter(loaded, whole_names=whole_names, search=search)
    Pipeline(segmenter, inputs, output, output_format, jobs).run([model, *words.paths])
