"""The spans that a corpus's sentence marks, as offsets in its raw text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from hmm_tagger.document import Passage, as_list, spans_in
from hmm_tagger.errors import InputError, option
from hmm_tagger.evaluation.gold import read_words
from hmm_tagger.formats.conllu import Sentence
from hmm_tagger.spans.tables import Marked
from hmm_tagger.spans.types import SpanTypes, chosen_among, spelt_as
from hmm_tagger.storage.parts import SPANS
from hmm_tagger.tagging.spans import Span, label_of, spans_of_tags

NOUN_PHRASE = "NP"
UNTYPED = "ENTITY"  # This is the type of a span whose labels are bare letters.
ROOT = -1  # This is the head of a sentence's main word.
NOMINAL = {"NOUN", "PROPN", "PRON"}
MODIFIERS = {"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc"}


def checked_part(part: Any) -> str:
    if not (isinstance(part, str) and part in SPANS):
        raise InputError(f'spans is {part!r:.40}. Give "entities" or "noun_phrases".')
    return part


def check_unused(**settings: Any) -> None:
    """Refuse any of these settings of spans that was given to a call that is not about spans."""
    for name, value in settings.items():
        if value is not None:
            raise InputError(f"{option(name)} is for entities. Add {option('spans', 'entities')}.")


def read_marked(corpus: Any, role: str, part: str, labels: Any = None) -> Iterator[Marked]:
    """Yield the sentences of a corpus of labels such as B-PER, by word or by character.

    If `part` is "noun_phrases", a sentence that has a tree gives those of its tree. `labels`
    names the labels of a corpus that numbers them, from 0 on.
    """
    listed = [] if labels is None else list(as_list(labels, "labels", "names such as B-PER"))
    names = {str(number): str(name).strip() for number, name in enumerate(listed)}
    labelled = corpus.labelled(part) if hasattr(corpus, "labelled") else corpus
    gold = read_words(labelled, role, joins_characters=False)
    for sentence in gold.sentences:
        spans = noun_phrases_of(sentence) if part == "noun_phrases" else None
        if spans is None:
            spans = _labelled(sentence, role, names)
        yield marked(sentence, spans, gold.is_unspaced)


def with_types(
    corpora: Iterable[Iterable[Marked]], known: SpanTypes, types: Any
) -> tuple[list[list[Marked]], list[str]]:
    """Return the corpora with each type spelt as the model has it, and the types that they label.

    Those are the `types` that a caller chose, and spans of other types are left out. Without a
    choice they are the types that the corpora hold or, if they hold none, the model's default ones.
    """
    listed = [list(corpus) for corpus in corpora]
    uses = Counter(kind for corpus in listed for x in corpus for kind, _, _ in x.spans)
    names = spelt_as([kind for kind, _ in uses.most_common()], known.names)
    held = list(dict.fromkeys(names.values()))
    if types is None:
        chosen = held or list(known.default)
    else:
        chosen = list(chosen_among(types, list(dict.fromkeys([*known.names, *held]))))

    def respelt(sentence: Marked) -> Marked:
        spans = [(names[kind], start, end) for kind, start, end in sentence.spans]
        return Marked(sentence.text, spans).of_types(chosen)

    return [list(map(respelt, corpus)) for corpus in listed], chosen


def marked(sentence: Passage, spans: Iterable[Span], is_unspaced: bool) -> Marked:
    """Turn spans of words into spans of text. Of two in one multiword token, the first stays."""
    text, offsets = _text_and_offsets(sentence, is_unspaced)
    kept: list[tuple[str, int, int]] = []
    for kind, first, end in spans:
        if not kept or kept[-1][2] <= offsets[first][0]:
            kept.append((kind, offsets[first][0], offsets[end - 1][1]))
    return Marked(text, kept)


def noun_phrases_of(sentence: Passage) -> list[Span] | None:
    """Return the simple noun phrases of a CoNLL-U sentence, or None unless it has a sound tree.

    One is a noun or a pronoun, with all of its modifiers on the left and the rest of its name on
    the right, unless it lies inside another.
    """
    rows = sentence.source
    if not isinstance(rows, Sentence) or len(rows.words) != len(sentence.words):
        return None
    tags, cells, relations = map(rows.column, ("UPOS", "HEAD", "DEPREL"))
    if not (tags and cells and relations and all(x.isdecimal() and len(x) < 9 for x in cells)):
        return None
    heads = [int(cell) - 1 for cell in cells]
    if (leftmost := _leftmost(heads)) is None or {"_", ""} & {*tags, *relations}:
        return None
    firsts, lasts = list(range(len(heads))), list(range(len(heads)))
    for word, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        kind = relation.partition(":")[0]
        if word < head and (relation in MODIFIERS or kind in MODIFIERS):
            firsts[head] = min(firsts[head], leftmost[word])
        elif word > head > ROOT and kind == "flat":
            lasts[head] = word
    phrases: list[Span] = []
    nouns = [word for word, tag in enumerate(tags) if tag in NOMINAL]
    for noun in sorted(nouns, key=lambda word: (firsts[word], -lasts[word])):
        if not phrases or phrases[-1].end <= firsts[noun]:
            phrases.append(Span(NOUN_PHRASE, firsts[noun], lasts[noun] + 1))
    return phrases


def _leftmost(heads: Sequence[int]) -> dict[int, int] | None:
    """Return the first word of each word's subtree, or None if some word has no root."""
    leftmost = {ROOT: ROOT}
    for word in range(len(heads)):
        ancestor = word
        while ancestor not in leftmost and ancestor < len(heads):
            leftmost[ancestor] = word
            ancestor = heads[ancestor]
        if leftmost.get(ancestor, word) == word:  # The way up left the sentence, or went round.
            return None
    return leftmost


