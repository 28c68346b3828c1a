"""Shows what a model holds, as text for a terminal and as a plot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hmm_tagger.display.charts import MAX_HEAT_MAP_TAGS, Plot, heat_map
from hmm_tagger.display.tables import Table, tables_text
from hmm_tagger.tagging.inspection import Overview, WordFacts

START, OTHERS = "(start)", "(others)"
NEXT_TAGS_SHOWN, WORDS_SHOWN = 3, 6
SMALLEST_SHOWN = 0.0005


def overview_text(overview: Overview) -> str:
    """Show what the model was made from, and each tag's likeliest followers and words."""
    about = Table(["Model", ""], list(_facts(overview.about)), text_columns=2)
    if not overview.tags:
        return tables_text([about])
    rows = [[START, _next_tags(overview, overview.starts), ""]]
    for tag, row in zip(overview.tags, overview.transitions, strict=True):
        words = _listed(_likeliest(overview.words.get(tag, []), WORDS_SHOWN))
        rows.append([tag, _next_tags(overview, row), words])
    return tables_text([about, Table(["Tag", "next tags (%)", "words (%)"], rows, text_columns=3)])


def word_text(facts: WordFacts) -> str:
    """Show how often a word had each tag in training, and each one's chance out of context."""
    chances, rows = facts.probabilities, []
    for tag in sorted(chances | facts.counts, key=lambda tag: -chances.get(tag, 0)):
        count, chance = facts.counts.get(tag, 0), chances.get(tag, 0)
        if count or chance >= SMALLEST_SHOWN:
            rows.append([tag, f"{round(count, 1):,.12g}", f"{100 * chance:.2f}"])
    return tables_text([Table([facts.word, "count", "%"], rows or [["no tags", "", ""]])])


def transition_matrix(overview: Overview) -> Plot:
    """Plot P(next tag | tag). A large tagset shows the tags that are most often entered."""
    tags, transitions = overview.tags, overview.transitions
    inflow = [sum(column) for column in zip(*transitions, strict=True)]
    shown = sorted(sorted(range(len(tags)), key=lambda tag: -inflow[tag])[:MAX_HEAT_MAP_TAGS])
    columns = [*shown, *range(len(tags), len(overview.followers))]
    rows = [[*overview.starts, 0.0], *(transitions[tag] for tag in shown)]
    values = [[row[column] for column in columns] for row in rows]
    names = [overview.followers[column] for column in columns]
    caption = "The probability, in percent, that the tag of the column follows that of the row."
    if len(shown) < len(tags):
        caption += f" Only the {len(shown)} likeliest of {len(tags)} tags are drawn."
        names.append(OTHERS)
        values = [[*row, max(1 - sum(row), 0.0)] for row in values]
    sources = [START, *names[: len(shown)]]
    svg = heat_map(sources, names, values, axes=("from", "to"), label=_percent_label)
    return Plot("Transitions", caption, svg)


def _percent_label(probability: float) -> str:
    return f"{100 * probability:.0f}" if probability > 0.005 else ""


def _facts(about: Mapping[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for key, value in about.items():
        if isinstance(value, Mapping):
            yield from _facts(value, f"{prefix}{key} ")
        elif isinstance(value, list | tuple):
            yield [prefix + key, ", ".join(map(str, value))]
        else:
            yield [prefix + key, f"{value:,}" if type(value) is int else str(value)]


def _next_tags(overview: Overview, row: Sequence[float]) -> str:
    """List the likeliest tags, then the others together, and then any end of the sentence."""
    choices, count = list(zip(overview.followers, row, strict=False)), len(overview.tags)
    shown, end = _likeliest(choices[:count], NEXT_TAGS_SHOWN), choices[count:]
    others = sum(row[:count]) - sum(chance for _, chance in shown)
    return _listed(x for x in [*shown, (OTHERS, others), *end] if x[1] >= SMALLEST_SHOWN)


def _likeliest(choices: Iterable[tuple[str, float]], count: int) -> list[tuple[str, float]]:
    return sorted(choices, key=lambda choice: -choice[1])[:count]


def _listed(choices: Iterable[tuple[str, float]]) -> str:
    return "  ".join(f"{name} {100 * chance:.1f}" for name, chance in choices if chance)
