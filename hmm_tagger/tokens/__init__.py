"""Finds words and sentences in spaced text, by rules and by learnt boundaries."""