def _labelled(sentence: Passage, role: str, names: dict[str, str]) -> list[Span]:
    labels = [names.get(tag, tag) for tag in sentence.tags or [""]]
    for word, label in zip(sentence.words, labels, strict=False):
        if label.isdecimal():
            raise InputError(
                f"In {role}, {word!r:.40} has the label {label}, which is only a number. Name all "
                f"of the labels in order from 0 with {option('labels')}, as in O,B-PER,I-PER."
            )
        if label_of(label) is None:
            found = f"the tag {label!r:.40}" if label else "no label"
            raise InputError(
                f"In {role}, {word!r:.40} has {found}, which marks no span. Give labels such as "
                "B-PER, I-PER and O, or name the column that has them (tag_column=, --tag-column)."
            )
    return [span if span.type else span._replace(type=UNTYPED) for span in spans_of_tags(labels)]


def _text_and_offsets(sentence: Passage, is_unspaced: bool) -> tuple[str, list[tuple[int, int]]]:
    """Return a sentence's raw text, and each word's offsets, which a token's words may share."""
    if sentence.text and (offsets := spans_in(sentence.text, sentence.words)):
        return sentence.text, offsets
    written = sentence.written()
    tokens = [token for token, _ in written]
    text = sentence.text or ""
    if not (offsets := spans_in(text, tokens)):
        gaps = [" " * (not is_unspaced or _are_spaced(*pair)) for pair in pairwise(tokens)]
        pieces = list(map(str.__add__, tokens, [*gaps, ""]))
        starts = accumulate(map(len, pieces), initial=0)
        text = "".join(pieces)
        offsets = [(start, start + len(x)) for start, x in zip(starts, tokens, strict=False)]
    return text, [pair for pair, (_, words) in zip(offsets, written, strict=True) for _ in words]


def _are_spaced(first: str, second: str) -> bool:
    """Return whether even unspaced text has a space here: between Latin words, but not letters."""
    meeting = first[-1:] + second[:1]
    return meeting.isascii() and meeting.isalnum() and len(first + second) > len(meeting)
