"""Unicode, tokens and sentences. Nothing here knows about probabilities."""
