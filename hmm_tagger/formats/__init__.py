"""Corpus, dictionary and model files."""
