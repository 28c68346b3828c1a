"""Reads and writes Parquet with pyarrow, a few thousand rows at a time."""

import json
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from itertools import islice, zip_longest
from tempfile import TemporaryFile
from typing import IO, Any

from msgspec import Raw

from hmm_tagger.errors import Error, FormatError
from hmm_tagger.formats.cells import Grid, text_of, value_of
from hmm_tagger.formats.files import TextFile
from hmm_tagger.formats.headings import as_keys
from hmm_tagger.formats.writing import Heading

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise Error(
        'Parquet needs pyarrow. Install it with: pip install "hmm-tagger[parquet]"'
    ) from None


class LongInteger:
    """Stands for a whole number that a float would round."""


READ_ROWS = 2048
GROUP_ROWS = 32_768
TYPES = {  # by the classes of a column's cells; any other mixture is written as text
    frozenset([bool]): pa.bool_(),
    frozenset([int]): pa.int64(),
    frozenset([int, LongInteger]): pa.int64(),
    frozenset([float]): pa.float64(),
    frozenset([int, float]): pa.float64(),
    frozenset([date]): pa.date32(),
    frozenset([datetime]): pa.timestamp("us"),
    frozenset([date, datetime]): pa.timestamp("us"),
    frozenset([time]): pa.time64("us"),
    frozenset([timedelta]): pa.duration("us"),
}


def read(source: TextFile) -> Grid:
    """Return the rows of a file, below the names of its columns."""

    @contextmanager
    def reader() -> Iterator[Any]:
        with source.binary() as file:
            try:
                yield pq.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
            except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
                problem = f"cannot be read as Parquet ({error}). Write it again."
                raise FormatError(f"{source.name}: {problem}") from None

    def rows() -> Iterator[list[Any]]:
        with reader() as file:
            yield schema.names
            labels = iter(index or ())
            for batch in file.iter_batches(READ_ROWS, use_threads=False):
                columns = [x.to_pylist() for x in batch.columns]
                if index is not None:
                    columns.append(islice(labels, batch.num_rows))
                yield from map(list, zip(*columns, strict=True))

    with reader() as file:
        schema, index = _with_index_column(file.schema_arrow, file.metadata.num_rows)
    return Grid(rows, has_header=True, schema=schema)


def _with_index_column(schema: Any, row_count: int) -> tuple[Any, range | None]:
    """Add a column for a named index that only the metadata holds, and return its values too.

    pandas saves evenly spaced ids so. They become the column that any other index would be.
    """
    match frame := schema.pandas_metadata:
        case {"index_columns": [{"name": name, "start": start, "stop": stop, "step": step}]}:
            index = range(start, stop, step)
            # A table that was filtered outside pandas keeps a range that is no longer its own.
            if name is not None and len(index) == row_count:
                field = "__index_level_0__" if str(name) in schema.names else str(name)
                types = {"pandas_type": "int64", "numpy_type": "int64", "metadata": None}
                frame["index_columns"] = [field]
                frame["columns"].append({"name": name, "field_name": field, **types})
                metadata = {**schema.metadata, b"pandas": json.dumps(frame)}
                return schema.append(pa.field(field, pa.int64())).with_metadata(metadata), index
    return schema, None


@contextmanager
def writing(
    file: IO[bytes], heading: Heading
) -> Iterator[Callable[[Iterable[Sequence[Any]]], None]]:
    """Give a function that adds rows. Columns that came from Parquet keep their types.

    Any other column's type must suit all of its cells, so rows wait in a temporary file.
    """
    names = as_keys(heading.names)
    classes: list[set[type]] = [set() for _ in names]
    held: list[Sequence[Any]] = []
    with TemporaryFile() as waiting:

        def put_aside() -> None:
            columns = list(map(list, zip_longest(*held)))[: len(names)]
            columns += [[None] * len(held)] * (len(names) - len(columns))
            for seen, cells in zip(classes, columns, strict=True):
                seen |= _classes_in(cells)
            pickle.dump(columns, waiting)
            held.clear()

        def add(rows: Iterable[Sequence[Any]]) -> None:
            held.extend(filter(None, rows))
            if len(held) >= GROUP_ROWS:
                put_aside()

        yield add
        put_aside()
        end = waiting.tell()
        waiting.seek(0)
        known, metadata = _shared_types(heading)
        found = (TYPES.get(frozenset(seen), pa.string()) for seen in classes)
        types = list(map(known.get, names, found))
        schema = pa.schema(zip(names, types, strict=True), metadata)
        with pq.ParquetWriter(file, schema) as writer:
            while waiting.tell() < end:
                arrays = list(map(_array, pickle.load(waiting), types))
                writer.write_table(pa.Table.from_arrays(arrays, schema=schema))


def _shared_types(heading: Heading) -> tuple[dict[str, Any], Any]:
    """Return the types that all the inputs agree on, and the metadata that names pandas' index."""
    if not (heading.schemas and all(heading.schemas)):
        return {}, None
    first, *others = heading.schemas
    known = {
        field.name: field.type
        for index, field in enumerate(first)
        if field.name in heading.kept
        and all(other.field(index).type == field.type for other in others)
        and not (others and pa.types.is_dictionary(field.type))  # It may outgrow its indices.
    }
    return known, first.metadata if len(known) == len(first) else None


def _classes_in(cells: list[Any]) -> set[type]:
    """Return the classes of the cells. A value that `TYPES` would change counts as text."""
    found = {float if kind is Raw else kind for kind in set(map(type, cells))} - {type(None)}
    bits = max((x.bit_length() for x in cells if type(x) is int), default=0) if int in found else 0
    if bits > 63 or (datetime in found and any(getattr(x, "tzinfo", None) for x in cells)):
        return {str}
    return found | {LongInteger} if bits > 53 else found


def _array(cells: list[Any], kind: Any) -> Any:
    with suppress(pa.ArrowException, TypeError, OverflowError, UnicodeError):
        return pa.array(cells, kind)
    if pa.types.is_timestamp(kind):  # a workbook gives midnight as a date
        return pa.array(
            [datetime.combine(x, time()) if type(x) is date else x for x in cells], kind
        )
    if kind != pa.string():
        return pa.array([None if x is None else float(value_of(x)) for x in cells], kind)
    texts = (x if x is None else text_of(x).encode(errors="backslashreplace") for x in cells)
    return pa.array(texts, kind)
