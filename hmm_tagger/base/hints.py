"""What compiled modules take from C, as their .pxd files declare. Most are mere hints."""


def prefetch(item: object) -> None:
    """Start loading an item of a buffer into the processor's cache, without waiting for it."""


def prefetch_string(items: list[str], position: int) -> None:
    """Start loading a short string of a list, which may lie in two of the cache's lines."""


def untrack(container: tuple[str, ...]) -> None:
    """Tell the cycle collector now what it would find later: that a tuple holds only strings."""


def code_at(string: str, position: int) -> int:
    """Return a code point, without the slow check that Python 3.11 makes at each index."""
    return ord(string[position])


def is_space(code: int) -> bool:
    return chr(code).isspace()
