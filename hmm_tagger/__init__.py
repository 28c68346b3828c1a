"""Part-of-speech tagging and word segmentation with hidden Markov models."""
