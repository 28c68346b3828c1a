"""The output formats. A writer turns each passage and its tokens into text."""

import json
import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple

from hmm_tagger.formats import conllu, json_lines
from hmm_tagger.formats.columns import text_cell
from hmm_tagger.formats.passages import Passage
from hmm_tagger.formats.word_lines import NO_BREAK_SPACE, join_words

CONFIDENCE_DIGITS = 4
STALE_KEYS = {*json_lines.WORDS_KEYS, "tags", "n_best"}


class Span(NamedTuple):
    """A token. The offsets are into its passage's text, and `sentence` counts from 0 there."""

    text: str
    tag: str | None
    start: int
    end: int
    sentence: int = 0
    confidence: float | None = None


class Annotated(NamedTuple):
    """`n_best` holds, for each sentence, its likeliest taggings with their probabilities."""

    passage: Passage
    tokens: Sequence[Span]
    n_best: list[list[tuple[list[str], float]]] | None = None

    def sentences(self) -> Iterator[list[Span]]:
        return (list(group) for _, group in groupby(self.tokens, key=lambda token: token.sentence))


class Style(NamedTuple):
    """What the output has: tags, in which CoNLL-U column; confidences; the names of files."""

    tags: bool = True
    tagset: str = "upos"
    confidence: bool = False
    file_names: bool = False


