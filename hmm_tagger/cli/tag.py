"""`hmm-tagger tag`"""

from typing import Annotated

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.options import flag


def tag(
    files: options.Files = None,
    model: options.ModelName = None,
    text: options.Text = None,
    output: options.Output = None,
    user_words: options.UserWords = None,
    force_words: options.Force = False,
    whole_names: options.WholeNames = False,
    tokenized: options.Tokenized = False,
    paragraphs: options.Paragraphs = False,
    input_format: options.From = None,
    output_format: options.To = None,
    tagset: options.TagsetChoice = None,
    decoding: options.DecodingChoice = options.Decoding.viterbi,
    confidence: Annotated[bool, flag("--confidence", "Give each tag's probability.")] = False,
    n_best: Annotated[
        int | None, Option(min=1, metavar="N", help="Give each sentence's N likeliest taggings.")
    ] = None,
    keep_tags: Annotated[
        bool, flag("--keep-tags", "Keep the tags that tokenized input has, and fill in the rest.")
    ] = False,
    encoding: options.Encoding = None,
    words_encoding: options.WordsEncoding = None,
    jobs: options.Jobs = 1,
) -> None:
    """Tag text: a line in, a line of word/TAG out.

    Without -m, the start of the input chooses between en and zh.

    \b
    Examples:
      hmm-tagger tag --text "Time flies like an arrow."
      hmm-tagger tag --paragraphs book.txt -o book.conllu
      hmm-tagger tag documents/ -o tagged/ -t jsonl --confidence
      hmm-tagger tag --keep-tags --text "Time/VERB flies like an arrow"
    """
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.annotation import Tagger
    from hmm_tagger.cli.pipeline import Pipeline

    format = loading.input_format(input_format, tokenized=tokenized, paragraphs=paragraphs)
    inputs = loading.Inputs(files, text, format, encoding)
    words = loading.UserWords(user_words or [], force_words, words_encoding or encoding)
    if keep_tags:
        inputs.expect_words()
    loaded = words.added_to(loading.model_for(model, inputs))
    tagger = Tagger(
        loaded,
        tagset=loading.column_for(loaded, tagset),
        whole_names=whole_names,
        decoding=decoding.value,
        confidence=confidence,
        n_best=n_best,
        keep_tags=keep_tags,
    )
    Pipeline(tagger, inputs, output, output_format, jobs).run([model, *words.paths])
