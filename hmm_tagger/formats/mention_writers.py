"""Moved to `mentions`."""

from hmm_tagger.formats.mentions import NAMES, ON_ONE_LINE, Names

__all__ = ["NAMES", "ON_ONE_LINE", "Names"]
