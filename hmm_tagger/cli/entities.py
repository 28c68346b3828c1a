"""`hmm-tagger entities`"""

from typing import Annotated

from hmm_tagger.cli import options
from hmm_tagger.cli.options import Shared, flag, sharing, takes
from hmm_tagger.errors import InputError

USUAL_TYPES = ("PER", "LOC", "ORG", "NP", "DATE", "TIME", "MONEY", "PERCENT", "QUANTITY")


@sharing(options.STREAMING)
def entities(
    shared: Shared,
    noun_phrases: Annotated[bool, flag("--noun-phrases", "Find noun phrases instead.")] = False,
    types: Annotated[
        str | None, takes("TYPE,...", "Find these, such as DATE,MONEY or all. By default, names.")
    ] = None,
    by_word: Annotated[
        bool, flag("--by-word", "In a table, give each word a row, with a label such as B-PER.")
    ] = False,
) -> None:
    """Find people, places and organisations, or noun phrases.

    Plain text gives a table with a row for each. Without -m, each line or row gets en or zh, by
    its script.

    \b
    Examples:
      hmm-tagger entities --text "Angela Merkel met Microsoft's board in Paris."
      hmm-tagger entities news.csv --text-column body -o names.csv
      hmm-tagger entities contracts.xlsx --types DATE,MONEY -o terms.xlsx
      hmm-tagger entities --paragraphs book.txt --noun-phrases -t jsonl
      hmm-tagger entities notes.txt --by-word -o to-correct.csv
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.mentions import Mentions
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.streaming import Job, Streaming
    from hmm_tagger.engine import parts_of

    if noun_phrases and types is not None:
        raise InputError("Noun phrases have no types. Leave out --types or --noun-phrases.")
    part = "noun_phrases" if noun_phrases else "entities"
    models = Models(shared, "entities")
    own_types = parts_of(models.named).require_spans(part).names if models.named else ()
    labels = {"O", *(f"{prefix}-{name}" for prefix in "BI" for name in (*USUAL_TYPES, *own_types))}
    found = Mentions(part, shared.paragraphs, options.listed(types))
    job = Job(found.writers(), for_prose="tsv")
    if by_word:
        job.writers["items"] = job.writers["words"]
        job = job.only("--by-word is for a table.", "items", "token_rows")
    Streaming(job, Inputs(shared, models, tags=labels | models.tags)).run()
