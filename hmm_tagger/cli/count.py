"""`hmm-tagger count`"""

from itertools import groupby
from typing import Annotated, Any

from hmm_tagger.cli import options
from hmm_tagger.cli.console import say
from hmm_tagger.cli.options import Shared, flag, number, sharing, takes
from hmm_tagger.errors import InputError

LOAD_LENGTH = 500_000  # characters for a worker at a time, so that adding counts costs little


@sharing(options.READING | options.CONTENT_WORDS)
def count(
    shared: Shared,
    output: options.TableOutput = None,
    most: Annotated[int | None, number("List only the commonest N.", "--count", "-n")] = None,
    by: Annotated[str | None, takes("COLUMN", "Count apart for each value of a column.")] = None,
    by_tag: Annotated[bool, flag("--by-tag", "Give a row for each tag of a word.")] = False,
) -> None:
    """List the commonest words, without function words.

    \b
    Examples:
      hmm-tagger count novel.txt -n 20
      hmm-tagger count reviews.xlsx --text-column review --by rating -n 50 -o words.xlsx
      hmm-tagger count articles/ -m zh --tags n,nz,vn --stop-words stop.txt
    """
    from hmm_tagger.cli.inputs import Inputs
    from hmm_tagger.cli.models import Models
    from hmm_tagger.cli.outputs import TABLES, check_output, emit_table
    from hmm_tagger.extraction.counting import MAX_WORDS, merged
    from hmm_tagger.formats.headings import free_name

    inputs = Inputs(shared, Models(shared, "counting words"))
    check_output(output or "-", TABLES, inputs.protected)
    counters = _counters(inputs, by)
    names = ["word", *["tag"] * by_tag, "count"]
    rows = [
        [*[group] * bool(by), *(key if by_tag else [key]), total]
        for group, counts in merged(counters, by_tag).items()
        for key, total in counts.most_common(most)
    ]
    emit_table([by, *(free_name(name, [by]) for name in names)] if by else names, rows, output)
    if any(counter.has_forgotten for counter in counters):
        say(f"there were over {MAX_WORDS:,} different words, so the rarest counts are too low.")


def _counters(inputs: Any, by: str | None) -> list[Any]:
    """Count the inputs' words on every core, and return a `WordCounter` for each model used."""
    from hmm_tagger.base.parallel import in_order, shards_of
    from hmm_tagger.cli.content import word_choice
    from hmm_tagger.extraction.counting import WordCounter

    choice, loaded = word_choice(inputs), inputs.models.loaded
    totals: dict[str, WordCounter] = {}

    def new_counter(name: str) -> WordCounter:
        return WordCounter(loaded[name], **choice(loaded[name]), **inputs.shared.content_settings)

    def runs() -> Any:
        for source in inputs.opened():
            group_of = _grouping(source, by)
            for batch in source.batches(None):
                for name, run in inputs.models.runs([x for x in batch if x.words or x.text]):
                    if name not in totals:
                        totals[name] = new_counter(name)
                    texts = [x._replace(source=None) if x.words else x.text for x in run]
                    yield name, texts, list(map(group_of, run)) if by else None

    def tallies(load: list[Any]) -> list[tuple[str, Any, bool]]:
        own = {name: new_counter(name) for name in {name for name, _, _ in load}}
        for name, texts, groups in load:
            own[name].add(texts, groups)
        return [(name, counter.tally, counter.has_forgotten) for name, counter in own.items()]

    def add_up(found: list[tuple[str, Any, bool]]) -> None:
        for name, tally, has_forgotten in found:
            totals[name].absorb(tally)
            totals[name].has_forgotten |= has_forgotten

    # Workers start anew for another model, since a fork has only those that it inherited.
    for _, alike in groupby(runs(), lambda _: len(totals)):
        loads = shards_of(alike, LOAD_LENGTH, lambda run: sum(map(len, run[1])))
        in_order(loads, add_up, inputs.shared.jobs, work=tallies, forks=True)
    return list(totals.values())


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
