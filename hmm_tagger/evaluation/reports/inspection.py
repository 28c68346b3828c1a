"""Shows a model's contents in a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.evaluation.reports.plots import OTHERS, START
from hmm_tagger.evaluation.reports.tables import percent

if TYPE_CHECKING:
    from hmm_tagger.tagging.inspection import Overview, WordFacts

NEXT_TAGS_SHOWN = 3
WORDS_SHOWN = 6
SMALLEST_SHOWN = 0.0005


def overview_text(overview: "Overview") -> str:
    """Show what the model was made from, and each tag's likeliest followers and words."""
    about = Table(["Model", ""], list(_facts(overview.about)), text_columns=2)
    if not overview.tags:
        return tables_text([about])
    count = len(overview.tags)
    rows = [[START, _next_tags(overview.tags, overview.starts, count), ""]]
    for tag, row in zip(overview.tags, overview.transitions, strict=True):
        words = _listed(_likeliest(overview.words.get(tag, []), WORDS_SHOWN))
        rows.append([tag, _next_tags(overview.followers, row, count), words])
    return tables_text([about, Table(["Tag", "next tags (%)", "words (%)"], rows, text_columns=3)])


def word_text(facts: "WordFacts") -> str:
    """Show how often a word had each tag in training, and each one's chance out of context."""
    chances = facts.probabilities
    tags = [
        x
        for x in {**chances, **facts.counts}
        if chances.get(x, 0) >= SMALLEST_SHOWN or facts.counts.get(x)
    ]
    rows = [
        [tag, f"{round(facts.counts.get(tag, 0), 1):,.12g}", percent(chances.get(tag, 0))]
        for tag in sorted(tags, key=lambda tag: -chances.get(tag, 0))
    ]
    return tables_text([Table([facts.word, "count", "%"], rows or [["no tags", "", ""]])])


def _facts(about: Mapping[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for key, value in about.items():
        if isinstance(value, Mapping):
            yield from _facts(value, f"{prefix}{key} ")
        elif isinstance(value, list | tuple):
            yield [prefix + key, ", ".join(map(str, value))]
        else:
            yield [prefix + key, f"{value:,}" if type(value) is int else str(value)]


def _next_tags(names: Sequence[str], row: Sequence[float], tag_count: int) -> str:
    """List the likeliest tags, then the others together, and then the sentence's end."""
    choices = list(zip(names, row, strict=True))
    shown, end = _likeliest(choices[:tag_count], NEXT_TAGS_SHOWN), choices[tag_count:]
    others = sum(row[:tag_count]) - sum(chance for _, chance in shown)
    return _listed(x for x in [*shown, (OTHERS, others), *end] if x[1] >= SMALLEST_SHOWN)


def _likeliest(choices: Iterable[tuple[str, float]], count: int) -> list[tuple[str, float]]:
    return sorted(choices, key=lambda choice: -choice[1])[:count]


def _listed(choices: Iterable[tuple[str, float]]) -> str:
    return "  ".join(f"{name} {100 * chance:.1f}" for name, chance in choices if chance)
