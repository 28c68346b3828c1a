"""Rebuilds hmm_tagger/text/characters.safetensors: `python models/build_characters.py [UCD]`.

UCD is a folder with the files of the Unicode Character Database (Unicode License v3). By default it
is where Debian's package unicode-data puts them. The packages regex and opencc==1.4.2 are needed
too. One gives Unicode's other properties, and the other the simplified forms of traditional
characters, from OpenCC (Apache-2.0), by Carbo Kuo and contributors. Saved models depend on those
forms, and other versions of OpenCC give others.
"""

import sys
import unicodedata
from pathlib import Path

import numpy as np
import opencc
import regex

from hmm_tagger.base.buffers import json_array
from hmm_tagger.storage import container
from hmm_tagger.text import traits

TARGET = Path(traits.__file__).with_name("characters.safetensors")
EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))

UNSPACED = r"\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Bopomofo}\p{Yi}\p{Tibetan}\p{Line_Break=SA}"
INVISIBLE = r"\p{Default_Ignorable_Code_Point}"
LETTER = r"[[\p{L}〇]--\p{Extended_Pictographic}--\p{GCB=Extend}]"
FLAGS = {
    traits.SPACE: r"[\s\x1c-\x1f]",
    traits.NEWLINE: r"[\r\n]",
    traits.LETTER: LETTER,
    traits.UPPER: r"[\p{Lu}\p{Lt}]",
    traits.LOWER: rf"[\p{{Ll}}&&{LETTER}]",
    traits.DIGIT: r"\p{Nd}",
    traits.PUNCTUATION: r"\p{P}",
    traits.SYMBOL: r"\p{S}",
    traits.HAN: r"\p{Han}",
    traits.SPACED: rf"[{LETTER}--[{UNSPACED}]]",
    traits.EMOJI: r"[\p{Extended_Pictographic}\p{Emoji_Presentation}\u20e3]",
    traits.WIDE: r"[\p{Decomposition_Type=Wide}\p{Decomposition_Type=Small}]",
    traits.OPENING: r"[\p{Ps}\p{Pi}]",
    traits.CLOSING: r"[\p{Pe}\p{Pf}]",
    traits.TERMINAL: r"[\p{Sentence_Terminal}…]",
    traits.ATTACHED: INVISIBLE,
    traits.JOINING: r"[^\p{GCB=Other}\p{GCB=LF}\p{GCB=Control}\p{GCB=LV}\p{GCB=LVT}]",
    traits.COMPOSING: r"[\P{ccc=0}\p{NFC_QC=Maybe}\uff9e\uff9f]",
}
BREAK_CLASSES = {  # where two match, the later counts
    traits.CR: r"\r",
    traits.LF: r"\n",
    traits.CONTROL: r"\p{GCB=Control}",
    traits.PREPEND: r"\p{GCB=Prepend}",
    traits.REGIONAL: r"\p{GCB=Regional_Indicator}",
    traits.PICTOGRAPH: r"\p{Extended_Pictographic}",
    traits.CONSONANT: r"\p{InCB=Consonant}",
    traits.HANGUL_L: r"\p{GCB=L}",
    traits.HANGUL_V: r"\p{GCB=V}",
    traits.HANGUL_T: r"\p{GCB=T}",
    traits.HANGUL_LV: r"\p{GCB=LV}",
    traits.HANGUL_LVT: r"\p{GCB=LVT}",
    traits.SPACING_MARK: r"\p{GCB=SpacingMark}",
    traits.NON_JOINER: r"\p{GCB=Extend}",
    traits.EXTEND: r"\p{InCB=Extend}",
    traits.LINKER: r"[\p{InCB=Linker}&&\p{GCB=Extend}]",
    traits.JOINER: r"\p{GCB=ZWJ}",
}

# Compatibility decompositions that only choose a glyph: a typeface, or a shape of an Arabic letter.
GLYPH_TAGS = ("<font>", "<initial>", "<medial>", "<final>", "<isolated>")
ARMENIAN_AND = "և"  # a ligature by its name, but a letter of the modern alphabet
LOOKALIKES = {"'": "‘’‚‛ʼ『』", '"': "“”„‟「」〝〞〟", "-": "‐‑", "○": "〇", "·": "‧・•", "…": "⋯"}
# OpenCC converts these only inside phrases, or not at all.
MORE_SIMPLIFIED = {"瞭": "了", "妳": "你", "牠": "它", "祇": "只"}
# Simplified text uses these in their own right: 著名 is not 着名.
ALSO_SIMPLIFIED = "著么"


def matching(pattern: str) -> list[int]:
    """The code points of a character class."""
    return [match.start() for match in regex.finditer(pattern, EVERY_CHARACTER, regex.V1)]


def records_in(path: Path) -> list[list[str]]:
    """The fields of each line of one of Unicode's data files."""
    lines = (line.partition("#")[0] for line in path.read_text("utf-8").splitlines())
    return [[field.strip() for field in line.split(";")] for line in lines if line.strip()]


