"""The tagger: counts of words and tags, their estimator, and the look-up that feeds Viterbi."""
