"""Which span labels may follow which, as tables for `span_guard`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from hmm_tagger.tagging.spans import NO_SPAN, Label, Scheme, label_of

OTHER_TYPE = "\n"  # which no label has


class SpanRules(NamedTuple):
    """Tables by [tag, later tag], where tag 0 is the boundary. Empty for any other tagset."""

    follows: bytes = b""
    follows_after_one: bytes = b""  # with one word between the two
    is_same_type: bytes = b""


def span_rules(tags: Sequence[str], scheme: Scheme) -> SpanRules:
    """Build the tables for these labels, without visiting every pair of them.

    A label allows what its prefix allows in any type, and perhaps more in its own type. A row is an
    integer with a byte for each tag.
    """
    labels = [NO_SPAN, *(label_of(tag) or NO_SPAN for tag in tags)]
    of_type = defaultdict(list)
    for tag, label in enumerate(labels):
        of_type[label.type].append(tag)
    by_prefix = {
        prefix: [n for n, x in enumerate(labels) if scheme.allows(Label(prefix, OTHER_TYPE), x)]
        for prefix in {label.prefix for label in labels}
    }
    by_type = [[n for n in of_type[x.type] if scheme.allows(x, labels[n])] for x in labels]

    def rows(each: Sequence[int]) -> list[int]:
        """Return, for each label, the union of `each[tag]` over the tags that may follow."""
        shared = {prefix: _union(each[n] for n in after) for prefix, after in by_prefix.items()}
        own = (_union(each[n] for n in after) for after in by_type)
        return [shared[label.prefix] | row for label, row in zip(labels, own, strict=True)]

    alone = [1 << 8 * tag for tag in range(len(labels))]
    follows = rows(alone)
    after_one = rows([0, *follows[1:]])  # the word between is no boundary
    kin = [_union(alone[n] for n in of_type[x.type] if x.adjoins(labels[n])) for x in labels]
    return SpanRules(*map(_table, (follows, after_one, kin)))


def _union(rows: Iterable[int]) -> int:
    return reduce(or_, rows, 0)


def _table(rows: list[int]) -> bytes:
    return b"".join(row.to_bytes(len(rows), "little") for row in rows)
