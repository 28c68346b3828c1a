"""`hmm-tagger count`"""

from itertools import groupby
from typing import Annotated, Any

from typer import Option

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say
from hmm_tagger.cli.options import flag
from hmm_tagger.cli.shared import Shared, reads_text
from hmm_tagger.errors import InputError

LOAD_LENGTH = 500_000  # characters for a worker at a time, so that adding counts costs little


@reads_text(without=("output_format",), output=(options.OutputFile, None))
def count(
    shared: Shared,
    most: Annotated[
        int | None, Option("--count", "-n", min=1, metavar="N", help="List only the commonest N.")
    ] = None,
    by: Annotated[
        str | None,
        Option(metavar="COLUMN", help="Count apart for each value of a column or field."),
    ] = None,
    tags: options.Tags = None,
    by_tag: Annotated[bool, flag("--by-tag", "Give a row for each tag of a word.")] = False,
    stop_words: options.StopWords = None,
    no_lemmas: options.NoLemmas = False,
    no_terms: options.NoTerms = False,
) -> None:
    """List the commonest words, without punctuation and function words.

    \b
    Examples:
      hmm-tagger count novel.txt -n 20
      hmm-tagger count reviews.xlsx --text-column review --by rating -n 50 -o words.xlsx
      hmm-tagger count articles/ -m zh --tags n,nz,vn --stop-words stop.txt
    """
    from hmm_tagger.base.parallel import in_order, shards_of
    from hmm_tagger.cli import loading
    from hmm_tagger.cli.content import Choice
    from hmm_tagger.cli.outputs import check_output, emit_table, table_format
    from hmm_tagger.extraction.counting import MAX_WORDS, WordCounter, merged
    from hmm_tagger.formats.headings import free_name

    models = shared.models
    choice = Choice(shared, tags, stop_words)
    inputs, reading, output = shared.inputs, shared.reading(), shared.output
    check_output(output or "-", [*inputs.read_paths, *models.paths])
    table_format(output)
    settings: dict[str, Any] = {"lemmas": not no_lemmas, "terms": not no_terms}
    settings["paragraphs"] = shared.paragraphs
    counters: dict[int, WordCounter] = {}  # by a model's id; mixed text has one for each language
    used: dict[int, Any] = {}

    def counter_for(key: int) -> WordCounter:
        return WordCounter(used[key], **choice.of(used[key]), **settings)

    def runs() -> Any:
        for source in inputs.opened(reading):
            group_of = _grouping(source, by)
            for batch in source.batches(None):
                for loaded, run in models.runs([x for x in batch if x.words or x.text]):
                    if (key := id(loaded)) not in counters:
                        used[key] = loading.text_model(loaded, "counting words")
                        counters[key] = counter_for(key)
                    groups = list(map(group_of, run)) if by else None
                    yield key, [x._replace(source=None) if x.words else x.text for x in run], groups

    def tallies(load: list[Any]) -> list[tuple[int, Any, bool]]:
        own = {key: counter_for(key) for key in {key for key, _, _ in load}}
        for key, passages, groups in load:
            own[key].add(passages, groups)
        return [(key, counter.tally, counter.has_forgotten) for key, counter in own.items()]

    def add_up(found: list[tuple[int, Any, bool]]) -> None:
        for key, tally, has_forgotten in found:
            counters[key].absorb(tally)
            counters[key].has_forgotten |= has_forgotten

    # Workers start anew for another model, since a fork has only those that it inherited.
    for _, alike in groupby(runs(), lambda _: len(used)):
        loads = shards_of(alike, LOAD_LENGTH, lambda run: sum(map(len, run[1])))
        in_order(loads, add_up, shared.jobs, work=tallies, forks=True)

    names = ["word", *["tag"] * by_tag, "count"]
    rows = [
        [*[group] * bool(by), *(key if by_tag else [key]), number]
        for group, counts in merged(counters.values(), by_tag).items()
        for key, number in counts.most_common(most)
    ]
    emit_table([by, *(free_name(name, [by]) for name in names)] if by else names, rows, output)
    if any(counter.has_forgotten for counter in counters.values()):
        say(f"there were over {MAX_WORDS:,} different words, so the rarest counts are too low.")


def _grouping(source: Any, by: str | None) -> Any:
    """Return a function that gives the value which a passage's record has in the column `by`."""
    from hmm_tagger.formats.cells import text_of, value_of
    from hmm_tagger.formats.headings import column_named, listed

    def plain(cell: Any) -> Any:
        is_odd = isinstance(cell, list | dict) or cell != cell
        return (text_of(cell) or None) if is_odd or cell == "" else value_of(cell)

    def in_object(passage: Any) -> Any:
        if by not in (fields := passage.source.fields()):
            raise InputError(
                f"{source.name}, line {passage.line}: no field is called {by!r}, only "
                f"{listed(fields)}. Check --by, or give the field as null."
            )
        return plain(fields[by])

    if not by or source.format == "jsonl":
        return in_object
    if source.format != "documents":
        raise InputError(f"{source.name} is {source.description}. --by needs a table of documents.")
    if (column := column_named(by, source.columns)) is None:
        raise InputError(
            f"{source.name}: no column is called {by!r}. The columns are {listed(source.columns)}. "
            "Name or number one with --by."
        )
    return lambda passage: plain(passage.source.cells[column])
