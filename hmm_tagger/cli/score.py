"""`hmm-tagger score`"""

import math
from typing import Any

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, sharing
from hmm_tagger.errors import InputError

NAMES = ("log_likelihood", "perplexity", "length")


@sharing(options.STREAMING - options.USER_WORDS - {"output_format"})
def score(shared: Shared, as_json: options.Json = False) -> None:
    """Say how likely each line is under a model.

    Each line gives the natural log-likelihood, the perplexity, the length and the text, with tabs
    between them. The lower the perplexity, the more the line is like the model's data.

    \b
    Examples:
      hmm-tagger score --text "The dog barks."
      hmm-tagger score -m zh lines.txt --json
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.formats.containers import output_format
    from hmm_tagger.formats.json_writer import ObjectWriter
    from hmm_tagger.formats.table_writers import ItemWriter, RecordWriter
    from hmm_tagger.formats.writing import LineWriter

    writers = {
        "lines": LineWriter(_lines, by_sentence=True),
        "objects": ObjectWriter(_scores),
        "items": ItemWriter(_items, [*NAMES, "text", "file", "line"]),
        "records": RecordWriter(_scores, [*NAMES, "file"]),
    }
    if as_json:
        if (implied := output_format(shared.output or "")) not in (None, "json", "jsonl"):
            raise InputError(f"{shared.output} is no name for JSON. End it in .jsonl.")
        shared.output_format = "json" if implied == "json" else "jsonl"
    job = Job(writers, "CoNLL-U cannot hold scores.", kept=())
    Streaming(job, Inputs(shared, Models(shared))).run()


def _scores(model: Any, batch: list[Any]) -> dict[str, list[Any]]:
    """Return a column for each of `NAMES`. JSON has no infinity, so that is None."""
    scores = [model.score(passage.words or passage.text or "") for passage in batch]
    columns = {name: [getattr(score, name) for score in scores] for name in NAMES}
    return {name: [x if math.isfinite(x) else None for x in columns[name]] for name in NAMES}


def _items(model: Any, batch: list[Any]) -> dict[str, list[Any]]:
    """Return the scores with their texts. A table's blank rows have none."""
    indexes = [index for index, passage in enumerate(batch) if passage.text is not None]
    batch = [batch[index] for index in indexes]
    return _scores(model, batch) | {"document": indexes, "text": [x.text for x in batch]}


def _lines(model: Any, batch: list[Any]) -> list[str]:
    from hmm_tagger.formats.delimited import printed, text_cell

    rows = []
    for passage in batch:
        found, text = model.score(passage.words or passage.text or ""), passage.text or ""
        figures = f"{found.log_likelihood:.4f}", f"{found.perplexity:.2f}", str(found.length)
        rows.append((*figures, text_cell(text)))
    return printed(rows, "\t").split("\n")[:-1]
