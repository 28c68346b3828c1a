"""A table of counts as compressed bytes. Only further training reads them, so loading stays quick.

The gaps between the sorted keys, and the counts, are laid out with the first byte of each, then
the second, and so on. Most such planes are nearly constant, so a triple takes about three bytes.
"""

import zlib

import numpy as np

from hmm_tagger.buffers import Buffer
from hmm_tagger.hmm.trigram_counts import TrigramCounts

RECORD = np.dtype([("gap", "<i8"), ("value", "<f4")])
MAX_BYTES = 1 << 28  # far more than any model's counts take


def packed(counts: TrigramCounts) -> Buffer:
    records = np.empty(len(counts), RECORD)
    records["gap"], records["value"] = np.diff(counts.keys, prepend=0), counts.values
    planes = records.view(np.uint8).reshape(-1, RECORD.itemsize).T
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)
    return memoryview(compressor.compress(planes.tobytes()) + compressor.flush())


def unpacked(content: Buffer) -> TrigramCounts:
    """Raises ValueError unless `content` is a valid table."""
    decompressor = zlib.decompressobj()
    try:
        planes = np.frombuffer(decompressor.decompress(content, MAX_BYTES), np.uint8)
    except zlib.error:
        raise ValueError("its counts are not valid") from None
    if not decompressor.eof:
        raise ValueError("its counts are cut short")
    records = np.frombuffer(planes.reshape(RECORD.itemsize, -1).T.tobytes(), RECORD)
    keys, values = records["gap"].cumsum(), records["value"].copy()
    if (keys < 0).any() or not ((values > 0) & np.isfinite(values)).all():
        raise ValueError("its counts are not valid")
    return TrigramCounts(keys, values)
