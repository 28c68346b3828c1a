"""Extended grapheme clusters (UAX #29) as a state machine over grapheme-break classes.

The state is the class of the last character that matters, or as below.
"""

from hmm_tagger.text.traits import (
    CONSONANT,
    CONTROL,
    CR,
    EXTEND,
    HANGUL_L,
    HANGUL_LV,
    HANGUL_LVT,
    HANGUL_T,
    HANGUL_V,
    JOINER,
    LF,
    LINKER,
    PICTOGRAPH,
    PLAIN,
    PREPEND,
    REGIONAL,
    SPACING_MARK,
)

JOINED_PICTOGRAPH = 32  # a pictograph and a zero-width joiner: another pictograph may follow
LINKED = 64  # a bit, set after a virama: a consonant may follow


def joins(state: int, kind: int) -> bool:
    """Return whether a character of class `kind` continues the cluster."""
    if state & LINKED and kind == CONSONANT:
        return True
    state &= ~LINKED
    if CR <= state <= CONTROL or CR <= kind <= CONTROL:
        return state == CR and kind == LF
    if kind >= SPACING_MARK or state == PREPEND:
        return True
    if state == HANGUL_L:
        return kind in (HANGUL_L, HANGUL_V, HANGUL_LV, HANGUL_LVT)
    if state in (HANGUL_V, HANGUL_LV):
        return kind in (HANGUL_V, HANGUL_T)
    if state in (HANGUL_T, HANGUL_LVT):
        return kind == HANGUL_T
    if state == JOINED_PICTOGRAPH:
        return kind == PICTOGRAPH
    return state == REGIONAL and kind == REGIONAL


def advance(state: int, kind: int) -> int:
    """Return the state after a character of class `kind`."""
    linked = LINKED if kind == LINKER else state & LINKED if EXTEND <= kind <= JOINER else 0
    if state & ~LINKED == PICTOGRAPH and kind >= EXTEND:
        return linked | (JOINED_PICTOGRAPH if kind == JOINER else PICTOGRAPH)
    if state == REGIONAL and kind == REGIONAL:
        return PLAIN  # a flag is complete
    return linked | kind
