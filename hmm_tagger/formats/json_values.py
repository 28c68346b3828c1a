"""JSON, in which every number comes out as it was typed."""

import json
from typing import Any

import msgspec

from hmm_tagger.errors import FormatError, option

_decode = msgspec.json.Decoder(float_hook=msgspec.Raw).decode


def parsed(line: str) -> Any:
    """A number that is not whole stays the text that it was, which only `to_json` can use."""
    try:
        try:
            return _decode(line)
        except ValueError:  # Python's own writer gives NaN and halves of surrogate pairs
            return json.loads(line, parse_float=msgspec.Raw, parse_constant=msgspec.Raw)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or too deeply nested")
        raise FormatError(
            f"not valid JSON ({cause}). Put one whole value on each line or, if this is prose, "
            f"say {option('format', 'text')}."
        ) from None


def to_json(value: Any) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:  # half a surrogate pair, which only `json` escapes
        if isinstance(value, dict):
            return "{" + ",".join(f"{to_json(x)}:{to_json(y)}" for x, y in value.items()) + "}"
        return (
            f"[{','.join(map(to_json, value))}]" if isinstance(value, list) else json.dumps(value)
        )
