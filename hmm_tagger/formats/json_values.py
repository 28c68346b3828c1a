"""Parses and prints JSON Lines and JSON arrays, so that every number comes out as it was typed."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from hmm_tagger.errors import FormatError, option
from hmm_tagger.formats.files import excerpt, in_whole_lines, malformed, numbered, with_plain_ends
from hmm_tagger.formats.reading import Stream

OPENS_OBJECTS = re.compile(r'\s*\[\s*\{\s*"')
MINUS_ZERO = re.compile(r"-0[\s,\]}]")
MAX_DEPTH = 100  # of a value that the slower parser reads, and that Python may have to write

_decode = msgspec.json.Decoder(float_hook=msgspec.Raw).decode
_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode


def batches(stream: Stream) -> Iterator[Iterator[tuple[int, Any]]]:
    """Yield values as they arrive, each after the number of its line or its item in the array."""

    def parsed_lines(lines: list[tuple[int, str]]) -> Iterator[tuple[int, Any]]:
        for number, line in lines:
            try:
                if line.strip():
                    yield number, parsed(line)
            except FormatError as error:
                raise malformed(stream.name, number, str(error)) from None

    if (items := array_in(stream)) is not None:
        return iter([enumerate(items, 1)])
    return map(parsed_lines, numbered(_lines(stream, stream.typed_blocks())))


def first_value(stream: Stream) -> Any:
    """Return the first value without reading past it, or None if there is no such JSON."""
    if (items := array_in(stream)) is not None:
        return items[0] if items else None
    return _value_or_none(next(filter(str.strip, _lines(stream, stream.peek(typed=True))), ""))


def array_in(stream: Stream) -> list[Any] | None:
    """Return the items of a file that is one JSON array, or None if it has a value on each line."""
    if stream.items is None and _is_one_value(stream):
        try:
            whole = parsed("".join(stream.peeked_blocks()), is_file=True)
        except FormatError as error:
            raise FormatError(f"{stream.name}: {error}") from None
        stream.items = whole if isinstance(whole, list) else [whole]
    return stream.items


def parsed(text: str, *, is_file: bool = False) -> Any:
    """Parse one value. A fraction stays the text that it was, which only `to_json` can write."""
    try:
        return _parsed_exactly(text)
    except FormatError:
        raise
    except (ValueError, RecursionError) as error:
        cause = str(error) if is_file else getattr(error, "msg", "")
        advice = "Mend it" if is_file else "Put one whole value on each line"
        raise FormatError(
            f"not valid JSON ({cause or 'too large or too deeply nested'}). {advice} or, if this "
            f"is prose, say {option('format', 'text')}."
        ) from None


def _parsed_exactly(text: str) -> Any:
    """Parse with msgspec or, where that fails or would lose something, with the slower `json`."""
    try:
        again = _encode(value := _decode(text))
        if again == text.encode():
            return value
        # A repeated key takes its colon with it, and msgspec would also drop the sign of -0.
        if again.count(b":") == text.count(":") and not ("-0" in text and MINUS_ZERO.search(text)):
            return value
    except ValueError:  # Python's own writer gives NaN and halves of surrogate pairs.
        pass
    value = json.loads(
        text,
        object_pairs_hook=_without_repeats,
        parse_int=lambda digits: msgspec.Raw(digits) if digits == "-0" else int(digits),
        parse_float=msgspec.Raw,
        parse_constant=msgspec.Raw,
    )
    if _is_deeper(value, MAX_DEPTH):
        raise RecursionError
    return value


def to_json(value: Any) -> str:
    try:
        return _encode(value).decode()
    except UnicodeEncodeError:  # half a surrogate pair, which only `json` escapes
        if isinstance(value, dict):
            return "{" + ",".join(f"{to_json(x)}:{to_json(y)}" for x, y in value.items()) + "}"
        return (
            f"[{','.join(map(to_json, value))}]" if isinstance(value, list) else json.dumps(value)
        )


def _is_one_value(stream: Stream) -> bool:
    """Tell whether JSON runs on past its first line, or is one line that lists documents."""
    is_named = stream.suffix == ".json"
    first = stream.first_line().lstrip()[:100]
    if stream.suffix in (".jsonl", ".ndjson") or not first.startswith(("[", "{")[: 1 + is_named]):
        return False
    if not (is_named or first.rstrip() == "[" or first[1:].lstrip().startswith("{")):
        return False
    lines = list(islice(filter(str.strip, stream.peek()), 3))
    if not (is_named or OPENS_OBJECTS.match("".join(line[:100] for line in lines))):
        return False
    return _value_or_none(lines[0]) is None if len(lines) > 1 else not first.startswith('[["')


def _lines(stream: Stream, blocks: Iterator[str]) -> Iterator[str]:
    """A carriage return by itself is white space in JSON, unless a whole value stands before it."""
    first = next(filter(str.strip, stream.peek(typed=True)), "")
    has_old_ends = first.endswith("\r") and _value_or_none(first) is not None
    return map(with_plain_ends, blocks) if has_old_ends else in_whole_lines(blocks, "\n")


def _value_or_none(line: str) -> Any:
    """Parse a line leniently, so that JSON which `parsed` refuses is not taken for prose."""
    try:
        return json.loads(line, parse_int=lambda digits: int(digits[:99]))
    except RecursionError:
        return {}
    except ValueError:
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise FormatError(f"an object has the key {excerpt(name)} twice. Rename or delete one.")
        fields[name] = value
    return fields


def _is_deeper(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not depth or any(_is_deeper(item, depth - 1) for item in items)
