"""Hidden Markov models over integer ids and scores. Nothing here knows about text."""
