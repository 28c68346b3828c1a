"""λ as tutorials write it: dictionaries by the names of states and symbols, without the zeros."""

from collections.abc import Mapping
from typing import Any

from hmm_tagger.errors import InputError
from hmm_tagger.hmm.dense.alphabet import Alphabet
from hmm_tagger.hmm.dense.parameters import Parameters, check_size, checked_parameters


def from_dictionaries(
    start: Any, transitions: Any, emissions: Any, states: Any, symbols: Any
) -> tuple[Parameters, Any, Any]:
    """Return λ with its states and symbols. Names not given go by their first appearance."""
    if states is None:
        states = _keys(transitions, emissions, start)
    if symbols is None and isinstance(emissions, Mapping):
        symbols = _keys(*emissions.values()) or None
    rows = Alphabet.of("state", states)
    columns = None if symbols is None else Alphabet.of("symbol", symbols)
    check_size(rows.size, columns.size if columns else 1)
    model = checked_parameters(
        _listed(start, rows, "start", 0.0),
        _matrix(transitions, rows, rows, "transitions"),
        _matrix(emissions, rows, columns, "emissions"),
        rows.names,
    )
    return model, rows.names, columns and columns.names


def _keys(*tables: Any) -> list[Any]:
    return list({key: None for table in tables if isinstance(table, Mapping) for key in table})


def _matrix(table: Any, rows: Alphabet, columns: Alphabet | None, name: str) -> Any:
    if not isinstance(table, Mapping):
        return table
    listed = _listed(table, rows, name, {})
    return [_listed(row, columns, name, 0.0) for row in listed] if columns else listed


def _listed(values: Any, keys: Alphabet, where: str, default: Any) -> Any:
    """Return a dictionary's values in the order of `keys`, and anything else as it is."""
    if not isinstance(values, Mapping):
        return values
    names = dict.fromkeys(keys.names or range(keys.size), default)
    for key in values:
        if key not in names:
            raise InputError(
                f"{where} has {key!r:.40}, which is not one of the {keys.kind}s "
                f"{list(names)!r:.80}. Mend its spelling, or add that {keys.kind}."
            )
    return list((names | dict(values)).values())