class Writer:
    """word/TAG, or words alone, with a line for each passage."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.sentences = 0

    def header(self) -> str:
        return ""

    def write(self, item: Annotated, file: str) -> str:
        tags = [token.tag or "" for token in item.tokens] if self.style.tags else None
        return join_words([token.text for token in item.tokens], tags) + "\n"


class TsvWriter(Writer):
    """A row for each token, under a header."""

    delimiter = "\t"

    def header(self) -> str:
        tag = ["tag"] * self.style.tags + ["confidence"] * self.style.confidence
        file = ["file"] * self.style.file_names
        return self.delimiter.join(["sentence", "word", *tag, *file, "line", "start", "end"]) + "\n"

    def write(self, item: Annotated, file: str) -> str:
        place = [text_cell(file, self.delimiter)] * self.style.file_names + [str(item.passage.line)]
        rows = []
        for sentence in item.sentences():
            self.sentences += 1
            for token in sentence:
                cells = [str(self.sentences), text_cell(token.text, self.delimiter)]
                if token.tag is not None:
                    cells.append(text_cell(token.tag, self.delimiter))
                if token.confidence is not None:
                    cells.append(f"{token.confidence:.{CONFIDENCE_DIGITS}f}")
                cells += [*place, str(token.start), f"{token.end}\n"]
                rows.append(self.delimiter.join(cells))
        return "".join(rows)


class CsvWriter(TsvWriter):
    """The same with commas, and the byte-order mark without which Excel misreads UTF-8."""

    delimiter = ","

    def header(self) -> str:
        return "\ufeff" + super().header()


class JsonLinesWriter(Writer):
    """An object for each passage. One that was read from JSON keeps its other fields."""

    def write(self, item: Annotated, file: str) -> str:
        source = item.passage.source if isinstance(item.passage.source, dict) else {}
        value = {"file": file, "line": item.passage.line} if self.style.file_names else {}
        value |= {key: field for key, field in source.items() if key not in STALE_KEYS}
        value |= {"text": item.passage.text, "tokens": list(map(_json_token, item.tokens))}
        if item.n_best is not None:
            value["n_best"] = [
                [{"tags": list(tags), "probability": probability} for tags, probability in taggings]
                for taggings in item.n_best
            ]
        return json.dumps(value, ensure_ascii=False) + "\n"


class ConlluWriter(Writer):
    """New sentences for raw text. CoNLL-U that was read comes back with only its tags changed."""

    is_open = False  # whether the last sentence still lacks its blank line, as a file's may

    def write(self, item: Annotated, file: str) -> str:
        gap = "\n" * self.is_open
        source = item.passage.source
        if isinstance(source, conllu.Original) and self.style.tags:
            self.is_open = bool(source.lines[-1][1].strip())
            return gap + self._retagged(source, item.tokens)
        self.is_open = False
        return gap + "".join(self._new(x, item) for x in item.sentences())

    def _retagged(self, source: conllu.Original, tokens: Sequence[Span]) -> str:
        lines = dict(source.lines)
        for row, token in zip(source.rows, tokens, strict=True):
            lines[row.line] = self._row(list(row.fields), token)
        return "\n".join(lines.values()) + "\n"

    def _new(self, tokens: list[Span], item: Annotated) -> str:
        self.sentences += 1
        forms = [" ".join(token.text.split()) for token in tokens]
        gaps = [" " * (token.end < following.start) for token, following in pairwise(tokens)]
        is_glued = bool(item.passage.text[tokens[-1].end : tokens[-1].end + 1].strip())
        text = "".join(chain.from_iterable(zip(forms, [*gaps, ""], strict=True)))
        lines = [f"# sent_id = {self.sentences}", f"# text = {text}"]
        for number, (token, gap) in enumerate(zip(tokens, [*gaps, not is_glued], strict=True), 1):
            fields = [str(number), forms[number - 1], *[conllu.EMPTY] * (conllu.COLUMNS - 2)]
            fields[conllu.MISC] = conllu.EMPTY if gap else "SpaceAfter=No"
            lines.append(self._row(fields, token))
        return unicodedata.normalize("NFC", "\n".join(lines)) + "\n\n"  # as the format requires

    def _row(self, fields: list[str], token: Span) -> str:
        if token.tag is not None:
            fields[conllu.TAG_COLUMN[self.style.tagset]] = "_".join(token.tag.split())
        if token.confidence is not None:
            notes = fields[conllu.MISC].split("|")
            notes = [x for x in notes if x != conllu.EMPTY and not x.startswith("Confidence=")]
            notes.insert(0, f"Confidence={token.confidence:.{CONFIDENCE_DIGITS}f}")
            fields[conllu.MISC] = "|".join(notes)
        return "\t".join(fields)


WRITERS = {
    "lines": Writer,
    "conllu": ConlluWriter,
    "tsv": TsvWriter,
    "csv": CsvWriter,
    "jsonl": JsonLinesWriter,
}


def locate(passage: Passage, sentences: list[list[str]]) -> tuple[Passage, list[Span]]:
    """Untagged tokens for words. A text that does not spell them gives way to the words joined."""
    text = passage.text.replace(NO_BREAK_SPACE, " ")
    tokens = []
    end = 0
    for number, words in enumerate(sentences):
        for word in words:
            start = text.find(word.replace(NO_BREAK_SPACE, " "), end)
            if start < 0:
                joined = " ".join(chain.from_iterable(sentences))
                return locate(passage._replace(text=joined), sentences)
            end = start + len(word)
            tokens.append(Span(word, None, start, end, number))
    return passage, tokens


def score_line(
    text: str, log_likelihood: float, perplexity: float, length: int, *, as_json: bool
) -> str:
    """The scores of a text, as a row of TSV or as JSON, which has null for infinity."""
    if not as_json:
        return f"{log_likelihood:.4f}\t{perplexity:.2f}\t{length}\t{text_cell(text)}\n"
    scores = {"log_likelihood": log_likelihood, "perplexity": perplexity, "length": length}
    finite = {name: value if math.isfinite(value) else None for name, value in scores.items()}
    return json.dumps({"text": text, **finite}, ensure_ascii=False) + "\n"


def _json_token(token: Span) -> dict[str, Any]:
    value: dict[str, Any] = {"text": token.text}
    if token.tag is not None:
        value["tag"] = token.tag
    value |= {"start": token.start, "end": token.end, "sentence": token.sentence}
    if token.confidence is not None:
        value["confidence"] = round(token.confidence, CONFIDENCE_DIGITS)
    return value