def plain_spellings(ucd: Path) -> dict[str, str]:
    """The ordinary characters that each ligature, radical or other variant glyph stands for.

    Other compatibility characters, such as ², ½ and ™, mean more than their decompositions.
    """
    spellings = {}
    for code, name, _, _, _, decomposition, *_ in records_in(ucd / "UnicodeData.txt"):
        character = chr(int(code, 16))
        is_variant = decomposition.startswith(GLYPH_TAGS) or "LIGATURE" in name
        if decomposition and (is_variant or "COMPATIBILITY IDEOGRAPH" in name):
            spelling = "".join(chr(int(x, 16)) for x in decomposition.split() if x[0] != "<")
            spelling = unicodedata.normalize("NFKC", spelling)
            is_emoji = regex.match(FLAGS[traits.EMOJI], character)
            if " " not in spelling and not is_emoji and character != ARMENIAN_AND:
                spellings[character] = spelling
    for codes, ideograph in records_in(ucd / "EquivalentUnifiedIdeograph.txt"):
        first, _, last = codes.partition("..")
        for code in range(int(first, 16), int(last or first, 16) + 1):
            spellings[chr(code)] = chr(int(ideograph, 16))
    return spellings


def all_traits(spellings: dict[str, str]) -> np.ndarray:
    scripts = np.zeros(len(EVERY_CHARACTER), np.uint32)
    scripts[matching(rf"[{LETTER}--\p{{Script=Common}}]")] = traits.SCRIPTS.index("other")
    for number, name in enumerate(traits.SCRIPTS[2:], 2):
        scripts[matching(rf"[{LETTER}&&\p{{Script={name}}}]")] = number
    classes = np.zeros_like(scripts)
    for number, pattern in BREAK_CLASSES.items():
        classes[matching(pattern)] = number
    result = scripts << traits.SCRIPT_SHIFT | classes << traits.BREAK_SHIFT
    for flag, pattern in FLAGS.items():
        result[matching(pattern)] |= flag
    result[[ord("&"), *map(ord, spellings), *matching(INVISIBLE)]] |= traits.DISGUISED
    return result


def simplified_forms() -> dict[str, str]:
    converters = [opencc.OpenCC(name) for name in ("t2s", "tw2s", "hk2s")]
    forms = {}
    for character in map(chr, matching(r"\p{Unified_Ideograph}")):
        converted = (converter.convert(character) for converter in converters)
        form = next((form for form in converted if form != character), None)
        if form and character not in ALSO_SIMPLIFIED:
            forms[character] = form
    return forms | MORE_SIMPLIFIED


def single_folds() -> dict[str, str]:
    """One step of folding, for each character that has one."""
    folds = {}
    for character in EVERY_CHARACTER:
        tag, _, code = unicodedata.decomposition(character).partition(" ")
        if tag in ("<wide>", "<narrow>", "<small>"):
            folds[character] = chr(int(code, 16))
        elif tag and not code:  # canonically equal to one other character, as the ohm sign is
            folds[character] = chr(int(tag, 16))
    folds |= {chr(code): " " for code in matching(FLAGS[traits.SPACE]) if chr(code) != " "}
    folds |= {variant: form for form, variants in LOOKALIKES.items() for variant in variants}
    return folds | simplified_forms()


def all_folded() -> np.ndarray:
    folds = single_folds()
    folded = np.arange(len(EVERY_CHARACTER), dtype=np.uint32)
    for character, form in folds.items():
        chain = [character, form]
        while (form := folds.get(form)) and form not in chain:
            chain.append(form)
        if form:
            raise ValueError(f"these fold in a circle: {chain}")
        folded[ord(character)] = ord(chain[-1])
    folded[matching(INVISIBLE)] = traits.PADDING
    return folded


def all_lowered(folded: np.ndarray) -> np.ndarray:
    lower = [ord(character.lower()[0]) for character in EVERY_CHARACTER.replace("ς", "σ")]
    return np.array([*lower, traits.PADDING], np.uint32)[folded]


def excluded_compositions() -> dict[str, str]:
    """The pairs that one character can stand for although NFC keeps them apart, such as क़."""
    pairs = {}
    for character in EVERY_CHARACTER:
        if len(unicodedata.normalize("NFC", character)) > 1:
            codes = unicodedata.decomposition(character).split()
            pairs["".join(chr(int(code, 16)) for code in codes)] = character
    return pairs


def build(ucd: Path) -> bytes:
    """The file's content. hmm_tagger/text/characters.py describes the layout."""
    codes = np.arange(len(EVERY_CHARACTER), dtype=np.uint32)
    folded, spellings = all_folded(), plain_spellings(ucd)
    rows = np.stack([folded ^ codes, all_lowered(folded) ^ codes, all_traits(spellings)], axis=1)
    records, record_of = np.unique(rows, axis=0, return_inverse=True)
    by_block = record_of.reshape(-1, 1 << traits.BLOCK_BITS)
    entries, blocks = np.unique(by_block, axis=0, return_inverse=True)
    description = {
        "credit": "Unicode Character Database (Unicode License v3); OpenCC (Apache-2.0)",
        "compositions": excluded_compositions(),
    }
    arrays = {"blocks": blocks.astype("u2"), "entries": entries.astype("u2"), "records": records}
    arrays["spellings"] = json_array(spellings)
    return container.pack(description, arrays)


if __name__ == "__main__":
    fresh = TARGET.with_suffix(".new")  # running processes have the old file mapped
    fresh.write_bytes(build(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/unicode")))
    fresh.replace(TARGET)
