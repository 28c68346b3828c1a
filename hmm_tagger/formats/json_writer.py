"""Writing JSON Lines: an object for each passage, with every field that it came with."""

from collections.abc import Iterator
from typing import Any

from hmm_tagger.base.pieces import slices_of
from hmm_tagger.document import Passage
from hmm_tagger.formats.headings import free_name, latest_name
from hmm_tagger.formats.json_lines import WORD_KEYS
from hmm_tagger.formats.json_values import to_json
from hmm_tagger.formats.records import object_of, piece_of
from hmm_tagger.formats.token_fields import objects_of, values_in
from hmm_tagger.formats.writing import Annotated, Origin, Writer


class JsonLinesWriter(Writer):
    is_independent = True
    _n_best: list[Any]  # for the pieces so far of a very long passage

    def passage(self, item: Annotated, origin: Origin) -> str:
        if whole := piece_of(item.passage).whole:
            return self._piece(item, whole, origin)
        value = self._kept(item.passage, origin)
        tokens = objects_of(item.tokens, self.has_tags, self.has_lemmas, 0, 0)
        given = value.get(latest_name("tokens", value))
        if not _are_same_words(given, tokens):
            value[free_name("tokens", value)] = tokens
        elif given != tokens:
            self._add_to(given, tokens)
        if item.n_best is not None:
            value[free_name("n_best", value)] = _n_best(item)
        return to_json(value) + "\n"

    def lead_in(self, whole: Passage, origin: Origin) -> Iterator[str]:
        self.sentence_count, self._n_best = 0, []
        value = self._kept(whole, origin)
        yield "{"
        for name, field in value.items():
            if isinstance(field, str):
                yield f'{to_json(name)}:"'
                yield from (to_json(text)[1:-1] for text in slices_of(field))
                yield '",'
            else:
                yield f"{to_json(name)}:{to_json(field)},"
        yield f'"{free_name("tokens", value)}":['

    def _piece(self, item: Annotated, whole: Passage, origin: Origin) -> str:
        """More tokens for the list that `lead_in` opened. Any n-best taggings follow the last."""
        piece, text = piece_of(item.passage), ""
        if item.tokens:
            tokens = objects_of(
                item.tokens, self.has_tags, self.has_lemmas, piece.offset, self.sentence_count
            )
            text = "," * bool(self.sentence_count) + to_json(tokens)[1:-1]
            self.sentence_count += item.tokens[-1].sentence + 1
        self._n_best += _n_best(item)
        if not piece.is_last:
            return text
        name = free_name("n_best", self._kept(whole, origin))
        n_best = "" if item.n_best is None else f',"{name}":{to_json(self._n_best)}'
        return f"{text}]{n_best}}}\n"

    def _kept(self, passage: Passage, origin: Origin) -> dict[str, Any]:
        value = object_of(passage)
        if not self.has_file_names:
            return value
        return {
            free_name("file", value): origin.file,
            free_name("line", value): passage.line,
            **value,
        }

    def _add_to(self, given: Any, ours: list[dict[str, Any]]) -> None:
        """What is predicted takes its place. Any other field that differs gets a new name."""
        pairs, taken = list(zip(given, ours, strict=True)), set().union(*given)
        predicted = {"tag", "features", *["lemma"] * self.replaces_lemmas}
        for name in dict.fromkeys(name for fields in ours for name in fields):
            found = [(fields, own[name]) for fields, own in pairs if name in own]
            key = latest_name(name, taken)
            if name == "words" and all(_are_same_words(fields.get(name), x) for fields, x in found):
                for fields, words in found:
                    self._add_to(fields[name], words)
                continue
            if name == "lemma" and name not in predicted:
                found = [(fields, x) for fields, x in found if name not in fields]
            elif name not in predicted and any(fields.get(key, x) != x for fields, x in found):
                key = free_name(name, taken)
            for fields, value in found:
                fields[key] = value


def _are_same_words(given: Any, ours: list[dict[str, Any]]) -> bool:
    """Whether `given` is a list of objects, one for each token."""
    if not isinstance(given, list) or set(map(type, given)) - {dict}:
        return False
    key = next((key for key in WORD_KEYS if given and key in given[0]), "")
    return values_in(given, key) == values_in(ours, "text")


def _n_best(item: Annotated) -> list[Any]:
    return [
        [{"tags": tags, "probability": probability} for tags, probability in taggings]
        for taggings in item.n_best or ()
    ]
