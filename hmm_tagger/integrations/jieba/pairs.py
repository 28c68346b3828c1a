"""A word with its tag, and the names that jieba has for the tags of `zh` and of UD."""

from collections.abc import Iterator

RENAMED_TAGS = {
    "w": "x", "nx": "eng", "na": "n", "vvn": "vn",
    "ADJ": "a", "ADP": "p", "ADV": "d", "AUX": "v", "CCONJ": "c", "DET": "r", "INTJ": "e",
    "NOUN": "n", "NUM": "m", "PART": "u", "PRON": "r", "PROPN": "nz", "PUNCT": "x", "SCONJ": "c",
    "SYM": "x", "VERB": "v",
}  # fmt: skip
PARTICLE_FLAGS = {"的": "uj", "了": "ul", "着": "uz", "过": "ug", "得": "ud", "地": "uv"}


class pair:
    """Unpacks as `word, flag`. Pairs sort by their words."""

    def __init__(self, word: str, flag: str) -> None:
        self.word = word
        self.flag = flag

    def __iter__(self) -> Iterator[str]:
        return iter((self.word, self.flag))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, pair) and tuple(self) == tuple(other)

    def __lt__(self, other: "pair") -> bool:
        return self.word < other.word

    def __hash__(self) -> int:
        return hash(self.word)

    def __repr__(self) -> str:
        return f"pair{tuple(self)!r}"

    def __str__(self) -> str:
        return f"{self.word}/{self.flag}"

    def encode(self, arg: str) -> bytes:
        return str(self).encode(arg)


class Flags(dict[str, str]):
    """jieba's name for each of the model's tags."""

    def __missing__(self, tag: str) -> str:
        flag = self[tag] = RENAMED_TAGS.get(tag, tag.lower())
        return flag
