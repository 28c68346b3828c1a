"""The segmenter: counts of characters and cuts, their estimator, and the decoder."""
