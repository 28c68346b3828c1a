"""What compiled modules take from C, as their .pxd files declare. Most are mere hints."""


def prefetch(item: object) -> None:
    """Start loading an item of a buffer into the processor's cache, without waiting for it."""


def prefetch_string(items: list[str], position: int) -> None:
    """The same for a short string in a list. It may lie in two of the cache's lines."""


def untrack(container: tuple[str, ...]) -> None:
    """Tell the cycle collector now what it would find later: that a tuple holds only strings."""


def code_at(string: str, position: int) -> int:
    """Without the check that Python 3.11 makes at each index, which is slow in a loop."""
    return ord(string[position])


def is_space(code: int) -> bool:
    return chr(code).isspace()
