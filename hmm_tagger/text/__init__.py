"""Reads Unicode text: folding, grapheme clusters, units and keys. It uses no model."""
